"""The Discord client: it wires the commands, the coordinator and the outbox together."""

import asyncio
import pkgutil
import sys
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot import cogs
from bot.access.members import Members
from bot.app import application
from bot.base.faults import log_fault
from bot.base.shards import Shards
from bot.charts.workers import Workers
from bot.cogs import campaign, gm, player
from bot.delivery.outbox import Outbox
from bot.delivery.throttle import Throttle
from bot.model.address import Address
from bot.routing import commands
from bot.routing.checks import NEEDED
from bot.routing.context import Interaction
from bot.routing.rate_limit import Meter
from bot.routing.respond import respond
from bot.services.alarms import TAKEOVER, Alarms
from bot.services.coordinator import Coordinator
from bot.services.retention import Removals
from bot.store.database import Database
from bot.widgets.components import MENU
from engine.base.model import Refusal

# Importing a cog registers its commands, routes and alarms.
for _cog in pkgutil.iter_modules(cogs.__path__):
    import_module(f"{cogs.__name__}.{_cog.name}")

PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_NOT_ABOUT_THE_COMMANDS = (401, 408, 429)
_TOO_MANY_COMMANDS_TODAY = 30034


class Bot(discord.AutoShardedClient):
    """Serves the shards in `shard_ids`, or all. With no `shard_count`, Discord picks one."""

    def __init__(
        self,
        database: Database,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        self._ours = Shards(shard_count, shard_ids)
        throttle = Throttle(self._ours.share)
        super().__init__(
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its default
            http_trace=throttle.trace,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database = database
        self.coordinator: Coordinator = Coordinator(
            database, lambda game: self.outbox.send(game), lambda at: self.alarms.wake(at)
        )
        self.outbox: Outbox = Outbox(self, self.coordinator, throttle)
        self.alarms: Alarms = Alarms(self.coordinator, self._ours)
        self.removals = Removals(self, self.coordinator, self._ours)
        self.members = Members(self)
        self.workers = Workers()
        self.meter = Meter()
        self.tree = app_commands.CommandTree(
            self,
            # Installed to a person's account, the commands would also reach group DMs.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        self.tree.error(self._command_failed)
        for command in player.COMMANDS:
            self.tree.add_command(command)
        self.tree.add_command(gm.gm)
        self.tree.add_command(campaign.campaign)
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._connected: set[int] = set()

    async def setup_hook(self) -> None:
        await application.claim(self, self.database)
        if 0 in (self.shard_ids or [0]):  # commands are global, so one process tells Discord
            await self._register_commands()
        await self.outbox.resume()
        if self._ours.share < 1:
            self._look_around.start()

    async def _register_commands(self) -> None:
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            passing = error.status >= 500 or error.code == _TOO_MANY_COMMANDS_TODAY
            if passing or error.status in _NOT_ABOUT_THE_COMMANDS:
                raise
            # Its text has the path of each field at fault. It can quote only our own commands.
            raise Refusal(
                f"Discord refused the bot's commands, with status {error.status} and code "
                f"{error.code}: {error.text[:2000]}\n"
                "On the Developer Portal's Installation page, check that Guild Install is on. "
                "If it is, upgrade orgturn, or report this message."
            ) from None

    @tasks.loop(seconds=TAKEOVER)
    async def _look_around(self) -> None:
        """Nothing tells us of an alarm that another process set, or of work that it died with."""
        self.alarms.wake(0)
        try:
            await self.outbox.resume(older_than=TAKEOVER)
        except Exception as fault:
            log_fault("looking for messages that were left", fault)

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)
        if self._connected.issuperset(self.shard_ids or range(self.shard_count or 1)):
            self.alarms.release()

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        self.alarms.hold()

    async def on_ready(self, *_: int) -> None:
        """One look at all servers, not one for each as it becomes available."""
        await self.removals.review()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.removals.review(guild.id)

    on_shard_resumed = on_shard_connect
    on_removals_due = on_shard_ready = on_ready
    on_guild_join = on_guild_remove

    async def on_interaction(self, interaction: Interaction) -> None:
        """Every button, menu and modal comes here, and is told apart by its custom id alone."""
        if interaction.type in _PRESSES:
            data: Any = interaction.data
            address = Address.parse(data["custom_id"])
            if address.verb == MENU:
                address = Address.parse(data["values"][0])
            await respond(interaction, commands.go(interaction, address), address)

    def hold(self) -> None:
        """Let the current task finish before the bot closes."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def on_error(self, event: str, /, *_: Any, **__: Any) -> None:
        if fault := sys.exception():
            log_fault(f"handling {event}", fault)

    async def _command_failed(
        self, _: discord.Interaction, fault: app_commands.AppCommandError
    ) -> None:
        log_fault("running a command", fault.__cause__ or fault)

    async def close(self) -> None:
        await self.workers.close()  # first, or a forecast in hand would hold up the rest
        while self._in_hand:
            await asyncio.wait(self._in_hand)
        self._look_around.cancel()
        await self.removals.close()
        await self.alarms.close()
        await self.outbox.close()
        await super().close()
