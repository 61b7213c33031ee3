"""The campaign turn by turn, for charts and tables of its ratings."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import journal
from engine.play.campaign import Campaign


async def saves(db: AsyncConnection, game_id: str, most: int = 0) -> list[str]:
    """The campaign as each turn began to resolve, oldest first, and last as it is now.

    They are left as JSON, which is slow to read. With `most`, only so many of the latest turns.
    """
    ours = journal.c.campaign_id == game_id
    entries = await db.execute(
        select(journal.c.revision, journal.c.kind, journal.c.turn)
        .where(ours)
        .order_by(journal.c.revision)
    )
    openings: dict[int, int] = {}
    latest = None
    for revision, kind, turn in entries:
        if kind == "resolve" and latest is not None:
            openings.setdefault(turn, latest)
        latest = revision
    if latest is None:
        return []
    now = await db.scalar(select(journal.c.state).where(ours, journal.c.revision == latest))
    assert now is not None
    openings[Campaign.model_validate_json(now).world.turn] = latest
    wanted = journal.c.revision.in_(list(openings.values())[-most:])
    states = select(journal.c.state).where(ours, wanted).order_by(journal.c.revision)
    return list(await db.scalars(states))
