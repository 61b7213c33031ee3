import pytest

from bot.base import clock
from engine.rulesets import RULESETS
from tests.bot.border import at_once, counts, order, plot, resolve, saved
from tests.bot.scheduled import as_the_bot, month, on_sundays, passes, tag, until

FIRST, SECOND = "2040-01-08 20:00", "2040-01-15 20:00"


async def change(gm, option):
    return await (await gm.slash("gm schedule")).choose(option)


async def test_the_deadline_resolves_and_the_report_names_the_next(server):
    _, ana, _ = await on_sundays(server)
    assert tag(FIRST) in server.channel.last
    await until(server, "2040-01-08 19:59")
    assert await month(server) == 1
    await until(server, FIRST)
    assert await month(server) == 2
    assert tag(SECOND) in server.channel.last
    assert tag(SECOND) in ana.dm.last


async def test_only_those_who_have_not_filed_are_reminded(server):
    gm, ana, bo = await on_sundays(server)
    await passes(ana)
    places = server.channel, gm.dm, ana.dm, bo.dm
    *others, before = counts(*places)
    await until(server, "2040-01-07 20:00")
    assert counts(*places) == [*others, before + 1]
    assert "Red Hand has not filed for Month 1" in bo.dm.last
    assert tag(FIRST) in bo.dm.last

    assert "Sending a reminder to Red Hand." in await gm.slash("gm remind")
    assert "a moment ago" in await gm.slash("gm remind")
    assert counts(*places) == [*others, before + 2]
    await order(await order(await bo.dm.last.press("Give orders"), "Pass"), "Pass")
    assert "nobody was reminded" in await gm.slash("gm remind")


async def test_a_reminder_leads_with_the_orgs_dangers(server):
    gm, _, bo = await on_sundays(server)
    async with server.bot.coordinator.change((await saved(server)).id) as (game, _):
        world, (org,) = game.campaign.world, game.orgs_of(bo.id)
        ruined = world.orgs | {org: world.orgs[org].but(material=0)}
        game.campaign = game.campaign.but(world=world.but(orgs=ruined))
    await gm.slash("gm remind")
    alert = game.campaign.sheet(org).alerts[0].replace("\x02", "")
    assert bo.dm.last.text.startswith(f"> {alert}")


async def test_reminders_can_be_turned_off(server):
    gm, _, bo = await on_sundays(server)
    await change(gm, "Turn reminders off")
    await until(server, "2040-01-08 19:00")
    assert "has not filed" not in bo.dm.text


async def test_a_deadline_can_only_tell_the_gm(server):
    gm, *_ = await on_sundays(server)
    await change(gm, "Only tell me")
    await until(server, "2040-01-09 09:00")
    assert await month(server) == 1
    assert gm.dm.text.count("The deadline has passed") == 1
    await (await gm.dm.last.press("Resolve")).press("Resolve")
    assert tag(SECOND) in server.channel.last


async def test_a_single_deadline_leaves_no_other(server):
    gm, *_ = await on_sundays(server, repeat="once")
    await until(server, "2040-02-01 12:00")
    assert await month(server) == 2
    assert "There are no deadlines" in await gm.slash("gm schedule")


@pytest.mark.parametrize(("day", "due"), [("03", FIRST), ("07", SECOND)])
async def test_resolving_by_hand_leaves_at_least_half_a_turn(server, day, due):
    gm, *_ = await on_sundays(server)
    await until(server, f"2040-01-{day} 12:00")
    assert tag(due) in await resolve(gm)
    assert tag(due.replace("20:00", "21:00")) in await gm.slash("gm schedule", time="21:00")


@pytest.mark.parametrize("gm_first", [True, False])
async def test_resolve_racing_the_deadline_plays_one_month(server, monkeypatch, gm_first):
    gm, *_ = await on_sundays(server)
    await until(server, "2040-01-08 19:59")
    ready = await gm.slash("gm resolve")
    monkeypatch.setattr(clock, "now", lambda: int(server.now.timestamp()) + 60)

    async def deadline():
        server.bot.alarms.wake(0)

    racers = [ready.press("Resolve"), deadline()]
    answers = await at_once(server, *(racers if gm_first else reversed(racers)))
    assert ("is resolved" if gm_first else "resolved nothing") in next(filter(None, answers))
    await server.restart()  # which finishes the work in hand
    assert await month(server) == 2
    assert tag(SECOND) in server.channel.last


