import asyncio
import os
import re
import shutil
import sqlite3
import stat
import sys
from contextlib import asynccontextmanager, closing

import pytest
from alembic import op
from sqlalchemy import create_engine, insert

from bot.base.outage import Unavailable, Unconfirmed
from bot.store import files, schema, tables
from bot.store.database import Database
from engine.base.model import Refusal
from tests.bot.store.rows import keep, kept

pytestmark = pytest.mark.sqlite
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes.")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "orgturn.db"


@pytest.fixture
def lax_umask():
    usual = os.umask(0)
    yield
    os.umask(usual)


@asynccontextmanager
async def opened(path):
    database = await Database.open(f"sqlite:///{path}")
    try:
        yield database
    finally:
        await database.close()


def sql(path, statement):
    """As another process would, which waits for no lock."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


PRIVATE = {"orgturn.db": 0o600, "orgturn.db-wal": 0o600, "orgturn.db-shm": 0o600}


@pytest.mark.parametrize("use", ["read", "write"])
@pytest.mark.parametrize(
    ("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1)]
)
async def test_every_connection_is_durable_and_strict(path, use, pragma, value):
    async with opened(path) as database, getattr(database, use)() as db:
        assert (await db.exec_driver_sql(f"PRAGMA {pragma}")).scalar() == value


async def test_a_write_locks_out_other_processes_before_it_reads(path):
    async with opened(path) as database:
        for _ in range(2):  # the second time, the connection has been through the pool
            async with database.write():
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    sql(path, "BEGIN IMMEDIATE")
        sql(path, "BEGIN IMMEDIATE")


@posix
async def test_only_the_owner_can_read_the_files(path, lax_umask):
    async with opened(path):
        assert modes(path.parent) == PRIVATE
    assert modes(path.parent.parent) == {"data": 0o700}


@posix
async def test_a_database_restored_from_a_backup_is_made_private(path):
    async with opened(path):
        path.chmod(0o644)
    async with opened(path):
        assert modes(path.parent) == PRIVATE


async def test_the_migrations_make_exactly_the_tables(path, tmp_path):
    def statements(file):
        """Alembic's comparison overlooks primary keys and AUTOINCREMENT."""
        found = sql(file, "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'")
        return {
            name: sorted(filter(None, (line.strip() for line in re.split("[,\n]", text or ""))))
            for name, text in found
        }

    async with opened(path):
        pass
    engine = create_engine(f"sqlite:///{tmp_path / 'direct.db'}")
    tables.metadata.create_all(engine)
    engine.dispose()
    assert statements(path) == statements(tmp_path / "direct.db")


async def test_a_failed_migration_leaves_nothing_half_done(path, monkeypatch):
    def fail_at_the_outbox(name, *columns, **options):
        if name == "outbox":
            raise RuntimeError("a bug in a migration")
        return create_table(name, *columns, **options)

    create_table = op.create_table
    with monkeypatch.context() as patch:
        patch.setattr(op, "create_table", fail_at_the_outbox)
        with pytest.raises(RuntimeError):
            await Database.open(f"sqlite:///{path}")

    assert list(modes(path.parent)) == [path.name], "A connection was left open."
    assert sql(path, "SELECT name FROM sqlite_master") == []
    async with opened(path):
        assert sql(path, "SELECT * FROM outbox") == []


@pytest.mark.parametrize("left", ["stopped", "killed", "as a backup"])
async def test_a_database_from_a_newer_version_is_refused_untouched(path, tmp_path, left):
    newer = tmp_path / "newer" / path.name
    async with opened(path):
        sql(path, "UPDATE alembic_version SET version_num = '9999'")
        if left == "killed":
            shutil.copytree(path.parent, newer.parent)
    if left == "stopped":
        shutil.copytree(path.parent, newer.parent)
    elif left == "as a backup":
        files.back_up(path, newer)
    newer.chmod(0o644)

    def contents():
        """Without the shared memory, which is an index that SQLite rebuilds."""
        kept = [file for file in newer.parent.iterdir() if not file.name.endswith("-shm")]
        return {file.name: file.read_bytes() for file in kept}, modes(newer.parent)

    before = contents()
    with pytest.raises(Refusal, match="newer"):
        await Database.open(f"sqlite:///{newer}")
    assert contents() == before


