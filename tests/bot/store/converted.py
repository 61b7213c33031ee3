"""Released databases on either kind of server, and what converting version 1 must keep."""

import gzip
import sqlite3
from contextlib import asynccontextmanager, closing

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import records


def tables_in(file):
    """The rows of a frozen database, by table."""
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(gzip.decompress(file.read_bytes()).decode())
        old.row_factory = sqlite3.Row
        names = "alembic_version", "campaigns", "members", "journal", "outbox"
        return {name: list(map(dict, old.execute(f"SELECT * FROM {name}"))) for name in names}


@asynccontextmanager
async def raw(database_url):
    """A transaction that upgrades nothing."""
    url = make_url(database_url)
    driver = "aiosqlite" if url.get_backend_name() == "sqlite" else "asyncpg"
    engine = create_async_engine(url.set(drivername=f"{url.get_backend_name()}+{driver}"))
    try:
        async with engine.begin() as db:
            yield db
    finally:
        await engine.dispose()


async def fill(database_url, rows):
    """Makes the tables of the rows' own revision, and puts the rows in them."""

    def write(db):
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "migrations:")
        command.upgrade(config, rows["alembic_version"][0]["version_num"])
        (found := MetaData()).reflect(db)
        for name in ("campaigns", "members", "journal", "outbox"):
            db.execute(found.tables[name].insert(), rows[name])

    async with raw(database_url) as db:
        await db.run_sync(write)


async def everything(database_url):
    def read(db):
        (found := MetaData()).reflect(db)
        return {name: set(db.execute(table.select())) for name, table in found.tables.items()}

    async with raw(database_url) as db:
        return await db.run_sync(read)


def holds(read, written):
    if isinstance(written, dict):
        return all(holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


def check_converted(campaign, rows, state, entries):
    """`state` and `entries` are version 1's JSON, as an export has it."""
    kept = {key: state[key] for key in state.keys() - {"version", "prompts"}}
    assert holds(campaign.model_dump(mode="json"), kept)
    assert list(campaign.prompts) == list(state["prompts"])
    _check_facts(campaign, campaign.prompts.values(), state["prompts"].values())
    assert [row[:4] for row in rows] == [
        (each["revision"], each["kind"], each["turn"], each["title"]) for each in entries
    ]
    before = campaign
    for number in reversed(range(len(rows))):
        record, old = rows[number].record, entries[number]
        _check_facts(campaign, records.facts_in(record, campaign.system), old["facts"])
        before, after = records.reversal_in(record).around(before)
        for world, saved in [(after.world, old), (before.world, entries[max(number - 1, 0)])]:
            expected = campaign.ruleset.world.model_validate(saved["state"]["world"])
            assert world.model_dump_json() == expected.model_dump_json()
        assert before.acts == old["before"]["acts"]
        assert set(before.prompts) <= set(old["before"]["prompts"])
        assert set(before.prompts) >= old["before"]["prompts"].keys() - old["state"]["prompts"]
        if old["kind"] == "resolve":
            assert holds(before.model_dump(mode="json")["orders"], old["before"]["orders"])


def _check_facts(campaign, facts, stored):
    for fact, old in zip(facts, stored, strict=True):
        words = campaign.words(fact)
        assert (list(fact.audience), fact.actor) == (old["audience"], old.get("actor"))
        assert (list(words.lines), list(words.details)) == (old["lines"], old.get("details", []))
        assert list(map(list, fact.dice)) == old.get("dice", [])
        assert (fact.prompt and fact.prompt.id) == (old.get("prompt") or {}).get("id")
