"""The right to send a campaign's messages, which one process holds at a time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import delete, select
from sqlalchemy.dialects.postgresql import insert

from bot.store.database import Database
from bot.store.tables import deliveries


@asynccontextmanager
async def claim(database: Database, game_id: str) -> AsyncIterator[bool]:
    """Yields whether we got the right, without waiting. A process that dies loses it."""
    if not database.shared:
        yield True
        return
    row = deliveries.c.campaign_id == game_id
    async with database.hold() as db:
        await db.execute(insert(deliveries).values(campaign_id=game_id).on_conflict_do_nothing())
        await db.commit()
        if not await db.scalar(select(deliveries).where(row).with_for_update(skip_locked=True)):
            yield False
            return
        yield True
        await db.execute(delete(deliveries).where(row))
        await db.commit()
