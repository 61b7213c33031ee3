from zoneinfo import ZoneInfo

import pytest

from tests.bot.border import begin, saved
from tests.bot.scheduled import on_sundays, tag, until


async def test_the_gms_screen_leads_from_seating_to_deadlines(server):
    await until(server, "2040-01-02 12:00")
    gm, _ = await begin(server, ["ana"])
    screen = await gm.slash("gm status")
    assert "Live table or play-by-post?" in screen
    screen = await screen.press("Play-by-post")
    assert "Next: set deadlines" in screen
    form = await screen.press("Set deadlines")
    clock = await form.submit({"Day": "Sunday", "Time zone": "berlin"})
    assert "Sundays at 20:00, Europe/Berlin" in clock
    screen = await clock.press("GM screen")
    assert "Month 1 resolves by itself" in screen
    assert tag("2040-01-08 20:00") in screen

    form = await (await screen.press("Deadlines")).choose("Another day or time")
    assert "Sundays at 09:30, Europe/Berlin" in await form.submit({"Time": "9.30am"})


async def test_a_live_table_plays_by_the_step_without_reminders(server):
    gm, _ = await begin(server, ["ana"])
    screen = await (await gm.slash("gm status")).press("Live table")
    assert "play-by-post?" not in screen
    game = await saved(server)
    assert (game.campaign.pace, game.seating.reminds) == ("step", False)


async def test_every_part_of_a_schedule_can_be_picked_from_suggestions(server):
    await until(server, "2040-01-02 20:00")
    gm, _ = await begin(server, ["ana"])
    typed = {"zone": "auck", "day": "", "time": "7:45pm", "repeat": "3"}
    picked = {}
    for option, text in typed.items():
        picked[option], *_ = await gm.suggestions("gm schedule", option, text, **picked)
    assert picked == {
        "zone": "Pacific/Auckland",
        "day": "Tuesday 3 January",
        "time": "19:45 (7:45 pm)",
        "repeat": "Every 3 days",
    }
    clock = await gm.slash("gm schedule", **picked)
    assert "Every 3 days at 19:45, Pacific/Auckland" in clock
    assert tag("2040-01-03 07:45") in clock


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"zone": "Narnia"}, "no time zone called"),
        ({"zone": "../../etc"}, "no time zone called"),
        ({"time": "24:30"}, "not a time of day"),
        ({"time": "13 pm"}, "not a time of day"),
        ({"day": "31 February"}, "not a day in the coming year"),
        ({"day": "Monday 2 January", "time": "9:00"}, "already passed today"),
        ({"day": "today", "time": "9 am"}, "Choose a later time or day"),
        ({"repeat": "400"}, "1 to 60 days"),
    ],
)
async def test_a_bad_schedule_is_refused_and_the_old_one_stands(server, options, why):
    gm, *_ = await on_sundays(server)
    before = (await saved(server)).seating
    assert why in await gm.slash("gm schedule", **options)
    assert (await saved(server)).seating == before


async def test_a_first_schedule_needs_all_its_parts(server):
    gm, _ = await begin(server, ["ana"])
    assert "needs a zone, a day and a time" in await gm.slash("gm schedule", time="20:00")
    assert "has no deadlines" in await gm.slash("gm pause")


async def test_only_a_gm_runs_the_clock(server):
    gm, ana, _ = await on_sundays(server)
    for command in "schedule", "pause", "resume", "remind":
        assert "Only the campaign's GM" in await ana.slash(f"gm {command}")
    clock = await gm.slash("gm schedule")
    assert "do not hold" in await clock.press("Pause", by=ana)


async def test_a_word_with_two_clocks_is_settled_by_one_press_even_after_a_restart(server):
    gm, *_ = await on_sundays(server)
    question = await gm.slash("gm schedule", zone="Pacific")
    assert "Mon 03:00 now · Has daylight saving" in question.text
    assert question.buttons[:2] == ["US/Pacific", "Canada/Pacific"]
    assert (await saved(server)).seating.schedule.when.zone == "Europe/Berlin"
    await server.restart()
    assert tag("2040-01-08 20:00", ZoneInfo("US/Pacific")) in await question.press("US/Pacific")


async def test_each_unclear_part_is_asked_about_in_turn(server):
    gm, *_ = await on_sundays(server)
    asked = await gm.slash("gm schedule", zone="USA", day="03/04", time="10:30", repeat="monthly")
    for answer in "America/Denver", "3 April", "Every 28 days", "10:30 am":
        asked = await asked.choose(answer)
    assert "Every 28 days at 10:30, America/Denver" in asked
    assert tag("2040-04-03 10:30", ZoneInfo("America/Denver")) in asked


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"time": "10 am"}, "at 10:00, Europe/Berlin"),
        ({"zone": "UTC+2"}, "at 20:00, UTC+2"),
        ({"zone": "US/Pacific"}, "at 20:00, US/Pacific"),
    ],
)
async def test_what_is_left_out_is_not_asked_about_again(server, options, kept):
    gm, *_ = await on_sundays(server, **options)
    assert f"Every day {kept}" in await gm.slash("gm schedule", repeat="daily")


async def test_an_unknown_place_gets_zones_with_the_time_there(server):
    gm, *_ = await on_sundays(server)
    assert "Asia/Tokyo (Mon 20:00 now)" in await gm.suggestions("gm schedule", "zone", "Narnia")
    question = await gm.slash("gm schedule", zone="Narnia")
    assert "Sundays at 20:00, Asia/Tokyo" in await question.choose("Asia/Tokyo")


@pytest.mark.parametrize(
    "typed",
    [
        {"Day": "someday", "Time": "8:15 p.m.", "Time zone": "Zürich"},
        {"Day": "d:" * 13 + "d", "Time": "é" * 16, "Time zone": "*" * 32},
    ],
)
async def test_a_refused_form_reopens_as_it_was_typed(server, typed):
    gm, *_ = await on_sundays(server)
    form = await (await gm.slash("gm schedule")).choose("Another day or time")
    refusal = await form.submit(typed | {"Repeat": "Every 14 days"})
    await server.restart()
    form = await refusal.press("Edit what I typed")
    assert {label: form.fields[label] for label in typed} == typed
    clock = await form.submit({"Day": "tomorrow", "Time": "noon", "Time zone": "Germany"})
    assert "Every 14 days at 12:00, Europe/Berlin" in clock


async def test_words_too_long_for_a_button_are_cut_and_the_rest_are_kept(server):
    gm, *_ = await on_sundays(server)
    question = await gm.slash("gm schedule", zone="🎲" * 3000, time="19:45 (7:45 pm)")
    assert "Sundays at 19:45, Asia/Tokyo" in await question.choose("Asia/Tokyo")


async def test_only_a_gm_answers_a_question_about_the_schedule(server):
    gm, ana, _ = await on_sundays(server)
    question = await gm.slash("gm schedule", time="8:00")
    for button in "8 pm", "Edit what I typed":
        assert "do not hold" in await question.press(button, by=ana)
