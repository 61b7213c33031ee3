"""Looks across all campaigns: for alarms that are due, and servers that removed the bot."""

from sqlalchemy import ColumnElement, func, or_, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base.shards import Shards
from bot.store.tables import campaigns


async def due(db: AsyncConnection, shards: Shards, now: int, *, or_late_by: int) -> list[str]:
    """The campaigns with an alarm due: on these shards, or on any if it is `or_late_by` late."""
    at = campaigns.c.wake_at
    ours = or_(_on(shards), at <= now - or_late_by)
    return list(await db.scalars(select(campaigns.c.id).where(at <= now, ours).order_by(at)))


async def next_alarm(db: AsyncConnection, after: int) -> int | None:
    at = campaigns.c.wake_at
    soonest: int | None = await db.scalar(select(func.min(at)).where(at > after))
    return soonest


async def servers(db: AsyncConnection, shards: Shards, only: int | None) -> dict[int, int | None]:
    """The servers with campaigns on these shards, and when each removed the bot, if it has."""
    query = select(campaigns.c.guild_id, func.max(campaigns.c.removed_at)).where(_on(shards))
    if only:
        query = query.where(campaigns.c.guild_id == only)
    return {row[0]: row[1] for row in await db.execute(query.group_by(campaigns.c.guild_id))}


async def games_in(db: AsyncConnection, guild_id: int) -> list[str]:
    return list(await db.scalars(select(campaigns.c.id).where(campaigns.c.guild_id == guild_id)))


async def mark_removed(db: AsyncConnection, game_id: str, at: int | None) -> None:
    await db.execute(update(campaigns).where(campaigns.c.id == game_id).values(removed_at=at))


def _on(shards: Shards) -> ColumnElement[bool]:
    """The campaigns whose servers are on these shards, by Discord's formula."""
    if not shards.ids or not shards.count:
        return true()
    return (campaigns.c.guild_id // 2**22 % shards.count).in_(shards.ids)
