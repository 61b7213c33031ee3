"""A simulated server with one channel, shown on loopback. Only this module knows simcord."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord._settlement import _callback_is_parked
from simcord.http.routes import interactions
from simcord.preview import Preview

from bot.charts.limits import SECONDS

_PATIENCE = SECONDS + 60
"""How long the page waits for an answer. The slowest is a forecast."""


class Simulation:
    def __init__(self, env: simcord.Env, names: Sequence[str]) -> None:
        self._env = env
        guild = env.create_guild("Tryout")
        self._channel = guild.create_text_channel("campaign")
        *players, gm = map(env.create_user, names)
        # Discord shows /campaign only to those who may manage channels.
        role = guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        self._members = [*map(guild.add_member, players), guild.add_member(gm, roles=[role])]
        self.guild_id: int = guild.id
        self.channel_id: int = self._channel.id
        self.people: list[int] = [member.id for member in self._members]

    @asynccontextmanager
    async def page(self, zone: str) -> AsyncIterator[Preview]:
        """Serves the channel, once the bot has sent what it has to send."""
        await self._env.settle()
        async with self._env.preview(
            self._channel, viewers=self._members, layout="channel", timezone=zone
        ) as preview:
            yield preview


@asynccontextmanager
async def simulate(bot: discord.Client, names: Sequence[str]) -> AsyncIterator[Simulation]:
    """Logs the bot in to a server of these people. The last is its GM."""
    running = simcord.run(bot, shard_count=1, settle_timeout=_PATIENCE, check_errors=False)
    with patch("simcord.env._callback_is_parked", _can_wait), reaching_sources():
        async with running as env:
            assert bot.user
            await bot.user.edit(username="orgturn")
            clock = asyncio.create_task(_keep_time(env))
            try:
                await env.settle()
                yield Simulation(env, names)
            finally:
                clock.cancel()


@contextmanager
def reaching_sources() -> Iterator[None]:
    """Lets an interaction's token edit the message that was pressed, which simcord does not."""
    answer = interactions._interaction_message

    def answer_or_source(request: Any) -> Any:
        record = interactions._record(request)
        if request.int_arg("message_id") == record.source_message_id:
            return request.backend.get_message(record.channel_id, request.int_arg("message_id"))
        return answer(request)

    with patch.object(interactions, "_interaction_message", answer_or_source):
        yield


def _can_wait(state: Any, timer: Any, _deadline: float) -> bool:
    """simcord would hold each answer back until every timer due within its patience had rung."""
    return _callback_is_parked(state, timer, asyncio.get_running_loop().time() + 1)


async def _keep_time(env: simcord.Env) -> None:
    """Left alone, the simulated clock stands still: no wait would end, and no deadline come.

    `advance_time` will not do, because simcord rejects a press that arrives while it runs.
    """
    while True:
        env.backend.advance_clock(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
        await asyncio.sleep(1)
