"""Charts of the past, through real workers."""

from bot.store import journal
from tests.bot.border import begin, order, resolve, saved


async def test_a_sheet_charts_each_turn_and_a_private_rival_not_at_all(server):
    gm, ana, bo, _ = await begin(server)
    await order(ana.dm.last, "Recruit")
    await resolve(gm)
    async with server.database.read() as db:
        past = await journal.turn_by_turn(db, await saved(server))
    assert [each.world.turn for each in past] == [2, 1]
    sheet = await ana.slash("sheet")

    chart = await sheet.press("Chart")

    assert chart.files["ratings-1.png"].startswith(b"\x89PNG")
    now = (await saved(server)).campaign.sheet("org_1").ratings["Human Resources"]
    assert now > 6
    assert f"Human Resources: 6 in turn 1 to {now} in turn 2" in str(server.requests[-1].message)
    rival = await bo.slash("sheet", org="Iron Pact")
    assert "Chart" not in rival.buttons
    own = await bo.slash("sheet")
    forged = own.custom_id("Chart").removesuffix("org_2") + "org_1"
    assert "know none" in await rival.press_id(forged)
    assert "do not hold" in await own.press_id(sheet.custom_id("Chart"))


async def test_only_the_gm_has_a_chart_of_all_orgs(server):
    gm, ana, *_ = await begin(server)
    await resolve(gm)
    listing, theirs = await gm.slash("standings"), await ana.slash("standings")

    chart = await listing.press("Chart")

    assert chart.files["standings-1.png"].startswith(b"\x89PNG")
    assert "Iron Pact: 20 in turn 1 to" in str(server.requests[-1].message)
    assert "Chart" not in theirs.buttons
    for seat in ("gm", "org_1", "public"):
        forged = listing.custom_id("Chart").removesuffix("gm") + seat
        assert "do not hold" in await theirs.press_id(forged)
