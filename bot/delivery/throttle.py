"""Keeps requests under Discord's 50 a second. discord.py slows down only once it is refused."""

import asyncio

import aiohttp

PER_SECOND = 45
BURST = 0.07
"""Seconds' worth of requests that may go at once after a lull."""


class Throttle:
    def __init__(self, share: float) -> None:
        self.per_second = PER_SECOND * share
        """The limit is the bot's, so its processes divide it."""
        self._next_turn = 0.0
        self._lock = asyncio.Lock()
        self.trace = aiohttp.TraceConfig()
        """Given to the client, it sees every request, discord.py's own retries included."""
        self.trace.on_request_start.append(self._before)

    @property
    def is_full(self) -> bool:
        return self._lock.locked()

    async def _before(self, _: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
        # Answers to interactions carry no bot token, and Discord does not count them.
        if "Authorization" in sent.headers:
            now = asyncio.get_running_loop().time
            # One by one, so that those held up by a busy moment do not all go when it ends.
            async with self._lock:
                if self._next_turn > now():
                    await asyncio.sleep(self._next_turn - now())
                self._next_turn = max(self._next_turn, now() - BURST) + 1 / self.per_second
