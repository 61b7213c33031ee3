"""Whether someone is still in a server. Only a privileged intent would tell us when they leave."""

import asyncio

import aiohttp
import discord

from bot.base import clock

REMEMBERED_FOR = 60
"""Seconds for which an answer is used again, so that each press in a DM is not a request."""
LONGEST_WAIT = 1
"""Seconds. A form must open within three, so a slower answer is kept for the next press."""

_UNKNOWN_MEMBER = 10007


class Members:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._asked: dict[tuple[int, int], tuple[int, asyncio.Task[bool]]] = {}
        """By server and person, oldest first: when Discord was asked, and its answer."""

    async def has_left(self, guild_id: int, user: int) -> bool:
        """Asks Discord now. Only its plain no counts, so an outage unseats nobody."""
        try:
            guild = self._client.get_guild(guild_id) or await self._client.fetch_guild(guild_id)
            await guild.fetch_member(user)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_MEMBER
        except (aiohttp.ClientError, OSError):
            pass
        return False

    async def had_left(self, guild_id: int, user: int) -> bool:
        """As `has_left`, but quick: the answer may be a minute old."""
        key, stale = (guild_id, user), clock.now() - REMEMBERED_FOR
        while self._asked and self._asked[oldest := next(iter(self._asked))][0] <= stale:
            del self._asked[oldest]
        if key not in self._asked:
            self._asked[key] = clock.now(), asyncio.create_task(self.has_left(guild_id, user))
        answer = self._asked[key][1]
        if not answer.done():
            await asyncio.wait([answer], timeout=LONGEST_WAIT)
        if left := answer.done() and answer.result():
            self._asked.pop(key, None)  # they may be let back in and seated again
        return left
