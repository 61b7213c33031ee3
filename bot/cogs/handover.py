"""/campaign handover: a new GM for a campaign whose GM has gone."""

import discord
from discord import Interaction, app_commands

from bot.membership.permissions import check_channel, check_person
from bot.model import requests
from bot.model.game import HANDOVER
from bot.model.seating import Handover
from bot.routing.cog import UNDER_CAMPAIGN, Cog, handler
from bot.routing.context import Context
from bot.screens.frame import done
from bot.services import handover, notifying
from bot.store import games
from bot.widgets.components import Reply
from bot.widgets.markdown import date, mention
from engine.base.model import Refusal


class Handovers(Cog):
    @app_commands.command(name="handover", extras=UNDER_CAMPAIGN)
    @app_commands.describe(gm="Who takes over. They will see every secret.")
    async def handover_command(self, interaction: Interaction, gm: discord.User) -> None:
        """Name a new GM when the old one has gone. Needs Manage Server."""
        await self.router.respond(interaction, self._propose(interaction, gm))

    async def _propose(self, interaction: Interaction, gm: discord.User) -> Reply:
        # A server can open a command to anyone, so Discord's own check is not enough.
        if not interaction.permissions.manage_guild:
            raise Refusal("A handover needs Manage Server. A GM can use /gm cogm instead.")
        check_person(gm)
        check_channel(interaction)
        here = await self.database.query(
            games.in_channel, interaction.channel_id or 0, or_ended=True
        )
        if here is None:
            raise Refusal("There is no campaign here. Use the command in the campaign's channel.")
        await self.members.check_in_server(here, [gm.id])
        for each in here.seating.gms:
            if await self.members.has_left(here.guild_id, each):
                await self.members.unseat(here.id, each)
        async with self.coordinator.change(here.id) as (game, _):
            if not game.seating.gms:
                handover.hand_over(game, gm.id)
                return done(f"{mention(gm.id)} is now the GM, as there was none left to object.")
            if game.seating.gms == (gm.id,):
                raise Refusal(f"{mention(gm.id)} is already the GM.")
            if game.seating.handover and game.seating.handover.to == gm.id:
                raise Refusal(f"That is already set for {date(game.seating.alarms[HANDOVER])}.")
            handover.give_notice(game, Handover(to=gm.id, by=interaction.user.id))
        return done(f"{mention(gm.id)} becomes the GM in 72 hours, unless a GM objects.")

    @handler
    async def object_(self, context: Context, request: requests.ObjectToHandover) -> Reply:
        async with context.change() as (game, _):
            if game.seating.handover is None:
                raise Refusal("No handover is waiting.")
            game.drop_handover()
            notifying.announce(
                game, "No handover", f"{mention(context.user)} objected, and is still the GM."
            )
        return done("The handover is off.")
