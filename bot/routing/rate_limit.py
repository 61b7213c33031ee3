"""Sharing the bot's time, so that one person who repeats something costly cannot slow the rest.

Each person has a token bucket of seconds, which work done off the event loop draws on.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from typing import Any, TypeVar

from engine.base.model import Refusal
from engine.base.text import counted

T = TypeVar("T")

FREE_SECONDS = 0.025
"""Work that takes less than this is not counted."""
BUCKET_SECONDS = 2.0
REFILL = 0.1
"""The part of the bot's time that a person may take in the long run."""
AT_ONCE = 4


class RateLimit:
    def __init__(self) -> None:
        self._under_way: Counter[int] = Counter()
        self._full_at: dict[int, float] = {}
        """When each bucket that has been drawn on will be full again."""
        self._thread = ThreadPoolExecutor(1, "slow work")

    async def run(self, user: int, work: Coroutine[Any, Any, T], *, typed: bool = False) -> T:
        """Refuses someone who is over their share, unless that would lose what they `typed`."""
        wait = self._full_at.get(user, 0) - BUCKET_SECONDS / REFILL - time.monotonic()
        if not typed and (wait > 0 or self._under_way[user] >= AT_ONCE):
            work.close()
            pause = counted(max(ceil(wait), 1), "second")
            raise Refusal(f"You have asked for a lot at once, so that was not done. Wait {pause}.")
        self._under_way[user] += 1
        try:
            return await work
        finally:
            self._under_way -= Counter([user])

    async def off_loop(self, user: int, work: Callable[[], T]) -> T:
        """Slow work, one piece at a time, so that only one file is ever unpacked in memory."""
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = time.thread_time()
            try:
                return work()
            finally:
                seconds = time.thread_time() - began

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, timed)
        finally:
            if seconds > FREE_SECONDS:
                self._draw(user, seconds - FREE_SECONDS)

    def _draw(self, user: int, seconds: float) -> None:
        now = time.monotonic()
        self._full_at = {each: at for each, at in self._full_at.items() if at > now}
        self._full_at[user] = self._full_at.get(user, now) + seconds / REFILL
