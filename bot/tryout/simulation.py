"""A simulated server with one channel, shown on loopback. Only this module knows simcord."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from datetime import UTC, datetime

import discord
import simcord

from bot.base.faults import log
from bot.charts.limits import SECONDS

_PAGE_TIMEOUT = SECONDS + 60
"""How long the page waits for an answer. The slowest is a forecast."""
_TICK_SECONDS = 5
"""simcord refuses a press in the instant when its clock moves, so the clock moves seldom."""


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

    def in_background(self, set_timer: Callable[[int], None]) -> Callable[[int], None]:
        """Runs `set_timer` as the tryout's own work, which simcord does not wait for.

        simcord holds an answer back for any timer of the bot's that is due within its timeout.
        """
        context = copy_context()
        return lambda at: context.copy().run(set_timer, at)

    @asynccontextmanager
    async def page(self, zone: str) -> AsyncIterator[simcord.Preview]:
        """Serves the channel, once the bot has sent what it has to send."""
        await self._env.settle()
        async with self._env.preview(
            self._channel, viewers=self._members, layout="channel", timezone=zone
        ) as preview:
            yield preview


@asynccontextmanager
async def simulate(bot: discord.Client, names: Sequence[str]) -> AsyncIterator[Simulation]:
    """Logs the bot in to a server of these people. The last is its GM."""
    # simcord answers "not found" when the bot resets a private menu. Its page would ignore a reset.
    log.addFilter(lambda record: "resetting a menu" not in record.getMessage())
    running = simcord.run(bot, shard_count=1, settle_timeout=_PAGE_TIMEOUT, check_errors=False)
    async with running as env:
        assert bot.user
        await bot.user.edit(username="orgturn")
        await _catch_up(env)
        clock = asyncio.create_task(_keep_time(env))
        try:
            yield Simulation(env, names)
        finally:
            clock.cancel()
            await asyncio.wait([clock])


async def _keep_time(env: simcord.Env) -> None:
    """Left alone, the simulated clock stands still: no wait would end, and no deadline come."""
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        with suppress(simcord.SetupError, TimeoutError):  # a press is still being answered
            await _catch_up(env)


async def _catch_up(env: simcord.Env) -> None:
    await env.advance_time(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
