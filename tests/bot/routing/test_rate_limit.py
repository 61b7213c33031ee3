import asyncio
from types import SimpleNamespace

import pytest

from bot.base import threads
from bot.routing import rate_limit
from bot.routing.rate_limit import AT_ONCE, BUCKET_SECONDS, REFILL, RateLimit
from engine.base.model import Refusal


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(wall=1000.0, processor=0.0)
    time = SimpleNamespace(monotonic=lambda: clock.wall, thread_time=lambda: clock.processor)
    monkeypatch.setattr(rate_limit, "time", time)
    monkeypatch.setattr(threads, "time", time)
    return clock


async def costing(clock, seconds):
    def work():
        clock.processor += seconds
        return "done"

    return await threads.in_queue(work)


async def test_someone_over_their_share_waits_and_nobody_else_does(clock):
    limit = RateLimit()
    await limit.run(1, costing(clock, BUCKET_SECONDS + 1))
    with pytest.raises(Refusal, match="Wait 10 seconds"):
        await limit.run(1, costing(clock, 0))
    assert await limit.run(2, costing(clock, 0)) == "done"
    clock.wall += 1 / REFILL
    assert await limit.run(1, costing(clock, 0)) == "done"


async def test_ordinary_requests_are_never_counted(clock):
    limit = RateLimit()
    assert {await limit.run(1, costing(clock, 0.02)) for _ in range(1000)} == {"done"}


async def test_a_submitted_form_is_never_turned_away(clock):
    limit = RateLimit()
    await limit.run(1, costing(clock, 100))
    assert await limit.run(1, costing(clock, 0), typed=True) == "done"


async def test_work_in_the_thread_counts_even_if_it_is_refused(clock):
    def unpack():
        clock.processor += 100
        raise Refusal("broken")

    limit = RateLimit()
    with pytest.raises(Refusal, match="broken"):
        await limit.run(1, threads.in_queue(unpack))
    with pytest.raises(Refusal, match="a lot at once"):
        await limit.run(1, costing(clock, 0))


async def test_work_that_skips_the_queue_counts_too(clock):
    def undo():
        clock.processor += 100

    limit = RateLimit()
    await limit.run(1, threads.in_thread(undo))
    with pytest.raises(Refusal, match="a lot at once"):
        await limit.run(1, costing(clock, 0))


async def test_a_task_that_a_request_leaves_behind_is_not_counted_against_it(clock):
    async def start_sending():
        return asyncio.create_task(costing(clock, 100))

    limit = RateLimit()
    await (await limit.run(1, start_sending()))
    assert await limit.run(1, costing(clock, 0)) == "done"


async def test_waiting_is_free_but_only_a_few_requests_wait_at_once(clock):
    limit, go = RateLimit(), asyncio.Event()
    waiting = [asyncio.create_task(limit.run(1, go.wait())) for _ in range(AT_ONCE)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="a lot at once"):
        await limit.run(1, costing(clock, 0))
    waiting.pop().cancel()
    go.set()
    assert all(await asyncio.gather(*waiting))
    assert await limit.run(1, costing(clock, 0)) == "done"
