from contextlib import asynccontextmanager
from itertools import count

import pytest

from engine.rulesets import RULESETS
from tests.databases import POSTGRES_URL, empty_postgres
from tests.example import smugglers


def pytest_runtest_setup(item):
    if item.get_closest_marker("sqlite" if POSTGRES_URL else "postgres"):
        pytest.skip("It is for the other database. TEST_POSTGRES_URL chooses.")


@pytest.fixture(params=[*RULESETS.values(), smugglers.RULESET], ids=lambda each: each.name)
def ruleset(request, monkeypatch):
    """Each ruleset, and then the manual's example, which is listed for the length of one test."""
    monkeypatch.setitem(RULESETS, request.param.name, request.param)
    return request.param


@pytest.fixture
async def database_url(tmp_path):
    """An empty database: on the PostgreSQL server at TEST_POSTGRES_URL if set, or else SQLite."""
    if not POSTGRES_URL:
        yield f"sqlite:///{tmp_path / 'orgturn.db'}"
        return
    async with empty_postgres() as url:
        yield url


@pytest.fixture
def seed_dice(monkeypatch):
    """Sets the seed of the campaigns started from now on. Until then, they are numbered."""
    numbers = count()
    monkeypatch.setattr("bot.model.game.new_seed", lambda: f"{next(numbers):064x}")
    return lambda seed: monkeypatch.setattr("bot.model.game.new_seed", lambda: seed)


@pytest.fixture
async def server(database_url, seed_dice):
    """The bot on a simulated Discord. `tests/harness/__init__.py` shows how to use it."""
    # Imported here so that the engine's tests run without loading Discord.
    from bot.app.client import PERMISSIONS, Bot
    from bot.store.database import Database
    from tests.harness import serve

    @asynccontextmanager
    async def launch():
        database = await Database.open(database_url)
        try:
            yield Bot(database), database
        finally:
            await database.close()

    async with serve(launch, PERMISSIONS) as server:
        yield server
