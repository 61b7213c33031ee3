"""Keeping a database to one Discord application.

Another application's bot is not in the campaigns' servers, so it would take itself to have been
removed from them, and delete the campaigns.
"""

from contextlib import suppress

import discord

from bot.store import application
from bot.store.application import Owner
from bot.store.database import Database
from engine.base.model import Refusal

_WHAT_TO_DO = (
    "Put the right token in DISCORD_TOKEN, or give this bot a DATABASE_URL of its own. "
    "To hand the campaigns to this bot, stop the old one and run `orgturn move`."
)


async def claim(client: discord.Client, database: Database) -> None:
    """Remembers the client's application, or refuses if the database is another's."""
    assert client.application_id
    async with database.read() as db:
        owner = await db.run_sync(application.owner)
    await verify(client, owner)
    if owner.id is None:
        await verify(client, Owner(await application.claim(database, client.application_id)))


async def verify(client: discord.Client, owner: Owner) -> None:
    """Refuses if the database is another application's. It changes nothing."""
    token = f"DISCORD_TOKEN is for {client.user}, application {client.application_id}"
    if owner.id not in (None, client.application_id):
        raise Refusal(
            f"{token}, but the database belongs to application {owner.id}.\n{_WHAT_TO_DO}"
        )
    if owner.servers and (doubt := await _doubt(client, owner)):
        raise Refusal(f"{token}, but the database seems to be another's: {doubt}.\n{_WHAT_TO_DO}")


async def servers_of(client: discord.Client) -> set[int]:
    return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}


async def _doubt(client: discord.Client, owner: Owner) -> str | None:
    """Two bots may share a server, but never a DM, so DMs decide where there are any."""
    for channel_id in owner.dm_channels:
        with suppress(discord.Forbidden, discord.NotFound):
            await client.fetch_channel(channel_id)
            return None
    if owner.dm_channels:
        return "its players' DMs are with another bot"
    joined = await servers_of(client)
    if joined.isdisjoint(owner.servers):
        return "this bot is in none of its campaigns' servers"
    missing = {server for server, removed in owner.servers.items() if removed is None} - joined
    return f"this bot is not in server {min(missing)}, which has a campaign" if missing else None
