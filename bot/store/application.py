"""Which Discord application the campaigns belong to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, func, insert, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.tables import application, campaigns, people

_OWNER_LOCK = 1  # no Discord id is this small
_DMS_TO_TRY = 10


@dataclass(frozen=True)
class Owner:
    """The application's id. An older database has none, so its servers and DMs are given."""

    id: int | None = None
    servers: dict[int, int | None] = field(default_factory=dict)
    """The time at which each removed the bot, if it has."""
    dm_channels: Sequence[int] = ()


def owner(db: Connection) -> Owner:
    """Reads any version of the tables, as `orgturn check` upgrades none."""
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
    """Records this application as the owner unless there is one, and returns the owner."""
    async with database.write(lock=_OWNER_LOCK) as db:
        if known := await stored(db):
            return known
        await db.execute(insert(application), {"id": application_id})
    return application_id


async def replace(database: Database, application_id: int) -> None:
    """Changes the owner. A DM channel belongs to one bot, so the new one must open its own."""
    async with database.write(lock=_OWNER_LOCK) as db:
        await db.execute(delete(application))
        await db.execute(insert(application), {"id": application_id})
        await db.execute(delete(people))
