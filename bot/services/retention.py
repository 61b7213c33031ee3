"""Deleting a server's campaigns 30 days after the bot was removed from it."""

import asyncio
import logging
from contextlib import suppress

import discord
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.base.faults import log_fault
from bot.base.shards import Shards
from bot.model.game import KEPT_DAYS, Game
from bot.model.schedule import DAY, HOUR
from bot.services import deadlines, notifying
from bot.services.coordinator import Coordinator
from bot.services.rights import NoSeat
from bot.store import all_campaigns, application, games
from bot.widgets.markdown import date

log = logging.getLogger(__name__)

KEPT_FOR = KEPT_DAYS * DAY
RECHECK = HOUR
AWAITED = 2**62
"""Stored as the time of removal while a server has yet to invite a new bot. It never comes."""

_UNKNOWN_GUILD, _MISSING_ACCESS = 10004, 50001


class Retention:
    """Not an alarm: any process may ring those, and only one knows if the bot is in a server."""

    def __init__(self, client: discord.Client, coordinator: Coordinator, shards: Shards) -> None:
        self._shards = shards
        self._client = client
        self._coordinator = coordinator
        self._database = coordinator.database
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._closing = False

    async def review(self, only: int | None = None) -> None:
        """Compare what is stored, for one server or for all, with where the bot is."""
        async with self._lock:
            if self._closing or not self._client.is_ready():
                return
            try:
                # Another process's servers are missing from our list, and have removed nothing.
                async with self._database.read() as db:
                    if await application.stored(db) != self._client.application_id:
                        log.error("The campaigns were moved to another application. Stop this bot.")
                        return
                    stored = await all_campaigns.servers(db, self._shards, only)
                for guild_id, since in stored.items():
                    if not self._closing:
                        await self._review(guild_id, since)
            except Exception as fault:
                log_fault("looking for servers that removed the bot", fault)
                self._look_again(0)

    async def close(self) -> None:
        self._closing = True
        async with self._lock:
            if self._timer:
                self._timer.cancel()

    async def _review(self, guild_id: int, since: int | None) -> None:
        # A server that is only unavailable stays in the client's list.
        if self._client.get_guild(guild_id):
            if since is not None:
                await self._keep(guild_id)
        elif since is None:
            await self._pause(guild_id, clock.now())
            self._look_again(KEPT_FOR)
        elif since == AWAITED:
            self._look_again(RECHECK)
        elif clock.now() >= since + KEPT_FOR and await self._confirmed(guild_id):
            for game_id in await self._database.query(all_campaigns.games_in, guild_id):
                async with self._database.write() as db:
                    if self._client.get_guild(guild_id):
                        return
                    await games.remove(db, game_id)
                log.warning(
                    "Deleted campaign %s: server %s removed the bot over %s days ago.",
                    game_id,
                    guild_id,
                    KEPT_DAYS,
                )
        else:
            self._look_again(since + KEPT_FOR - clock.now())

    async def _confirmed(self, guild_id: int) -> bool:
        """The list is stale while the gateway is down, so ask. Only a definite no counts."""
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except discord.HTTPException as error:
            return error.code in (_UNKNOWN_GUILD, _MISSING_ACCESS)
        return False

    async def _keep(self, guild_id: int) -> None:
        for game_id in await self._database.query(all_campaigns.games_in, guild_id):
            with suppress(NoSeat):
                async with self._coordinator.change(game_id) as (game, db):
                    await all_campaigns.mark_removed(db, game_id, None)
                    notifying.tell_gms(
                        game,
                        "The bot is back in this campaign's server, so nothing will be deleted.",
                        "If it had a clock, /gm resume starts it again.",
                    )
                log.info("Keeping campaign %s: the bot is in server %s.", game_id, guild_id)

    async def _pause(self, guild_id: int, removed_at: int) -> None:
        last_day = date(removed_at + KEPT_FOR)
        for game_id in await self._database.query(all_campaigns.games_in, guild_id):
            with suppress(NoSeat):
                async with self._coordinator.change(game_id) as (game, db):
                    await suspend(game, db, removed_at)
                    notifying.tell_gms(
                        game,
                        "⚠️ The bot was removed from this campaign's server.",
                        f"The campaign will be deleted on {last_day}, unless it is invited back.",
                    )
                log.warning(
                    "Paused campaign %s: the bot is not in server %s. "
                    "It will be deleted in %s days, unless the bot is invited back.",
                    game_id,
                    guild_id,
                    KEPT_DAYS,
                )

    def _look_again(self, wait: int) -> None:
        def ring() -> None:
            self._timer = None
            self._client.dispatch("retention_due")

        loop, wait = asyncio.get_running_loop(), max(wait, RECHECK)
        if self._timer and self._timer.when() > loop.time() + wait:
            self._timer.cancel()
            self._timer = None
        self._timer = self._timer or loop.call_later(wait, ring)


async def suspend(game: Game, db: AsyncConnection, removed_at: int) -> None:
    """Nobody can play without the bot, so nothing may fall due."""
    await all_campaigns.mark_removed(db, game.id, removed_at)
    deadlines.pause(game)
    game.drop_handover()