async def test_pausing_and_extending_keep_the_orders(server):
    gm, ana, _ = await on_sundays(server)
    await plot(ana.dm.last)
    filed = (await saved(server)).campaign.orders
    screen = await gm.slash("gm schedule")
    await screen.choose("2 days")
    assert "Not extended" in await screen.choose("2 days")
    await gm.slash("gm pause")
    assert tag("2040-01-10 20:00") in await gm.slash("gm resume")

    await gm.slash("gm pause")
    await until(server, "2040-01-22 19:00")
    assert "The clock is paused" in await gm.slash("gm status")
    assert tag("2040-01-29 20:00") in await gm.slash("gm resume")
    assert (await saved(server)).campaign.orders == filed


@pytest.mark.parametrize(
    ("down", "hours", "due"),
    [
        ("2040-01-08 19:30", 3, "2040-01-09 23:00"),
        ("2040-01-05 19:30", 21 * 24, "2040-01-27 20:00"),
        ("2040-01-05 19:30", 72, "2040-01-09 20:00"),
    ],
    ids=["over the deadline", "over three deadlines", "until just before it"],
)
async def test_after_an_outage_players_get_time_and_the_gm_is_told(server, down, hours, due):
    gm, *_ = await on_sundays(server)
    await until(server, down)
    await server.restart(hours=hours)
    assert gm.dm.text.count("The bot was down") == 1
    assert tag(due) in server.channel.last
    await server.wait(hours=24)
    assert await month(server) == 1
    await until(server, due)
    assert await month(server) == 2


async def test_a_quick_restart_over_the_deadline_changes_nothing(server):
    gm, *_ = await on_sundays(server)
    await until(server, "2040-01-08 19:59")
    await server.restart(minutes=3)
    assert await month(server) == 2
    assert "The bot was down" not in gm.dm.text


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("style", ["Live table", "Play-by-post"])
async def test_two_turns_of_silence_pause_the_clock(server, ruleset, style):
    gm = server.gm
    screen = await gm.slash("campaign start", name="Quiet", ruleset=ruleset, sample=True)
    await screen.press(style)
    org, *_ = await gm.suggestions("gm assign", "org")
    await gm.slash("gm assign", org=org, player=server.person("ana"))
    await gm.slash("gm schedule", zone="UTC", day="Friday", time="12", repeat="Every day")
    await server.wait(days=40)
    assert await month(server) == 3
    assert gm.dm.text.count("No player has filed for 2 turns") == 1
    assert "Paused" in server.channel.last

    await gm.slash("gm resume")
    await server.wait(days=40)
    assert await month(server) == 5


async def test_by_default_a_turn_waits_for_its_deadline(server):
    _, ana, bo = await on_sundays(server)
    await passes(ana)
    await passes(bo)
    await server.wait(days=3)
    assert await month(server) == 1


async def test_an_early_resolve_comes_on_the_hour_after_a_lull(server):
    gm, ana, bo = await on_sundays(server)
    await change(gm, "Go early")
    assert "Turns may end early" in server.channel.last
    await passes(ana)
    await until(server, "2040-01-02 15:40")
    assert await month(server) == 1
    await passes(bo)
    await until(server, "2040-01-02 16:59")
    assert await month(server) == 1
    await until(server, "2040-01-02 17:00")
    assert await month(server) == 2
    await server.wait(days=2)
    assert await month(server) == 2


async def test_until_an_early_resolve_nobody_can_tell_that_all_have_filed(server):
    gm, ana, bo = await on_sundays(server)
    await change(gm, "Go early")
    await passes(ana)
    before = repr(await ana.slash("declare")), counts(server.channel, ana.dm)
    await passes(bo)
    await server.wait(minutes=30)
    assert (repr(await ana.slash("declare")), counts(server.channel, ana.dm)) == before


@pytest.mark.parametrize(("back", "played"), [("20:05", 2), ("23:00", 1)])
async def test_a_bot_that_is_cut_off_from_discord_counts_as_down(server, back, played):
    gm, *_ = await on_sundays(server)
    await until(server, "2040-01-08 19:30")
    await server.bot.get_shard(0).disconnect()
    await until(server, f"2040-01-08 {back}")
    assert await month(server) == 1

    with as_the_bot(server):
        await server.bot.get_shard(0).connect()
    await server.wait(seconds=5)
    assert await month(server) == played
    assert ("The bot was down" in gm.dm.text) == (played == 1)
