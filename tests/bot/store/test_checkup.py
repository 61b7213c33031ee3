import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import make_url, text

from bot.store import schema
from bot.store.checkup import examine
from bot.store.database import Database, NotReady
from engine.base.model import Refusal


@pytest.fixture
async def file(tmp_path):
    path = tmp_path / "games.db"
    await (await Database.open(f"sqlite:///{path}")).close()
    return path


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


async def test_a_new_database_stays_new(database_url):
    for _ in range(2):
        assert "It is new" in (await examine(database_url))[0]


async def test_no_folder_is_made(tmp_path):
    assert "It is new" in (await examine(f"sqlite:///{tmp_path}/data/orgturn/games.db"))[0]
    assert not contents(tmp_path)


async def test_an_old_database_is_not_upgraded(file, monkeypatch):
    before = contents(file.parent)
    monkeypatch.setattr(schema, "REVISION", "9999")
    assert "will upgrade it" in (await examine(f"sqlite:///{file}"))[0]
    assert contents(file.parent) == before


@pytest.mark.parametrize(
    ("start", "cause"),
    [(0, "not a database"), (100, "restore a backup"), (8192, "restore a backup")],
)
async def test_a_damaged_file_is_named_and_left_alone(file, start, cause):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\xff" * 2000)
    before = contents(file.parent)
    with pytest.raises(Refusal, match=f"games.db.*{cause}"):
        await examine(f"sqlite:///{file}")
    assert contents(file.parent) == before


async def test_a_file_where_a_folder_should_be_is_named(file):
    with pytest.raises(Refusal, match=r"games\.db is a file"):
        await examine(f"sqlite:///{file}/orgturn.db")


async def test_a_file_of_another_user_is_named(file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != file)  # root can write anywhere
    with pytest.raises(Refusal, match=r"cannot write to .*games\.db"):
        await examine(f"sqlite:///{file}")


async def test_a_locked_file_may_be_ready_later(file, monkeypatch):
    monkeypatch.setattr("bot.store.sqlite.LOCK_WAIT", 0)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotReady, match="close any program"):
            await Database.open(f"sqlite:///{file}")


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("setting", "cause"),
    [("default_transaction_read_only = on", "read-only"), ("search_path = ''", "cannot create")],
)
async def test_a_server_that_would_keep_nothing_is_refused(database_url, setting, cause):
    database = await Database.open(database_url)
    async with database.write() as db:
        await db.execute(text(f"ALTER DATABASE {make_url(database_url).database} SET {setting}"))
    await database.close()
    with pytest.raises(Refusal, match=cause):
        await examine(database_url)