@posix
async def test_an_old_database_is_backed_up_before_it_is_migrated(path, monkeypatch, lax_umask):
    def migrate(db):
        db.exec_driver_sql("DELETE FROM people")
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")

    async with opened(path) as database:
        await keep(database, 1)
    monkeypatch.setattr(schema, "REVISION", "9999")
    monkeypatch.setattr(schema, "migrate", migrate)
    for _ in range(2):
        async with opened(path) as database:
            assert await kept(database) == []

    (backup,) = path.parent.glob("*before-upgrade*")
    assert sql(backup, "SELECT user_id FROM people") == [(1,)]
    assert modes(path.parent)[backup.name] == 0o600


async def test_a_full_database_saves_nothing_until_there_is_room(path):
    async def allow(pages):
        async with database.write() as db:
            await db.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    async with opened(path) as database:
        await allow(1)
        with pytest.raises(Unavailable, match="full") as outage:
            await keep(database, *range(2000))
        assert outage.type is not Unconfirmed
        assert await kept(database) == []
        await allow(10_000)
        await keep(database, *range(2000))


@posix
@pytest.mark.parametrize("deleted", ["orgturn.db", "orgturn.db*"])
async def test_a_deleted_database_takes_no_writes_and_what_it_held_is_rescued(path, deleted):
    async with opened(path) as database:
        await keep(database, 1)
        for file in path.parent.glob(deleted):
            file.unlink()
        for use in (keep(database, 2), kept(database)):
            with pytest.raises(Unavailable, match="no database"):
                await use

        (rescued,) = path.parent.glob("*rescued*")
        rescued.rename(path)
        await keep(database, 3)
        assert await kept(database) == [1, 3]


@posix
async def test_a_write_is_not_confirmed_if_the_file_goes_in_the_middle_of_it(path):
    async with opened(path) as database:
        with pytest.raises(Unconfirmed):
            async with database.write() as db:
                await db.execute(insert(tables.people), {"user_id": 1, "dm_channel_id": 1})
                shutil.rmtree(path.parent)
    (rescued,) = path.parent.glob("*rescued*")
    assert sql(rescued, "SELECT user_id FROM people") == [(1,)]


@posix
async def test_a_deleted_log_loses_no_commit(path, tmp_path):
    async with opened(path) as database:
        await keep(database, 1)
        path.with_name("orgturn.db-wal").unlink()
        await keep(database, 2)
        after_a_kill = shutil.copytree(path.parent, tmp_path / "killed") / path.name
    assert sql(after_a_kill, "SELECT user_id FROM people") == [(1,), (2,)]


@posix
async def test_a_backup_moved_into_place_is_not_mixed_with_what_it_replaced(path, tmp_path):
    async with opened(path) as database:
        await keep(database, 1)
        files.back_up(path, tmp_path / "backup.db")
        await keep(database, 2)
        await kept(database)  # opens a connection for reading
        (tmp_path / "backup.db").replace(path)
        await asyncio.gather(kept(database), keep(database, 3), kept(database))
        assert await kept(database) == [1, 3]
    (rescued,) = path.parent.glob("*rescued*")
    assert sql(rescued, "SELECT user_id FROM people") == [(1,), (2,)]
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


@posix
async def test_reads_go_on_from_a_deleted_database_until_a_write_finds_it_gone(path):
    async with opened(path) as database:
        await keep(database, 1)
        await kept(database)
        path.unlink()
        assert await kept(database) == [1]
        for use in (keep(database, 2), kept(database)):
            with pytest.raises(Unavailable, match="no database"):
                await use


@posix
async def test_a_new_reader_does_not_mix_a_backup_with_what_it_replaced(path, tmp_path):
    async with opened(path) as database:
        await keep(database, 1)
        files.back_up(path, tmp_path / "backup.db")
        await keep(database, 2)
        (tmp_path / "backup.db").replace(path)
        with pytest.raises(Unavailable, match="replaced"):
            await kept(database)
        assert await kept(database) == [1]
    (rescued,) = path.parent.glob("*rescued*")
    assert sql(rescued, "SELECT user_id FROM people") == [(1,), (2,)]


async def test_a_path_may_hold_any_character(tmp_path):
    async with opened(tmp_path / "my #1 é" / "orgturn.db") as database:
        await keep(database, 1)
    assert sql(tmp_path / "my #1 é" / "orgturn.db", "SELECT user_id FROM people") == [(1,)]


async def test_a_file_that_is_no_database_is_refused_and_left_alone(path):
    path.parent.mkdir()
    path.write_text("The GM's notes. " * 100)
    before = path.read_bytes(), modes(path.parent)
    with pytest.raises(Refusal, match="DATABASE_URL"):
        await Database.open(f"sqlite:///{path}")
    assert (path.read_bytes(), modes(path.parent)) == before
