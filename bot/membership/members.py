"""Whether someone is still in a server. Only a privileged intent would tell us when they leave."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import aiohttp
import discord

from bot.base import clock
from bot.membership import homes
from bot.model.game import Game
from bot.services import seats
from bot.services.coordinator import Coordinator
from bot.services.rights import NoSeat
from bot.widgets.markdown import mention
from engine.base.model import Refusal

REMEMBERED_FOR = 60
"""Seconds for which an answer is used again, so that each press in a DM is not a request."""
ANSWER_WAIT = 1
"""Seconds. A form must open within three, so a slower answer is kept for the next press."""

_UNKNOWN_MEMBER = 10007


class Members:
    def __init__(self, client: discord.Client, coordinator: Coordinator) -> None:
        self._client = client
        self._coordinator = coordinator
        self._asked: dict[tuple[int, int], tuple[int, asyncio.Task[bool]]] = {}
        """By server and person, oldest first: when Discord was asked, and its answer."""

    async def check_in_server(self, game: Game, users: Iterable[int]) -> None:
        for user in users:
            if await self.has_left(game.guild_id, user):
                raise Refusal(
                    f"{mention(user)} is not in the campaign's server. Invite them first."
                )

    async def unseat_if_gone(self, interaction: discord.Interaction, game_id: str) -> bool:
        """Whether the person has left the campaign's server. If so, they lose their seats."""
        server, user = await self._coordinator.server_of(game_id), interaction.user.id
        if server == interaction.guild_id or not await self._has_left_cached(server, user):
            return False
        await self.unseat(game_id, user)
        return True

    async def unseat_if_left(self, game: Game, user: int) -> bool:
        """As `unseat_if_gone`, but for anyone, and Discord is asked afresh."""
        if left := await self.has_left(game.guild_id, user):
            await self.unseat(game.id, user)
        return left

    async def unseat(self, game_id: str, user: int) -> None:
        """For someone who has left the server. The campaign is kept, even with nobody in it."""
        with suppress(NoSeat):
            game = await self._coordinator.read(game_id)
            if user in game.seating.people:
                readable = await homes.open_to(self._client, game, user)
                async with self._coordinator.change(game_id) as (game, _):
                    await game.compute(seats.leave, game, user, readable, "the server")

    async def has_left(self, guild_id: int, user: int) -> bool:
        """Asks Discord now. Only a definite no counts, so an outage unseats nobody."""
        try:
            guild = self._client.get_guild(guild_id) or await self._client.fetch_guild(guild_id)
            await guild.fetch_member(user)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_MEMBER
        except (aiohttp.ClientError, OSError):
            pass
        return False

    async def _has_left_cached(self, guild_id: int, user: int) -> bool:
        """As `has_left`, but quick: the answer may be a minute old."""
        key, stale = (guild_id, user), clock.now() - REMEMBERED_FOR
        while self._asked and self._asked[oldest := next(iter(self._asked))][0] <= stale:
            del self._asked[oldest]
        if key not in self._asked:
            self._asked[key] = clock.now(), asyncio.create_task(self.has_left(guild_id, user))
        answer = self._asked[key][1]
        if not answer.done():
            await asyncio.wait([answer], timeout=ANSWER_WAIT)
        if left := answer.done() and answer.result():
            self._asked.pop(key, None)  # they may be let back in and seated again
        return left
