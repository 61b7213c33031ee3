"""A campaign's records taken whole: to export them, restore them, or take a person out."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import messages, order_authors
from bot.store.tables import campaigns, journal, members, outbox
from engine.play.campaign import SOMEONE


async def journal_of(db: AsyncConnection, game_id: str) -> list[dict[str, Any]]:
    rows = select(journal).where(journal.c.campaign_id == game_id).order_by(journal.c.revision)
    return [dict(row) for row in (await db.execute(rows)).mappings()]


async def restore(db: AsyncConnection, game_id: str, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        await db.execute(insert(journal), [row | {"campaign_id": game_id} for row in rows])


async def erase(db: AsyncConnection, game_id: str) -> None:
    """Deletes the journal, and the messages that are still queued."""
    for table in journal, outbox:
        await db.execute(delete(table).where(table.c.campaign_id == game_id))


async def ever_of(db: AsyncConnection, user: int) -> list[str]:
    """Every campaign that may hold a person's id."""
    return list(await db.scalars(select(members.c.campaign_id).where(members.c.user_id == user)))


async def unsign(db: AsyncConnection, game_id: str, user: int) -> None:
    """Takes a person's id out of a campaign. Their orders stand, as filed by `SOMEONE`."""
    for column, of_game, key in (
        (campaigns.c.state, campaigns.c.id == game_id, campaigns.c.id),
        (journal.c.state, journal.c.campaign_id == game_id, journal.c.revision),
        (journal.c.orders, journal.c.campaign_id == game_id, journal.c.revision),
    ):
        rows = await db.execute(select(key, column).where(of_game, column.contains(str(user))))
        for row, stored in rows:
            text = to_json(order_authors.unsigned(stored, only=user)).decode()
            await db.execute(update(key.table).where(of_game, key == row).values({column: text}))
    await db.execute(
        delete(members).where(members.c.campaign_id == game_id, members.c.user_id == user)
    )


async def unaddress(db: AsyncConnection, user: int, mention: str) -> None:
    """Drops a person's messages and DM channel, and their `mention` from messages to others."""
    await db.execute(delete(outbox).where(outbox.c.user_id == user))
    text = outbox.c.components
    named = update(outbox).where(text.contains(mention))
    await db.execute(named.values(components=func.replace(text, mention, SOMEONE)))
    await messages.forget_dm_channel(db, user)
