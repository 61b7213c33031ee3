"""Who can read an org's home channel. It is asked afresh before every message."""

from collections.abc import Iterable

import discord

from bot.model.game import Game
from engine.api.facts import OrgId


def rivals(game: Game, org: OrgId) -> set[int]:
    return game.seating.people - {*game.holders(org), *game.seating.gms}


async def find(client: discord.Client, game: Game, channel_id: int) -> discord.TextChannel | None:
    """Returns None if the channel is gone, or hidden from the bot."""
    try:
        guild = _cached(client, game.guild_id) or await client.fetch_guild(game.guild_id)
        channel = guild.get_channel(channel_id)
        # Discord lists a channel that the bot cannot view with false overwrites, which make it
        # look hidden from everyone. Fetching such a channel is refused.
        if not (channel and guild.me and channel.permissions_for(guild.me).view_channel):
            channel = await guild.fetch_channel(channel_id)  # type: ignore[assignment]
    except (discord.NotFound, discord.Forbidden, discord.InvalidData):
        return None
    return channel if isinstance(channel, discord.TextChannel) else None


def _cached(client: discord.Client, guild_id: int) -> discord.Guild | None:
    """Another process may hold a server's shard, and a shard that is cut off hears of no change."""
    assert isinstance(client, discord.AutoShardedClient)
    guild = client.get_guild(guild_id)
    shard = client.get_shard(guild.shard_id) if guild and not guild.unavailable else None
    return guild if shard and not shard.is_closed() else None


async def readers(channel: discord.TextChannel, people: Iterable[int]) -> list[int]:
    """Members are fetched one by one, as listing them needs a privileged intent."""
    return [user for user in sorted(people) if await _can_read(channel, user)]


async def _can_read(channel: discord.TextChannel, user: int) -> bool:
    """For someone who has left the server, whether they could if they joined it again."""
    try:
        return channel.permissions_for(await channel.guild.fetch_member(user)).view_channel
    except discord.NotFound:
        own = channel.overwrites_for(discord.Object(user)).view_channel
        anyone = channel.permissions_for(channel.guild.default_role).view_channel
        return anyone if own is None else own


async def safe_home(client: discord.Client, game: Game, org: OrgId) -> int | None:
    """The org's home channel, unless a rival's player can read it or the results go there."""
    home = game.seating.homes.get(org)
    channel = await find(client, game, home) if home and home != game.channel_id else None
    return home if channel and not await readers(channel, rivals(game, org)) else None


async def open_to(client: discord.Client, game: Game, user: int) -> list[OrgId]:
    """The orgs whose homes this person can read. A home that the bot cannot see counts as one."""
    found = []
    for org, home in game.seating.homes.items():
        channel = await find(client, game, home)
        if channel is None or await _can_read(channel, user):
            found.append(org)
    return found


async def secrets_open_to(
    client: discord.Client, game: Game, user: int, *, besides: OrgId
) -> list[int]:
    """The channels that this person can read, and that are or were another org's home."""
    found = set()
    for org, home in game.seating.homes_ever:
        if game.campaign.world.heir_of(org) != besides and not game.may_see(user, org):
            channel = await find(client, game, home)
            if channel and await _can_read(channel, user):
                found.add(home)
    return sorted(found)
