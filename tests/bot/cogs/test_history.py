"""Catching up: the history, the books, a dossier, the standings and the questions that wait."""

import re

import pytest

from bot.cogs import history
from bot.model import requests
from bot.model.game import Chapter
from bot.screens import books, standings
from engine.api.facts import public
from engine.api.world import Profile, Sighting
from engine.play.events import Recorded
from engine.play.standings import Standing
from tests.bot.club import is_refusal


def words(message):
    return re.sub("[\xa0\u2003]", " ", message.text)


@pytest.fixture
async def war(club):
    """In Month 1, Iron Pact attacks Red Hand's Territory."""
    await (await club.war_form()).submit({"Strike at": "Territory"})
    await club.resolve()
    return club


async def test_history_opens_on_the_last_resolved_turn_and_leads_to_acts_since(war):
    assert "Since then" not in await war.bo.slash("history")
    await war.grant("Material", org="Red Hand")

    news = await war.bo.slash("history")

    assert re.search("Month 1.*What happened to you.*Iron Pact destroys", news.text, re.S)
    assert "windfall" in await news.press("Since then: Month 2")
    assert "Since then" not in await war.ana.slash("history")


async def test_history_opens_on_a_turn_once_one_of_its_steps_is_resolved(war):
    async with war.server.bot.coordinator.change((await war.game()).id) as (game, _):
        game.campaign = game.campaign.but(pace="step")
    await war.resolve()

    assert (await war.game()).campaign.moment == (2, 1)
    assert (await war.bo.slash("history")).text.startswith("## Month 2")


async def test_every_roll_is_one_press_from_the_news_and_back(war):
    news = await war.bo.slash("history")
    rolls = await news.press("Every roll")

    assert "🎲" in rolls and "🎲" not in news
    assert (await rolls.press("News")).text == news.text
    assert (await war.bo.slash("history", show="every roll")).text == rolls.text


async def test_the_channels_every_roll_finds_the_seat_of_whoever_presses(war):
    report = war.channel.last
    for person, seat in [(war.bo, "Red Hand"), (war.gm, "GM"), (war.cy, "Everyone")]:
        rolls = await report.press("Every roll", by=person)
        assert f"as known to {seat}" in rolls
        assert ("in upkeep" in rolls) == (person is not war.cy)


@pytest.mark.parametrize("show", ["news", "every roll"])
async def test_the_filter_keeps_what_was_done_to_an_org_and_drops_the_rest(war, show):
    for person in (war.cy, war.bo):
        filtered = await person.slash("history", org="Red Hand", show=show)
        assert "⚔️ Iron Pact" in filtered
        assert "Iron Pact extracts" not in filtered
        assert "Iron Pact extracts" in await person.slash("history", show=show)


async def test_the_books_add_up_over_any_span(war, monkeypatch):
    monkeypatch.setattr(history, "TURNS_AT_ONCE", 2)
    await war.grant("Territory", 2, org="Red Hand")
    await war.resolve()
    await war.grant("Territory", 1, org="Red Hand")

    whole = await war.bo.slash("history", show="books")

    assert (await war.org("Red Hand")).territory == 4 - 1
    assert "Territory −1: −4 destroyed by Iron Pact, +3 in a windfall" in whole
    assert re.findall("^### (.*)", whole.raw, re.M) == ["In all", "Month 3", "Month 2", "Month 1"]
    later = await whole.choose("Month 3")
    assert "Territory +1 in a windfall" in later and "destroyed" not in later
    middle = await war.bo.slash("history", since=2, turn=2)
    assert "Territory +2 in a windfall" in middle and "In all" not in middle


async def test_the_gm_chooses_whose_books_and_a_rival_sees_only_what_it_was_told(war):
    choice = await (await war.gm.slash("history")).press("Books")
    full = await choice.choose("Red Hand")
    partial = await war.ana.slash("history", org="Red Hand", show="books")

    assert "upkeep" in full and "A partial count" not in full
    assert "upkeep" not in partial and "A partial count" in partial
    assert "−4 destroyed by Iron Pact" in partial


async def test_a_span_that_cannot_be_is_refused(war):
    assert is_refusal(await war.bo.slash("history", since=2, turn=1), "comes after")
    assert is_refusal(await war.bo.slash("history", since=9), "Month 2")
    assert is_refusal(await war.bo.slash("history", since=1, show="news"), "books")


async def test_the_books_name_the_turns_that_kept_no_figures(war):
    old = [Chapter(turn, "", [public(Recorded(lines=("Once",)))]) for turn in (1, 2)]
    asked = requests.History(turn=2, since=1, view="books")
    screen = books.books(await war.game(), "org_1", asked, books.bearing_on("org_1", old))
    assert "Month 1 to Month 2 kept no figures" in repr(screen)


async def test_a_rivals_sheet_opens_with_its_dossier(war):
    sheet = await war.bo.slash("sheet", org="Iron Pact")

    order = "do not know its ratings.*From Month 1 on.*did to you.*destroys.*else it did.*Smiths"
    assert re.search(order, sheet.text, re.S)
    assert "only what involves Iron Pact" in await sheet.press("Its history")


async def test_the_standings_list_every_org_as_the_seat_knows_it(war):
    ours = words(await (await war.ana.slash("sheet")).press("Standings"))
    gms = words(await war.gm.slash("standings"))

    assert re.search(r"Iron Pact\nMaterial Resources \d+", ours)
    assert re.search("Red Hand · ratings unknown\n.*Seen lately: .*−4 Territory", ours)
    assert re.search(
        r"\d\\?\. Red Hand · \d+\nMaterial .* Territory 0\n.*Lately: .*−4 Territory", gms
    )
    assert "Standings" not in await war.ana.slash("declare")


@pytest.mark.parametrize(("seen", "label"), [(9, "Seen since"), (8, "Seen lately")])
async def test_changes_are_said_to_follow_a_sighting_only_if_they_reach_it(club, seen, label):
    rival = Standing(
        Profile("org_2", "Red Hand", ""), {}, Sighting(seen, {}), {"Territory": 1}, None
    )
    shown = repr(standings.standings(await club.game(), "org_1", [rival], since=10, page=0))
    assert f"seen in Month {seen}" in shown and f"{label}: +1" in shown


async def test_waiting_questions_say_whose_from_when_and_until_when(club):
    await club.file(club.ana, "Something else", {"What you do": "We court the duke"})
    await club.file(club.bo, "Extract", {"Covert": True})
    await club.gm.slash("gm unassign", org="Iron Pact", player=club.ana)
    await club.resolve()

    waiting = await (await club.gm.slash("gm status")).press("To answer")

    assert re.search(
        "For your ruling\n.*Iron Pact · Month 1 · lapses after Month 4\n.*duke"
        ".*For orgs on autopilot\n.*For Iron Pact · Month 1 · lapses after Month 13\n",
        waiting.text,
        re.S,
    )
    assert "🎲" not in waiting
