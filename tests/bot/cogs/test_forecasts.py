"""Forecasts and their comparisons, through real workers."""

import asyncio
import re
from unittest import mock

import pytest

from bot.charts import jobs
from bot.cogs import forecasts
from tests.bot.border import begin, saved


@pytest.fixture(autouse=True)
def few_futures(monkeypatch):
    monkeypatch.setattr(forecasts, "FUTURES", 3)
    monkeypatch.setattr(forecasts, "SLICE_SECONDS", 0)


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
    monkeypatch.setattr(forecasts, "SECONDS", 0)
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
    monkeypatch.setattr(forecasts, "FUTURES", 10**6)
    gm, *_ = await begin(server)
    playing, progress = asyncio.Event(), forecasts.progress

    def noticed(game, played, wanted):
        if played:
            playing.set()
        return progress(game, played, wanted)

    monkeypatch.setattr(forecasts, "progress", noticed)
    asking = asyncio.create_task(gm.slash("gm forecast", turns=1))
    await asyncio.wait_for(playing.wait(), 60)
    await asyncio.wait_for(server.bot.close(), 60)

    assert "restarting" in await asking
    assert server.bot.workers.forecasts.process is None


def sides(answer):
    """Each org's figures as it is, and each org's when changed."""
    return [re.findall(f"^{side}: (.*)", answer.text, re.M) for side in ("As it is", "Changed")]


def rule(answer, label):
    return next(each for each in answer.options if each.startswith(f"{label}:"))


async def test_a_comparison_plays_both_rules_on_the_same_dice_and_changes_nothing(server):
    await server.gm.slash("campaign start", name="Ours", sample=True)
    before, alone = await saved(server), await server.gm.slash("gm forecast", turns=3)

    form = await alone.choose(rule(alone, "Success on"))
    hard = await form.submit({"Success on": 6})

    assert "Success on: 4 changed to 6" in hard
    assert "3 futures of 3 turns" in hard
    assert hard.files["comparison-1.png"].startswith(b"\x89PNG")
    standing, changed = sides(hard)
    assert len(standing) == len(before.campaign.world.orgs)
    assert standing != changed
    assert "now →" in alone.now
    assert await saved(server) == before


async def test_a_rule_that_never_comes_into_play_makes_no_difference(server):
    await server.gm.slash("campaign start", name="Ours", sample=True)
    alone = await server.gm.slash("gm forecast", turns=1)

    answer = await alone.choose("Desertion: yes")

    standing, changed = sides(answer)
    assert "Desertion: no changed to yes" in answer
    assert standing == changed != []


async def test_a_comparison_refuses_the_value_in_force_and_one_that_the_rules_do(server):
    gm, *_ = await begin(server)
    alone = await gm.slash("gm forecast", turns=1)

    for value, refusal in [(6, "Die is already 6"), (1, "Die must be at least 2")]:
        form = await alone.choose(rule(alone, "Die"))
        assert refusal in await form.submit({"Die": value})
