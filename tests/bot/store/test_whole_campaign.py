import gzip
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert, select

from bot.store import whole_campaign
from bot.store.database import Database
from bot.store.tables import campaigns, journal
from tests.bot.store.freeze import RELEASED


@pytest.mark.parametrize("file", sorted(RELEASED.iterdir()), ids=lambda file: file.name)
async def test_forgetting_a_person_changes_nothing_else_in_a_released_save(file, database_url):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(gzip.decompress(file.read_bytes()).decode())
        old.row_factory = sqlite3.Row
        (game,) = map(dict, old.execute("SELECT * FROM campaigns"))
        entries = list(map(dict, old.execute("SELECT * FROM journal ORDER BY revision")))
        people = [user for (user,) in old.execute("SELECT user_id FROM members")]
    user = next(each for each in people if f'"by":"{each}"' in game["state"])
    expected = [
        [text.replace(f'"by":"{user}"', '"by":"someone"') for text in row]
        for row in [[game["state"]], *([each["orders"], each["state"]] for each in entries)]
    ]
    assert str(user) not in str(expected)

    database = await Database.open(database_url)
    try:
        async with database.write() as db:
            await db.execute(insert(campaigns), game)
            await whole_campaign.restore(db, game["id"], entries)
            await whole_campaign.unsign(db, game["id"], user)
            now = await db.execute(select(campaigns.c.state))
            past = select(journal.c.orders, journal.c.state).order_by(journal.c.revision)
            assert [list(row) for row in (*now, *await db.execute(past))] == expected
    finally:
        await database.close()
