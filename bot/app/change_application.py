"""`orgturn move`: handing every campaign to the application whose token is set."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.app.application import servers_of
from bot.app.run import explained, invitation, logged_in
from bot.app.settings import Settings
from bot.base.shards import Shards
from bot.services import retention
from bot.services.coordinator import Coordinator
from bot.services.rights import NoSeat
from bot.store import all_campaigns, application
from bot.store.database import Database


def move_campaigns(settings: Settings, confirm: Callable[[str], object]) -> None:
    """`confirm` raises if the host says no. It runs outside the event loop, so Ctrl-C works."""
    with explained():
        client, awaited = asyncio.run(_survey(settings))
    if awaited is None:
        print(f"The campaigns already belong to {client.user}. Nothing was changed.")
        return
    if awaited:
        print(
            f"Campaigns will be paused and kept in these servers until they invite {client.user}:"
        )
        print(*(f"  https://discord.com/channels/{server}" for server in awaited), sep="\n")
    confirm(f"Is the old bot stopped, and should {client.user} take over its campaigns?")
    assert client.application_id
    with explained():
        asyncio.run(_hand_over(settings, client.application_id, awaited))
    print(f"The campaigns now belong to {client.user}. Start it with `orgturn run`.")
    print(invitation(client))


async def _survey(settings: Settings) -> tuple[discord.Client, list[int] | None]:
    """The new bot, and the servers that have yet to invite it. Those are None if it is not new."""
    async with logged_in(settings.discord_token.get_secret_value()) as client:
        joined = await servers_of(client)
    async with await Database.open(settings.database_url) as database, database.read() as db:
        was = await application.stored(db)
        servers = await all_campaigns.servers(db, Shards(), None)
    if was == client.application_id:
        return client, None
    # With no id stored, a removal may have been recorded under a wrong token.
    return client, [
        server
        for server, removed_at in sorted(servers.items())
        if server not in joined and (was is None or removed_at in (None, retention.AWAITED))
    ]


async def _hand_over(settings: Settings, application_id: int, awaited: list[int]) -> None:
    async with await Database.open(settings.database_url) as database:
        for server in awaited:
            await _await_invitation(database, server)
        # Last, so that a move that is cut short can be run again.
        await application.replace(database, application_id)


async def _await_invitation(database: Database, server: int) -> None:
    # No bot is running, so there is no outbox to start and no alarm to wake.
    coordinator = Coordinator(database, send=lambda _: None, wake=lambda _: None)
    game_ids = await database.query(all_campaigns.games_in, server)
    for game_id in game_ids:
        with suppress(NoSeat):
            async with coordinator.change(game_id) as (game, db):
                await retention.suspend(game, db, retention.AWAITED)
