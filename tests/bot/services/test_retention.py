from unittest import mock

import discord
import pytest
from simcord.backend import serializers

from bot.base.shards import Shards
from bot.services.retention import AWAITED, Retention, suspend
from bot.store import application, tables
from tests.bot.border import begin, rows, saved


@pytest.fixture
async def backend(server):
    await begin(server)
    return server._simulator._backend


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(server, backend):
    other = server.add_guild("Elsewhere")
    await other.gm.slash("campaign start", name="Safe")
    backend.remove_guild(server.id)
    await server.wait(seconds=1)
    assert "will be deleted" in server.gm.dm.last
    await server.restart(days=10)
    await server.wait(days=19, hours=23)
    assert await saved(server)

    await server.wait(hours=2)
    assert [each.guild_id for each in await rows(server, tables.campaigns)] == [other.id]
    assert await rows(server, tables.people) == []


async def test_each_pause_and_deletion_is_logged(server, backend, caplog):
    game = await saved(server)
    backend.remove_guild(server.id)
    await server.wait(days=29)
    assert f"Paused campaign {game.id}: the bot is not in server {server.id}" in caplog.text
    assert "Deleted" not in caplog.text
    await server.wait(days=2)
    assert f"Deleted campaign {game.id}: server {server.id}" in caplog.text


async def test_after_a_move_a_campaign_waits_as_long_as_its_server_takes(server, backend):
    async with server.bot.coordinator.change((await saved(server)).id) as (game, db):
        await suspend(game, db, AWAITED)
    guild = backend.guilds.pop(server.id)
    await server.restart()
    await server.restart(days=100)
    await server.wait(hours=2)
    backend.guilds[server.id] = guild
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
    await server.wait(hours=2)
    assert [each.removed_at for each in await rows(server, tables.campaigns)] == [None]
    assert "/gm resume" in server.gm.dm.last


async def test_a_bot_left_running_after_a_move_marks_nothing(server, backend):
    await application.replace(server.database, 1234)
    with server.expecting("moved to another application"):
        backend.remove_guild(server.id)
        await server.wait(seconds=1)
    assert [each.removed_at for each in await rows(server, tables.campaigns)] == [None]


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(server, backend):
    del backend.guilds[server.id]
    await server.restart(days=60)
    await server.wait(days=29)
    assert await saved(server)
    await server.wait(days=2)
    assert await saved(server) is None


@pytest.mark.parametrize("how", ["running", "down", "unheard"])
async def test_nothing_goes_if_the_bot_is_invited_back(server, backend, how):
    guild = backend.guilds.pop(server.id)
    backend.emit("GUILD_DELETE", {"id": str(server.id)})
    await server.wait(days=1)
    backend.guilds[server.id] = guild
    if how == "running":
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
    elif how == "down":
        await server.restart(days=40)
    await server.wait(days=30)
    (row,) = await rows(server, tables.campaigns)
    assert (row.removed_at is None) == (how != "unheard")


async def test_an_unavailable_server_has_not_removed_the_bot(server, backend):
    del backend.guilds[server.id]
    backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
    await server.wait(seconds=1)
    await server.bot.retention.review()
    await server.wait(days=40)
    assert [each.removed_at for each in await rows(server, tables.campaigns)] == [None]


async def test_nothing_goes_while_discord_cannot_confirm_it(server, backend):
    backend.remove_guild(server.id)
    down = discord.DiscordServerError(mock.Mock(status=503), "")
    with mock.patch.object(server.bot, "fetch_guild", side_effect=down):
        await server.wait(days=30, hours=3)
    assert await saved(server)
    await server.wait(hours=2)
    assert await saved(server) is None


@pytest.mark.parametrize("ours", [True, False])
async def test_a_process_judges_only_the_servers_of_its_own_shards(server, backend, ours):
    shards = Shards(2, [((server.id >> 22) + (not ours)) % 2])
    retention = Retention(server.bot, server.bot.coordinator, shards)
    with mock.patch.object(server.bot, "get_guild", return_value=None):
        await retention.review()
    await retention.close()
    (row,) = await rows(server, tables.campaigns)
    assert (row.removed_at is not None) == ours
