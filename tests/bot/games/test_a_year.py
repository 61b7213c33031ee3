"""Twelve scheduled months, four weeks apart, through all that befalls a long campaign."""

from zoneinfo import ZoneInfo

from tests.bot.border import counts, order, saved
from tests.bot.scheduled import month, until

NEW_YORK = ZoneInfo("America/New_York")


async def files(*players):
    for player in players:
        await order(await order(await player.dm.slash("declare"), "Extract"), "Pass")


async def test_a_year_in_which_the_gm_types_nothing_in_an_ordinary_month(server, seed_dice):
    seed_dice("amber")
    gm, (ana, bo, cy) = server.gm, map(server.person, ["ana", "bo", "cy"])

    async def plays_itself(number, day, *players, at="02:30"):
        """The players file, and at the deadline, not before, the month resolves once."""
        await files(*players)
        await until(server, f"2040-{day} {at[:3]}29", NEW_YORK)
        assert await month(server) == number
        before = counts(server.channel, gm.dm)
        await server.wait(minutes=1)
        assert await month(server) == number + 1
        await server.wait(hours=3)
        assert counts(server.channel, gm.dm) == [count + 1 for count in before]
        assert f"Month {number}\n" in server.channel.last

    await until(server, "2040-01-02 12:00", NEW_YORK)
    screen = await gm.slash("campaign start", name="Saltmarch", sample=True)
    await screen.press("Play-by-post")
    await gm.slash("gm assign", org="Lantern", player=ana)
    await gm.slash("gm assign", org="Tide", player=bo)
    await gm.slash("gm schedule", zone="New York", day="15 January", time="02:30", repeat="28")
    assert len((await saved(server)).campaign.piloted) == 2

    await plays_itself(1, "01-15", ana, bo)
    await plays_itself(2, "02-12", ana, bo)
    # Tonight the clocks jump from 02:00 to 03:00.
    await plays_itself(3, "03-11", ana, bo, at="03:30")
    assert "has not filed" not in ana.dm.text + bo.dm.text

    # Bo goes away.
    await (await bo.dm.last.choose("If you are away")).press("Use the autopilot")
    await plays_itself(4, "04-08", ana)
    reminder, report = bo.dm.messages[-2:]
    assert "has not filed for Month 4" in reminder
    assert "autopilot" in report.text
    assert "has not filed" not in ana.dm.text

    # Bo hands over to Cy, with the month's orders filed.
    await files(bo)
    await gm.slash("gm assign", org="Tide", player=cy, replacing=bo)
    assert "All filed" in cy.dm.last
    assert "do not hold" in await report.press("Sheet")
    last_heard = counts(bo.dm)
    await plays_itself(5, "05-06", ana)
    await server.restart(hours=5)
    await plays_itself(6, "06-03", ana, cy)

    # A holiday, over the deadline of 1 July.
    await files(ana)
    await gm.slash("gm pause")
    await until(server, "2040-07-10 12:00", NEW_YORK)
    await gm.slash("gm resume")
    await plays_itself(7, "07-29", cy)

    # The GM takes that month back, which stops the clock, and then moves the deadlines.
    played = (await saved(server)).campaign.world
    await (await gm.slash("gm undo")).press("Undo, same dice")
    assert "The clock is paused" in await gm.slash("gm status")
    await gm.slash("gm schedule", day="12 August", time="01:30")
    await plays_itself(7, "08-12", at="01:30")
    assert (await saved(server)).campaign.world == played

    await plays_itself(8, "09-09", ana, cy, at="01:30")
    await plays_itself(9, "10-07", ana, cy, at="01:30")
    # Tonight 01:30 comes twice.
    await plays_itself(10, "11-04", ana, cy, at="01:30")
    await plays_itself(11, "12-02", ana, cy, at="01:30")
    await plays_itself(12, "12-30", ana, cy, at="01:30")
    assert counts(bo.dm) == last_heard
