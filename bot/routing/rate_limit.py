"""Sharing the bot's time, so that one person who repeats something costly cannot slow the rest."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Generator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, TypeVar

from engine.base.model import Refusal
from engine.base.text import counted

T = TypeVar("T")

FREE = 0.025
"""The seconds of processor time that a request may take without being counted."""
BURST = 2.0
"""The seconds that a person may take in a rush."""
SHARE = 0.1
"""The part of the bot's time that a person may take in the long run."""
AT_ONCE = 4

_THREAD = ThreadPoolExecutor(1, "effort")


@dataclass
class _Bill:
    seconds: float = 0


_BILL: ContextVar[_Bill] = ContextVar("bill")


async def off_loop(work: Callable[..., T], *args: object) -> T:
    """Slow work, one piece at a time, so that only one file is ever unpacked in memory."""
    bill = _BILL.get(_Bill())

    def timed() -> T:
        began = time.thread_time()
        try:
            return work(*args)
        finally:
            bill.seconds += time.thread_time() - began

    return await asyncio.get_running_loop().run_in_executor(_THREAD, timed)


class Meter:
    def __init__(self) -> None:
        self._under_way: Counter[int] = Counter()
        self._paid_off_at: dict[int, float] = {}

    async def run(self, user: int, work: Coroutine[Any, Any, T], *, typed: bool = False) -> T:
        """Refuses someone who is over their share, unless that would lose what they `typed`."""
        wait = self._paid_off_at.get(user, 0) - BURST / SHARE - time.monotonic()
        if not typed and (wait > 0 or self._under_way[user] >= AT_ONCE):
            work.close()
            pause = counted(max(ceil(wait), 1), "second")
            raise Refusal(f"You have asked for a lot at once, so that was not done. Wait {pause}.")
        _BILL.set(bill := _Bill())
        self._under_way[user] += 1
        try:
            return await _Timed(work, bill)
        finally:
            self._under_way -= Counter([user])
            if bill.seconds > FREE:
                self._charge(user, bill.seconds - FREE)

    def _charge(self, user: int, seconds: float) -> None:
        now = time.monotonic()
        self._paid_off_at = {each: at for each, at in self._paid_off_at.items() if at > now}
        self._paid_off_at[user] = self._paid_off_at.get(user, now) + seconds / SHARE


@dataclass(frozen=True)
class _Timed(Awaitable[T], Generic[T]):
    """Bills a coroutine for its own turns on the event loop, and not for its waiting."""

    work: Coroutine[Any, Any, T]
    bill: _Bill

    def __await__(self) -> Generator[Any, None, T]:
        interruption: BaseException | None = None
        while True:
            began = time.thread_time()
            try:
                awaited = self.work.throw(interruption) if interruption else self.work.send(None)
            except StopIteration as finished:
                result: T = finished.value
                return result
            finally:
                self.bill.seconds += time.thread_time() - began
            try:
                interruption = yield awaited
            except BaseException as error:
                interruption = error
