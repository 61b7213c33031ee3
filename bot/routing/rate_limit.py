"""Sharing the bot's time, so that one person who repeats something costly cannot slow the rest.

Each person has a token bucket of seconds, which the work of their requests in threads draws on.
"""

import time
from collections import Counter
from collections.abc import Coroutine
from math import ceil
from typing import Any, TypeVar

from bot.base.threads import metered
from engine.base.model import Refusal
from engine.base.text import counted

T = TypeVar("T")

FREE_SECONDS = 0.025
"""So much of each request is not counted."""
BUCKET_SECONDS = 2.0
REFILL = 0.1
"""The part of the bot's time that a person may take in the long run."""
AT_ONCE = 4


class RateLimit:
    def __init__(self) -> None:
        self._under_way: Counter[int] = Counter()
        self._full_at: dict[int, float] = {}
        """When each bucket that has been drawn on will be full again."""

    async def run(self, user: int, work: Coroutine[Any, Any, T], *, typed: bool = False) -> T:
        """Refuses someone who is over their share, unless that would lose what they `typed`."""
        wait = self._full_at.get(user, 0) - BUCKET_SECONDS / REFILL - time.monotonic()
        if not typed and (wait > 0 or self._under_way[user] >= AT_ONCE):
            work.close()
            pause = counted(max(ceil(wait), 1), "second")
            raise Refusal(f"You have asked for a lot at once, so that was not done. Wait {pause}.")
        self._under_way[user] += 1
        with metered() as meter:
            try:
                return await work
            finally:
                self._under_way -= Counter([user])
                if meter.seconds > FREE_SECONDS:
                    self._draw(user, meter.seconds - FREE_SECONDS)

    def _draw(self, user: int, seconds: float) -> None:
        now = time.monotonic()
        self._full_at = {each: at for each, at in self._full_at.items() if at > now}
        self._full_at[user] = self._full_at.get(user, now) + seconds / REFILL
