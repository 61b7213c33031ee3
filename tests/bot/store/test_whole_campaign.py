import pytest
from sqlalchemy import select

from bot.store import records, whole_campaign
from bot.store.database import Database
from bot.store.tables import campaigns
from tests.bot.store.converted import fill, tables_in
from tests.bot.store.freeze import RELEASED


async def opened(file, database_url):
    """The database, its campaign's id, and someone with an order in it."""
    old = tables_in(file)
    await fill(database_url, old)
    (game,) = old["campaigns"]
    people = [each["user_id"] for each in old["members"]]
    user = next(each for each in people if f'"by":"{each}"' in game["state"])
    return await Database.open(database_url), game["id"], user


async def texts(db, game_id):
    rows = await whole_campaign.journal_of(db, game_id)
    halves = (half.decode() for row in rows for half in records.halves(row.record))
    return [await db.scalar(select(campaigns.c.state)), *halves]


@pytest.mark.parametrize("file", sorted(RELEASED.iterdir()), ids=lambda file: file.name)
async def test_forgetting_a_person_changes_nothing_else_in_a_released_save(
    file, database_url, monkeypatch
):
    monkeypatch.setattr(whole_campaign, "BATCH", 2)
    database, game_id, user = await opened(file, database_url)
    async with database, database.write() as db:
        stored = await texts(db, game_id)
        expected = [text.replace(f'"by":"{user}"', '"by":"someone"') for text in stored]
        assert str(user) in str(stored[1:])
        assert str(user) not in str(expected)
        changes = whole_campaign.unsigned(await whole_campaign.journal_of(db, game_id), user)
        assert await whole_campaign.unsign(db, game_id, user, changes)
        assert await texts(db, game_id) == expected


async def test_a_row_that_has_changed_since_it_was_read_is_not_written_over(database_url):
    database, game_id, user = await opened(RELEASED / "0002-etherole.sql.gz", database_url)
    async with database, database.write() as db:
        changes = whole_campaign.unsigned(await whole_campaign.journal_of(db, game_id), user)
        await whole_campaign.unsign(db, game_id, user, changes)
        assert not await whole_campaign.unsign(db, game_id, user, {r: r.record for r in changes})
        assert str(user) not in str(await texts(db, game_id))
