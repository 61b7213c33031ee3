"""The Discord client: it wires the cogs, the coordinator and the outbox together."""

import sys
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.app import application
from bot.base.faults import log_fault
from bot.base.shards import Shards
from bot.charts.workers import Workers
from bot.cogs.archives import Archives
from bot.cogs.campaign import Campaigns
from bot.cogs.channels import Channels
from bot.cogs.charts import Charts
from bot.cogs.deadlines import Deadlines
from bot.cogs.drafts import Drafts
from bot.cogs.forecasts import Forecasts
from bot.cogs.history import History
from bot.cogs.house_rules import HouseRules
from bot.cogs.letters import Letters
from bot.cogs.orders import Orders
from bot.cogs.privacy import Privacy
from bot.cogs.reading import Reading
from bot.cogs.seating import Seats
from bot.cogs.setting_up import SettingUp
from bot.cogs.settings import Settings
from bot.cogs.turns import Turns
from bot.delivery.outbox import Outbox
from bot.delivery.throttle import Throttle
from bot.membership.members import Members
from bot.membership.permissions import NEEDED
from bot.routing.router import Router
from bot.services.alarms import TAKEOVER, Alarms
from bot.services.coordinator import Coordinator
from bot.services.retention import Retention
from bot.store.database import Database
from engine.base.model import Refusal

PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))

_FOR_GMS = Turns, Deadlines, Seats, Channels, Settings, HouseRules, SettingUp, Campaigns, Archives
COGS = Orders, Drafts, Letters, Reading, History, Privacy, *_FOR_GMS
_NOT_ABOUT_THE_COMMANDS = (401, 408, 429)
_TOO_MANY_COMMANDS_TODAY = 30034


class Bot(commands.AutoShardedBot):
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
            commands.when_mentioned,  # It is required, though the bot receives no messages.
            help_command=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its default
            http_trace=throttle.trace,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Installed to a person's account, the commands would also reach group DMs.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        self.database = database
        self.coordinator: Coordinator = Coordinator(
            database, lambda game: self.outbox.send(game), lambda at: self.alarms.wake(at)
        )
        self.outbox: Outbox = Outbox(self, self.coordinator, throttle)
        self.alarms: Alarms = Alarms(self.coordinator, self._ours)
        self.retention = Retention(self, self.coordinator, self._ours)
        self.router = Router(self.coordinator, Members(self, self.coordinator))
        self.workers = Workers()
        self.tree.error(self._command_failed)
        self._connected: set[int] = set()

    async def add_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.router))
        await self.add_cog(Charts(self.router, self.workers))
        await self.add_cog(Forecasts(self.router, self.workers))
        gm = app_commands.Group(name="gm", description="Run a campaign.")
        campaign = app_commands.Group(
            name="campaign",
            description="Start a campaign, or hand one over.",
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
            default_permissions=discord.Permissions(manage_channels=True),
        )
        for group in gm, campaign:
            for command in self.tree.get_commands(type=discord.AppCommandType.chat_input):
                if command.extras.get("group") == group.name:
                    self.tree.remove_command(command.name)
                    group.add_command(command)
            self.tree.add_command(group)

    async def setup_hook(self) -> None:
        await self.add_cogs()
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
        await self.retention.review()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.retention.review(guild.id)

    on_shard_resumed = on_shard_connect
    on_retention_due = on_shard_ready = on_ready
    on_guild_join = on_guild_remove

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.on_interaction(interaction)

    async def on_error(self, event: str, /, *_: Any, **__: Any) -> None:
        if fault := sys.exception():
            log_fault(f"handling {event}", fault)

    async def _command_failed(
        self, _: discord.Interaction, fault: app_commands.AppCommandError
    ) -> None:
        log_fault("running a command", fault.__cause__ or fault)

    async def close(self) -> None:
        await self.workers.close()  # first, or a forecast in hand would hold up the rest
        await self.router.finish()
        self._look_around.cancel()
        await self.retention.close()
        await self.alarms.close()
        await self.outbox.close()
        await super().close()
