"""A campaign's records taken whole: to export them, restore them, or take a person out."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Table, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import messages
from bot.store.tables import campaigns, journal, members, outbox
from engine.play.campaign import SOMEONE


async def journal_of(db: AsyncConnection, game_id: str) -> list[dict[str, Any]]:
    rows = select(journal).where(journal.c.campaign_id == game_id).order_by(journal.c.revision)
    return [dict(row) for row in (await db.execute(rows)).mappings()]


async def restore(db: AsyncConnection, game_id: str, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        await db.execute(insert(journal), [row | {"campaign_id": game_id} for row in rows])


async def erase(db: AsyncConnection, game_id: str) -> None:
    """The journal, and the messages that are still queued."""
    for table in journal, outbox:
        await db.execute(delete(table).where(table.c.campaign_id == game_id))


async def ever_of(db: AsyncConnection, user: int) -> list[str]:
    """Every campaign that may hold a person's id."""
    return list(await db.scalars(select(members.c.campaign_id).where(members.c.user_id == user)))


async def unsign(db: AsyncConnection, game_id: str, user: int) -> None:
    """Their orders stand, filed by nobody in particular."""

    def unsigned(table: Table, *columns: str) -> dict[str, Any]:
        # People's text cannot match, because JSON escapes its quotes.
        signed, anonymous = f'"by":"{user}"', f'"by":"{SOMEONE}"'
        return {name: func.replace(table.c[name], signed, anonymous) for name in columns}

    now = update(campaigns).where(campaigns.c.id == game_id)
    await db.execute(now.values(unsigned(campaigns, "state")))
    past = update(journal).where(journal.c.campaign_id == game_id)
    await db.execute(past.values(unsigned(journal, "orders", "state")))
    await db.execute(
        delete(members).where(members.c.campaign_id == game_id, members.c.user_id == user)
    )


async def unaddress(db: AsyncConnection, user: int) -> None:
    """Drops the messages to a person and their DM, and their name from messages to others."""
    await db.execute(delete(outbox).where(outbox.c.user_id == user))
    text, mention = outbox.c.components, f"<@{user}>"
    named = update(outbox).where(text.contains(mention))
    await db.execute(named.values(components=func.replace(text, mention, SOMEONE)))
    await messages.forget_dm_channel(db, user)
