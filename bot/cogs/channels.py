"""Where messages go: an org's home channel, and moving the campaign to another channel."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.membership import homes
from bot.membership.permissions import check_channel
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.commands import Candidate, about, go_or_ask, orgs_named, place_of
from bot.routing.context import Context
from bot.screens import status
from bot.screens.channels import MOVING, SHOWN, before_moving, who_can_read
from bot.services import notifying
from bot.services.rights import check_org
from bot.store import games, messages
from bot.widgets import markdown
from bot.widgets.components import Reply
from bot.widgets.markdown import mention
from engine.api.facts import GM, OrgId
from engine.base.model import Refusal
from engine.base.text import bold, clean, listed


class Channels(Cog):
    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(org="Whose home.", channel="Leave it out to go back to DMs.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def home(
        self, interaction: Interaction, org: str, channel: discord.TextChannel | None = None
    ) -> None:
        """Send an org's panel, reports and reveals to a channel, in place of DMs."""
        request = requests.SetHome(org="", channel=channel.id if channel else 0)
        await self.run_as_gm(
            interaction,
            lambda game: about(game, orgs_named(game, org), lambda o: request.but(org=o)),
        )

    @handler
    async def set_home(self, context: Context, request: requests.SetHome) -> Reply:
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
                await game.compute(notifying.housed, game, org)
        where = f"in {markdown.channel(channel_id)}" if channel_id else "by DM"
        news = f"{bold(game.campaign.world.name_of(org))} now gets its reports {where}."
        return await game.compute(status.after, game, context.user, news)

    @app_commands.command(extras=UNDER_GM)
    async def move(self, interaction: Interaction) -> None:
        """Move a campaign to this channel, with any results that were not delivered."""
        await self.router.respond(interaction, self._choose(interaction))

    async def _choose(self, interaction: Interaction) -> Reply:
        if interaction.guild_id is None:
            raise Refusal(MOVING)
        own = await self.database.query(games.of_person, interaction.user.id, interaction.guild_id)
        run = [game for game in own if game.is_gm(interaction.user.id) and not game.ended]
        if not run:
            raise Refusal(
                "You run no campaign in this server. To bring one from another, "
                "use /gm export there and /campaign start here."
            )
        ask = requests.AskMove()
        meant = [
            Candidate(g.campaign.name, Address(g.id, GM, ask), place_of(interaction, g))
            for g in run
        ]
        return await go_or_ask(self.router, interaction, meant)

    @handler
    async def ask_move(self, context: Context, request: requests.AskMove) -> Reply:
        game, here = await context.game(), context.interaction.channel_id
        if context.interaction.guild_id != game.guild_id or here in (None, game.channel_id):
            return before_moving(game, None)
        async with self.database.read() as db:
            await _check_place(context, game, db)
        return before_moving(game, here)

    @handler
    async def move_here(self, context: Context, request: requests.Move) -> Reply:
        here = context.interaction.channel_id
        async with context.change(guild_id=context.interaction.guild_id) as (game, db):
            if here is None or context.interaction.guild_id != game.guild_id:
                raise Refusal(MOVING)
            if here != game.channel_id:
                await _check_place(context, game, db)
                game.channel_id = here
                await messages.clear_problems(db, game.id)
                notifying.announce(
                    game, game.campaign.name, "The campaign goes on in this channel."
                )
        return await game.compute(
            status.after, game, context.user, f"Results now go to {markdown.channel(here)}."
        )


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
    if await context.coordinator.database.query(games.in_channel, channel.id):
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


async def _check_place(context: Context, game: Game, db: AsyncConnection) -> None:
    here = context.interaction.channel_id or 0
    check_channel(context.interaction)
    if await games.in_channel(db, here):
        raise Refusal("This channel already has a campaign. Use another channel or a thread.")
    parent = getattr(context.interaction.channel, "parent_id", None)
    for org, home in game.seating.homes.items():
        if home in (here, parent):
            raise Refusal(
                f"{markdown.channel(home)} is home to {bold(game.campaign.world.name_of(org))}, "
                "and holds its secrets. Use a channel that every player may read."
            )
