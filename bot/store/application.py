"""Which Discord application the campaigns belong to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, func, insert, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.tables import application, campaigns, people

_LOCK = 1  # no Discord id is this small
_DMS_TO_TRY = 10


@dataclass(frozen=True)
class Owner:
    """Its id or, in a database from before ids were stored, the traces that it left."""

    id: int | None = None
    servers: dict[int, int | None] = field(default_factory=dict)
    """Each with when it removed the bot, if it has."""
    dm_channels: Sequence[int] = ()


def owner(db: Connection) -> Owner:
    """It reads any version of the tables, as `orgturn check` upgrades none."""
    if inspect(db).has_table(application.name) and (known := db.scalar(select(application))):
        return Owner(known)
    guild, dm = campaigns.c.guild_id, people.c.dm_channel_id
    servers = db.execute(select(guild, func.max(campaigns.c.removed_at)).group_by(guild))
    newest = select(dm).order_by(dm.desc()).limit(_DMS_TO_TRY)
    return Owner(None, {row[0]: row[1] for row in servers}, db.scalars(newest).all())


async def stored(db: AsyncConnection) -> int | None:
    known: int | None = await db.scalar(select(application))
    return known


async def claim(database: Database, application_id: int) -> int:
    """Returns the owner: of processes that start at once, the first to get here."""
    async with database.write(lock=_LOCK) as db:
        if known := await stored(db):
            return known
        await db.execute(insert(application), {"id": application_id})
    return application_id


async def replace(database: Database, application_id: int) -> None:
    """A DM channel is between a person and one bot, so the new bot must open its own."""
    async with database.write(lock=_LOCK) as db:
        await db.execute(delete(application))
        await db.execute(insert(application), {"id": application_id})
        await db.execute(delete(people))
