"""What holds on either database, and what only PostgreSQL needs."""

import asyncio
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, insert, select
from sqlalchemy.exc import IntegrityError

from bot.base.outage import Unavailable, Unconfirmed
from bot.store import schema, tables
from bot.store.database import Database
from engine.base.model import Refusal
from tests.bot.store.rows import keep, kept

OPEN = """
import asyncio, sys
from bot.store.database import Database

async def main():
    print(flush=True)
    sys.stdin.read()
    await (await Database.open(sys.argv[1])).close()
    print("alembic" in sys.modules)

asyncio.run(main())
"""


def migrations_among(processes, database_url):
    """Opens the database in so many processes at once. Returns how many loaded Alembic."""
    command, root = [sys.executable, "-c", OPEN, database_url], Path(__file__).parents[3]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    started = [subprocess.Popen(command, cwd=root, text=True, **pipes) for _ in range(processes)]
    for process in started:
        process.stdout.readline()
    for process in started:
        process.stdin.close()
    assert [process.wait(60) for process in started] == [0] * processes
    return sum(process.stdout.read() == "True\n" for process in started)


@pytest.fixture
async def database(database_url):
    database = await Database.open(database_url)
    yield database
    await database.close()


async def test_the_migrations_make_the_tables_and_end_at_our_revision(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    async with database.read() as db:
        assert await db.run_sync(differences) == []
        assert await db.run_sync(schema.revision_of) == schema.REVISION


def test_an_ordinary_start_does_not_load_alembic(database, database_url):
    assert migrations_among(1, database_url) == 0


@pytest.mark.postgres
def test_of_processes_that_start_at_once_one_migrates(database_url):
    assert migrations_among(3, database_url) == 1


async def test_a_database_from_a_newer_version_is_refused(database, database_url):
    async with database.write() as db:
        await db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer"):
        await Database.open(database_url)


async def test_an_orphan_row_is_refused(database):
    with pytest.raises(IntegrityError):
        async with database.write() as db:
            await db.execute(insert(tables.members), {"campaign_id": "gone", "user_id": 1})


async def test_writes_with_one_lock_take_turns(database):
    async def add_the_next():
        async with database.write(lock=2**60) as db:
            number = await db.scalar(select(func.count()).select_from(tables.people))
            await db.execute(insert(tables.people), {"user_id": number, "dm_channel_id": 1})

    await asyncio.gather(*(add_the_next() for _ in range(10)))
    assert await kept(database) == list(range(10))


async def test_a_cancelled_write_saves_nothing_and_holds_up_no_other(database):
    async def interrupted():
        async with database.write(lock=1) as db:
            await db.execute(insert(tables.people), {"user_id": 1, "dm_channel_id": 1})
            asyncio.current_task().cancel()
            await db.execute(select(tables.people))

    await asyncio.wait([asyncio.create_task(interrupted())])
    await keep(database, 2)
    assert await kept(database) == [2]


@pytest.mark.postgres
@pytest.mark.parametrize(("moment", "failure"), [("query", Unavailable), ("commit", Unconfirmed)])
async def test_only_a_connection_lost_at_the_commit_leaves_doubt(database, moment, failure):
    with pytest.raises(Unavailable) as outage:
        async with database.write() as db, database.read() as other:
            ours = await db.scalar(select(func.pg_backend_pid()))
            await other.execute(select(func.pg_terminate_backend(ours, 10_000)))
            if moment == "query":
                await db.execute(select(tables.people))
    assert outage.type is failure
    await keep(database, 1)


@pytest.mark.postgres
@pytest.mark.parametrize("rest", ["", "?sslmode=maybe", "?password=hush"])
async def test_a_server_that_cannot_be_reached_is_named_without_its_password(rest):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Refusal, match=r"games on 127\.0\.0\.1") as refusal:
            await Database.open(
                f"postgresql://gm:hush@127.0.0.1:{deaf.getsockname()[1]}/games{rest}"
            )
    assert "hush" not in str(refusal.value)


async def test_postgresql_without_its_driver_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(Refusal, match="`postgres` extra"):
        await Database.open("postgresql:///games")
