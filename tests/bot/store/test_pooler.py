"""PostgreSQL behind PgBouncer, as hosting providers offer it."""

import asyncio
import socket

import pytest
from sqlalchemy import make_url, text

from bot.store import messages
from bot.store.checkup import examine
from bot.store.database import Database, NotReady
from engine.base.model import Refusal
from tests.bot.store.pooler import PGBOUNCER, pooled
from tests.bot.store.rows import keep, kept
from tests.harness.loopback import stand_in
from tests.harness.tls import self_signed

pytestmark = [
    pytest.mark.postgres,
    pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed"),
]
either_mode = pytest.mark.parametrize("mode", ["session", "transaction"])


async def refusal(address):
    """Why a person must mend it."""
    with pytest.raises(Refusal) as caught:
        await Database.open(address)
    assert caught.type is not NotReady, caught.value
    return str(caught.value)


@either_mode
async def test_the_bot_plays_through_it(database_url, tmp_path, mode):
    async with (
        pooled(database_url, pool_mode=mode) as address,
        stand_in(tmp_path, database_url) as discord,
    ):
        bot = await discord.start(DATABASE_URL=address)
        gm, ana = discord.gm, discord.person("ana")
        await gm.slash("campaign start", name="Saltmarsh", ruleset="etherole", sample=True)
        await gm.slash("gm assign", org="Lantern Guild", player=ana)
        await discord.delivered()
        assert "Lantern Guild" in ana.dm.text
        assert "up to date" in (await examine(address))[0]
        assert await bot.stop() == 0
        assert "ERROR" not in bot.log


async def test_many_connections_can_share_two_sessions(database_url):
    async def use(number):
        await keep(database, number, -number)
        assert number in await kept(database)

    async with pooled(database_url, pool_mode="transaction", default_pool_size=2) as address:
        database = await Database.open(address)
        await asyncio.gather(*map(use, range(1, 51)))
        assert len(await kept(database)) == 100
        await database.close()


@either_mode
async def test_locks_hold_and_are_not_waited_on_for_ever(database_url, mode):
    async with pooled(database_url, pool_mode=mode) as address:
        database = await Database.open(address)
        async with messages.claim(database, "a") as one, messages.claim(database, "a") as two:
            assert (one, two) == (True, False)
        for connection in (database.write, database.hold):
            async with connection() as db:
                assert await db.scalar(text("SHOW lock_timeout")) == "10s"
                assert await db.scalar(text("SHOW tcp_keepalives_idle")) == "30"
        await database.close()


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"password": "wrong"}, "authentication failed"),
        ({"username": "stranger"}, "authentication failed"),
        ({"database": "absent"}, "no such database"),
        ({"query": {"colour": "red"}}, "colour"),
        ({"query": {"sslmode": "require"}}, "rejected SSL"),
        ({"query": {"channel_binding": "require"}}, "rejected SSL"),
    ],
)
async def test_a_mistake_is_not_taken_for_an_outage(database_url, mistake, cause):
    async with pooled(database_url) as address:
        assert cause in await refusal(make_url(address).set(**mistake).render_as_string(False))


async def test_a_server_that_is_down_behind_it_may_come_back(database_url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        async with pooled(database_url, server_port=port, client_login_timeout=1) as address:
            with pytest.raises(NotReady):
                await Database.open(f"{address}?connect_timeout=3")


async def test_a_pool_that_is_busy_may_come_free(database_url):
    settings = {"pool_mode": "transaction", "default_pool_size": 1, "query_wait_timeout": 1}
    async with pooled(database_url, **settings) as address:
        database = await Database.open(address)
        async with database.write(lock=5):
            with pytest.raises(NotReady):
                await Database.open(address)
        await database.close()


async def test_channel_binding_admits_only_a_server_that_proves_itself(
    database_url, tmp_path, monkeypatch
):
    certificate = self_signed(tmp_path)
    async with pooled(database_url, certificate=certificate) as address:
        assert "SSL required" in await refusal(f"{address}?sslmode=disable")
        await (await Database.open(f"{address}?sslmode=require")).close()
        bound = f"{address}?sslmode=require&channel_binding=require"
        assert "certificate cannot be verified" in await refusal(bound)
        await (await Database.open(f"{bound}&sslrootcert={certificate}")).close()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await (await Database.open(bound)).close()
