"""Whose a database is, when it dates from before the application's id was stored."""

import asyncio

import pytest
from sqlalchemy import delete, update

from bot.app.application import claim, verify
from bot.store import application, tables
from bot.store.application import Owner
from bot.store.database import Database
from engine.base.model import Refusal
from tests.bot.border import begin, rows

STRANGE = 77
"""The id of a server that this bot is not in, or of a DM with another bot."""


@pytest.fixture
async def unclaimed(server):
    await begin(server)
    async with server.database.write() as db:
        await db.execute(delete(tables.application))
    assert await rows(server, tables.people)
    return server


async def test_the_bot_that_played_the_campaigns_takes_them_up(unclaimed):
    await unclaimed.restart()
    assert await rows(unclaimed, tables.application) == [(unclaimed.bot.application_id,)]


async def test_another_bot_does_not_even_if_it_shares_the_server(unclaimed):
    async with unclaimed.database.write() as db:
        await db.execute(update(tables.people).values(dm_channel_id=STRANGE))
    with pytest.raises(Refusal, match="DMs are with another bot"):
        await claim(unclaimed.bot, unclaimed.database)
    assert await rows(unclaimed, tables.application) == []


async def test_one_dm_is_proof_though_a_server_has_removed_the_bot(unclaimed):
    dm = (await rows(unclaimed, tables.people))[0].dm_channel_id
    servers = {unclaimed.id: None, STRANGE: None}
    await verify(unclaimed.bot, Owner(None, {STRANGE: None}, [STRANGE, dm]))
    with pytest.raises(Refusal, match="none of its campaigns' servers"):
        await verify(unclaimed.bot, Owner(None, {STRANGE: None}, []))
    with pytest.raises(Refusal, match=f"not in server {STRANGE}"):
        await verify(unclaimed.bot, Owner(None, servers, []))
    await verify(unclaimed.bot, Owner(None, servers | {STRANGE: 1000}, []))


async def test_of_applications_that_start_at_once_all_hear_of_one_owner(database_url):
    database = await Database.open(database_url)
    owners = await asyncio.gather(*(application.claim(database, n) for n in range(10, 15)))
    async with database.read() as db:
        assert set(owners) == {await application.stored(db)}
    await database.close()
