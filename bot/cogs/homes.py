"""/gm home: sending an org's messages to a channel of its own."""

from collections.abc import Iterator
from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.membership import homes
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.commands import Candidate, about_org, orgs_named
from bot.routing.context import Context
from bot.screens import status
from bot.screens.homes import SHOWN, who_can_read
from bot.services import notifying
from bot.services.rights import check_org
from bot.store import games
from bot.widgets import markdown
from bot.widgets.components import Reply
from bot.widgets.markdown import mention
from engine.api.facts import OrgId
from engine.base.model import Refusal
from engine.base.text import bold, clean, listed


class Homes(Cog):
    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(org="Whose home.", channel="Leave it out to go back to DMs.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def home(
        self, interaction: Interaction, org: str, channel: discord.TextChannel | None = None
    ) -> None:
        """Send an org's panel, reports and reveals to a channel, in place of DMs."""

        def candidates(game: Game) -> Iterator[Candidate]:
            for each in orgs_named(game, org):
                yield about_org(
                    game, each, requests.SetHome(org=each, channel=channel.id if channel else 0)
                )

        await self.run_as_gm(interaction, candidates)

    @handler
    async def house(self, context: Context, request: requests.SetHome) -> Reply:
        """Shows who can read the channel, and uses it only once the GM has seen that."""
        game, org, channel_id = await context.game(), request.org, request.channel
        check_org(game, org)
        if channel_id:
            channel = await _usable(context, game, org, channel_id)
            if not request.sure:
                return await _who_can_read(game, request, channel)
        async with context.change() as (game, _):
            check_org(game, org)
            is_new = game.seating.homes.get(org) != channel_id
            game.seating = game.seating.with_home(org, channel_id)
            if channel_id and is_new:
                notifying.housed(game, org)
        where = f"in {markdown.channel(channel_id)}" if channel_id else "by DM"
        news = f"{bold(game.campaign.world.name_of(org))} now gets its reports {where}."
        return status.after(game, context.user, news)


async def _usable(context: Context, game: Game, org: OrgId, channel_id: int) -> discord.TextChannel:
    name = markdown.channel(channel_id)
    channel = await homes.find(context.interaction.client, game, channel_id)
    me = context.interaction.client.user
    granted = channel and me and channel.permissions_for(await channel.guild.fetch_member(me.id))
    if not (channel and granted and granted.send_messages and granted.read_message_history):
        raise Refusal(
            f"The bot needs View Channel, Send Messages and Read Message History in {name}, "
            "which must be in the campaign's server."
        )
    if await _shows_results(context, game, channel):
        raise Refusal(
            f"A campaign's results go to {name}, so every player must be able to read it. "
            "Choose a channel that only this org can read."
        )
    if spies := await homes.readers(channel, homes.rivals(game, org)):
        raise Refusal(
            f"A rival's player can read {name}: {listed(map(mention, spies[:SHOWN]))}. "
            "Hide it from them, or choose another. Server admins can read every channel."
        )
    return channel


async def _shows_results(context: Context, game: Game, channel: discord.TextChannel) -> bool:
    """Whoever can read a thread can read the channel that it is in."""
    async with context.coordinator.database.read() as db:
        if await games.in_channel(db, channel.id):
            return True
    with suppress(discord.NotFound, discord.Forbidden):
        results = await channel.guild.fetch_channel(game.channel_id or 0)
        return isinstance(results, discord.Thread) and results.parent_id == channel.id
    return False


async def _who_can_read(
    game: Game, request: requests.SetHome, channel: discord.TextChannel
) -> Reply:
    guild, players = channel.guild, game.holders(request.org)
    roles = [
        clean(role.name)
        for role in guild.roles
        if channel.permissions_for(role).view_channel and not role.is_bot_managed()
    ]
    named = {each.id for each in channel.overwrites if not guild.get_role(each.id)}
    people = await homes.readers(
        channel, {*players, *named, guild.owner_id or 0} - {guild.me.id if guild.me else 0}
    )
    return who_can_read(game, request, people, roles)
