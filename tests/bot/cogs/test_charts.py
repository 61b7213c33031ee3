"""Forecasts and sheets' charts, through real workers."""

import asyncio
from unittest import mock

import pytest

from bot.charts import jobs
from bot.cogs import charts
from bot.store import journal
from tests.bot.border import begin, order, resolve, saved


@pytest.fixture(autouse=True)
def few_futures(monkeypatch):
    monkeypatch.setattr(charts, "FUTURES", 3)
    monkeypatch.setattr(charts, "SLICE_SECONDS", 0)


async def test_a_forecast_shows_progress_then_a_chart_and_changes_nothing(server):
    gm, *_ = await begin(server)
    before, worker = await saved(server), server.bot.workers.forecasts

    with mock.patch.object(worker, "run", wraps=worker.run) as run:
        answer = await gm.slash("gm forecast", turns=2)
        await gm.slash("gm forecast", turns=1)

    assert "3 futures of 2 turns" in answer
    assert "Iron Pact 20 →" in answer
    assert answer.files["forecast-1.png"].startswith(b"\x89PNG")
    assert "2/3" in str([request.message for request in server.requests])
    assert await saved(server) == before
    seeds = {call.args[3].seed for call in run.call_args_list if call.args[0] is jobs.play}
    assert len(seeds - {before.seed}) == 2


async def test_a_forecast_that_runs_out_of_time_says_so(server, monkeypatch):
    monkeypatch.setattr(charts, "SECONDS", 0)
    gm, *_ = await begin(server)
    answer = await gm.slash("gm forecast", turns=1)

    assert "1 future of" in answer
    assert "Time ran out before all 3" in answer


async def test_a_forecast_is_for_the_gm_and_one_at_a_time(server):
    gm, ana, *_ = await begin(server)
    assert "Only the campaign's GM" in await ana.slash("gm forecast")
    with server.bot.workers.forecasts.place_for(gm.id):
        assert "still under way" in await gm.slash("gm forecast")


async def test_an_empty_campaign_is_told_to_add_an_org(server):
    await server.gm.slash("campaign start", name="Empty", ruleset="etherole")
    assert "Add one first" in await server.gm.slash("gm forecast")


async def test_closing_the_bot_ends_a_forecast_and_tells_its_gm(server, monkeypatch):
    monkeypatch.setattr(charts, "FUTURES", 10**6)
    gm, *_ = await begin(server)
    playing, progress = asyncio.Event(), charts.progress

    def noticed(game, played, wanted):
        if played:
            playing.set()
        return progress(game, played, wanted)

    monkeypatch.setattr(charts, "progress", noticed)
    asking = asyncio.create_task(gm.slash("gm forecast", turns=1))
    await asyncio.wait_for(playing.wait(), 60)
    await asyncio.wait_for(server.bot.close(), 60)

    assert "restarting" in await asking
    assert server.bot.workers.forecasts.process is None


async def test_a_sheet_charts_each_turn_and_a_private_rival_not_at_all(server):
    gm, ana, bo, _ = await begin(server)
    await order(ana.dm.last, "Recruit")
    await resolve(gm)
    async with server.database.read() as db:
        past = await journal.turn_by_turn(db, await saved(server))
    assert [each.world.turn for each in past] == [2, 1]
    sheet = await ana.slash("sheet")

    chart = await sheet.press("Chart")

    assert chart.files["ratings.png"].startswith(b"\x89PNG")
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
