"""Real worker processes, given calls from the standard library."""

import asyncio
import os
import subprocess
import sys
import time

import pytest

from bot.charts import workers as module
from bot.charts.workers import Worker, Workers
from engine.base.model import Refusal


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    await workers.close()


async def busy(worker):
    """A call that is under way, and will be for longer than any test."""
    await worker.run(os.getpid)
    call = asyncio.create_task(worker.run(time.sleep, 600))
    await asyncio.sleep(0)
    return call


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
async def test_a_worker_yields_to_the_bot(workers):
    assert await workers.forecasts.run(os.nice, 0) == min(os.nice(0) + 10, 19)


async def test_a_worker_starts_on_demand_and_goes_when_idle(workers, monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.01)
    worker = workers.charts
    assert worker.process is None

    first = await worker.run(os.getpid)
    await asyncio.to_thread(worker.process.wait, 30)

    assert await worker.run(os.getpid) != first


async def test_a_chart_does_not_wait_for_a_forecast_and_closing_stops_both(workers):
    forecast = await busy(workers.forecasts)
    assert await workers.charts.run(abs, -1) == 1
    processes = [workers.charts.process, workers.forecasts.process]

    await workers.close()

    with pytest.raises(Refusal, match="restarting"):
        await forecast
    with pytest.raises(Refusal, match="restarting"):
        await workers.charts.run(abs, -1)
    assert all([await asyncio.to_thread(each.wait, 30) for each in processes])


async def test_a_call_that_hangs_is_given_up_and_the_next_gets_its_own_answer(workers, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module, "LONGEST_CALL", 0.01)
        with pytest.raises(Refusal, match="could not finish"):
            await workers.charts.run(time.sleep, 600)
    assert await workers.charts.run(abs, -2) == 2


async def test_a_worker_that_dies_is_replaced(workers):
    with pytest.raises(Refusal, match="could not finish"):
        await workers.charts.run(os._exit, 1)
    assert await workers.charts.run(abs, -2) == 2


async def test_a_bug_in_a_worker_is_logged_without_what_it_was_given(workers, caplog):
    with pytest.raises(Refusal, match="broke"):
        await workers.charts.run(int, "under the abbey")
    assert "ValueError" in caplog.text
    assert "abbey" not in caplog.text


def test_a_person_has_one_place_and_the_places_run_out():
    worker = Worker("forecast", places=2, niceness=0)
    with worker.place_for(1):
        with pytest.raises(Refusal, match="Your last forecast"), worker.place_for(1):
            pass
        with worker.place_for(2), pytest.raises(Refusal, match="busy"), worker.place_for(3):
            pass
    with worker.place_for(1), worker.place_for(3):
        pass


def test_the_bot_itself_loads_neither_matplotlib_nor_numpy():
    code = "import sys, bot.cli, bot.app.run; print({'matplotlib', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
