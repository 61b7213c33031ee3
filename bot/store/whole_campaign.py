"""A campaign's records taken whole: to export them, restore them, or take a person out."""

from collections.abc import Iterable, Sequence

from pydantic_core import to_json
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base.threads import in_thread
from bot.store import messages, order_authors, records
from bot.store.records import Row
from bot.store.tables import campaigns, journal, letters, members, outbox
from engine.play.filed import SOMEONE

BATCH = 500
"""How many rows are read or written before the event loop gets a turn."""


async def journal_of(db: AsyncConnection, game_id: str) -> list[Row]:
    """The caller checks that the campaign's revision has not moved meanwhile."""
    columns = select(*(journal.c[key] for key in Row._fields)).order_by(journal.c.revision)
    ours, rows = columns.where(journal.c.campaign_id == game_id).limit(BATCH), list[Row]()
    while True:
        later = journal.c.revision > (rows[-1].revision if rows else 0)
        rows += (batch := [Row(*row) for row in await db.execute(ours.where(later))])
        if len(batch) < BATCH:
            return rows


async def restore(db: AsyncConnection, game_id: str, rows: Sequence[Row]) -> None:
    """A restored campaign has new dice."""
    shared = {"campaign_id": game_id, "same_seed": False}
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        await db.execute(insert(journal), [row._asdict() | shared for row in batch])


async def erase(db: AsyncConnection, game_id: str) -> None:
    """Deletes the journal, the letters, and the messages that are still queued."""
    for table in journal, letters, outbox:
        await db.execute(delete(table).where(table.c.campaign_id == game_id))


async def ever_of(db: AsyncConnection, user: int) -> list[str]:
    """Every campaign that may hold a person's id."""
    return list(await db.scalars(select(members.c.campaign_id).where(members.c.user_id == user)))


def unsigned(rows: Iterable[Row], user: int) -> dict[Row, bytes]:
    """The rows that hold a person's id, each with its record as it would be without. It is slow."""
    changes = {}
    for row in rows:
        if str(user).encode() in (reversal := records.halves(row.record)[1]):
            entry = records.as_json(row.record) | order_authors.unsigned(reversal, only=user)
            changes[row] = records.packed(entry)
    return changes


async def unsign(db: AsyncConnection, game_id: str, user: int, changes: dict[Row, bytes]) -> bool:
    """Takes a person's id out of a campaign. Their orders stand, as filed by `SOMEONE`.

    Returns False, and must be tried again, if a row has changed since it was `unsigned`.
    """
    ours = update(journal).where(journal.c.campaign_id == game_id)
    for row, record in changes.items():
        unchanged = journal.c.revision == row.revision, journal.c.record == row.record
        if not (await db.execute(ours.where(*unchanged).values(record=record))).rowcount:
            return False
    it, state = campaigns.c.id == game_id, campaigns.c.state
    if stored := await db.scalar(select(state).where(it, state.contains(str(user)))):
        text = await in_thread(lambda: to_json(order_authors.unsigned(stored, only=user)).decode())
        await db.execute(update(campaigns).where(it).values(state=text))
    await db.execute(
        delete(members).where(members.c.campaign_id == game_id, members.c.user_id == user)
    )
    return True


async def unaddress(db: AsyncConnection, user: int, mention: str) -> None:
    """Drops a person's messages and DM channel, and their `mention` from messages to others."""
    await db.execute(delete(outbox).where(outbox.c.user_id == user))
    text = outbox.c.components
    named = update(outbox).where(text.contains(mention))
    await db.execute(named.values(components=func.replace(text, mention, SOMEONE)))
    await messages.forget_dm_channel(db, user)
