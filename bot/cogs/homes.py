"""Giving an org a home channel."""

from collections.abc import Iterator
from contextlib import suppress

import discord
from discord import app_commands

from bot.access import homes
from bot.cogs.gm import gm
from bot.model.game import Game
from bot.routing import commands
from bot.routing.checks import check_org
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.screens import status
from bot.screens.frame import header, way_home
from bot.services import notifying
from bot.store import games
from bot.widgets import markdown
from bot.widgets.markdown import mention
from bot.widgets.screen import Button, Colour, Line, Style, buttons, paragraph, screen, small
from engine.api.facts import GM, OrgId
from engine.base.model import Refusal
from engine.base.text import bold, clean, listed, shorten

SHOWN = 20


@gm.command()
@app_commands.describe(org="Whose home.", channel="Leave it out to go back to DMs.")
@app_commands.autocomplete(org=commands.org_names)
async def home(
    interaction: Interaction, org: str, channel: discord.TextChannel | None = None
) -> None:
    """Send an org's panel, reports and reveals to a channel, in place of DMs."""

    def reading(game: Game) -> Iterator[commands.Meaning]:
        for each in commands.orgs_named(game, org):
            name = game.campaign.world.name_of(each)
            yield from commands.gm_meaning(
                game, "house", each, channel.id if channel else 0, name=name
            )

    await commands.gm_command(interaction, reading)


@route("house", Seats.GM)
async def house(visit: Visit) -> Reply:
    """Shows who can read the channel, and uses it only once the GM has seen that."""
    game, org, channel_id = await visit.game(), visit.address.arg(0), visit.address.number(1)
    check_org(game, org)
    if channel_id:
        channel = await _usable(visit, game, org, channel_id)
        if not visit.address.arg(2):
            return await _who_can_read(visit, game, org, channel)
    async with visit.change() as (game, _):
        is_new = game.seating.homes.get(org) != channel_id
        game.seating = game.seating.with_home(org, channel_id)
        if channel_id and is_new:
            notifying.housed(game, org)
    where = f"in {markdown.channel(channel_id)}" if channel_id else "by DM"
    news = f"{bold(game.campaign.world.name_of(org))} now gets its reports {where}."
    return status.after(game, visit.user, news)


async def _usable(visit: Visit, game: Game, org: OrgId, channel_id: int) -> discord.TextChannel:
    name = markdown.channel(channel_id)
    channel = await homes.find(visit.interaction.client, game, channel_id)
    me = visit.interaction.client.user
    granted = channel and me and channel.permissions_for(await channel.guild.fetch_member(me.id))
    if not (channel and granted and granted.send_messages and granted.read_message_history):
        raise Refusal(
            f"The bot needs View Channel, Send Messages and Read Message History in {name}, "
            "which must be in the campaign's server."
        )
    if await _shows_results(visit, game, channel):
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


async def _shows_results(visit: Visit, game: Game, channel: discord.TextChannel) -> bool:
    """Whoever can read a thread can read the channel that it is in."""
    async with visit.coordinator.database.read() as db:
        if await games.in_channel(db, channel.id):
            return True
    with suppress(discord.NotFound, discord.Forbidden):
        results = await channel.guild.fetch_channel(game.channel_id or 0)
        return isinstance(results, discord.Thread) and results.parent_id == channel.id
    return False


async def _who_can_read(
    visit: Visit, game: Game, org: OrgId, channel: discord.TextChannel
) -> Reply:
    guild, players = channel.guild, game.holders(org)
    roles = [
        clean(role.name)
        for role in guild.roles
        if channel.permissions_for(role).view_channel and not role.is_bot_managed()
    ]
    named = {each.id for each in channel.overwrites if not guild.get_role(each.id)}
    people = await homes.readers(
        channel, {*players, *named, guild.owner_id or 0} - {guild.me.id if guild.me else 0}
    )
    shut_out = [mention(user) for user in players if user not in people]
    sure = visit.address.to("house", org, channel.id, "sure")
    return screen(
        Colour.PANEL,
        *header(game, f"A home for {game.campaign.world.name_of(org)}"),
        *paragraph(
            [f"Its secrets would go to {markdown.channel(channel.id)}, which these can read:"]
        ),
        Line(f"People: {listed(map(mention, people[:SHOWN]))}{'…' * (len(people) > SHOWN)}"),
        Line(f"Roles: {shorten(listed(roles), 600) or 'none'}"),
        *([Line(f"⚠️ Its own players cannot: {listed(shut_out)}", "> ")] if shut_out else []),
        *(Line(each, "> ") for each in homes.old_secrets(game, channel.id, besides=org)),
        small("While a rival's player can read it, DMs are used instead and you are told."),
        *buttons(Button("Use this channel", sure, Style.GO), *way_home(game, GM)),
    )
