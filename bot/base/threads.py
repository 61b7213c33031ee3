"""Work that would hold up the event loop, done in threads, and a count of the time that it takes.

The work must be plain Python that touches neither the database nor Discord.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Meter:
    seconds: float = 0
    """Of processor time."""


_meter = ContextVar[Meter]("meter")
_QUEUE = ThreadPoolExecutor(1, "slow work")


async def in_thread(work: Callable[[], T]) -> T:
    """It does not wait in the queue, so the caller may hold a lock or a connection."""
    return await _run(None, work)


async def in_queue(work: Callable[[], T]) -> T:
    """For files and long histories: one at a time, so that only one is unpacked in memory."""
    return await _run(_QUEUE, work)


@contextmanager
def metered() -> Iterator[Meter]:
    """Adds up the work that this block has done in threads."""
    token = _meter.set(meter := Meter())
    try:
        yield meter
    finally:
        _meter.reset(token)


async def _run(executor: Executor | None, work: Callable[[], T]) -> T:
    meter = _meter.get(Meter())

    def timed() -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            meter.seconds += time.thread_time() - began

    return await asyncio.get_running_loop().run_in_executor(executor, timed)
