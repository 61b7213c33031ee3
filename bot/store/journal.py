"""The journal: every resolve and act, with its orders, its facts and the campaign after it."""

import json
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pydantic import TypeAdapter
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import Chapter, Entry, Game
from bot.model.schedule import Schedule
from bot.store.tables import journal, outbox
from engine.api.facts import Fact, Seat, seen_by
from engine.play.campaign import Campaign

_FACTS = TypeAdapter(list[Fact])
_APPEND = insert(journal)

Told = tuple[int, str, str]
"""An entry's turn, title and facts. The facts are left as JSON, which is slow to read."""


async def append(db: AsyncConnection, game: Game, schedule: Schedule | None = None) -> None:
    """`schedule` is the clock as it stood before the game's new entries."""
    rows = [
        {
            "campaign_id": game.id,
            "revision": entry.revision,
            "kind": entry.kind,
            "turn": entry.before.world.turn,
            "title": entry.before.phase.turn,
            "once": entry.once,
            # Only entries change the world, so the one before holds the rest.
            "orders": entry.before.model_dump_json(exclude={"world"}),
            "facts": _FACTS.dump_json(list(entry.facts), exclude_defaults=True).decode(),
            "state": entry.after.model_dump_json(),
            "schedule": schedule.model_dump_json() if schedule else None,
            "same_seed": entry.same_seed,
        }
        for entry in game.entries
    ]
    if rows:
        await db.execute(_APPEND, rows)


async def note_new_seed(db: AsyncConnection, game_id: str) -> None:
    """None of the entries so far can be rolled the same way again."""
    ours = journal.c.campaign_id == game_id
    await db.execute(update(journal).where(ours).values(same_seed=False))


async def has_used(db: AsyncConnection, game_id: str, once: str) -> bool:
    used = select(journal.c.revision).where(
        journal.c.campaign_id == game_id, journal.c.once == once
    )
    return await db.scalar(used) is not None


async def undoable(db: AsyncConnection, game_id: str) -> list[Entry]:
    """The last resolve and the acts since, oldest first. The start cannot be undone."""
    ours, revision = journal.c.campaign_id == game_id, journal.c.revision
    # Each entry is rebuilt from the row before it, so one more row is read: the base.
    base = await db.scalar(select(func.min(revision)).where(ours))
    last_resolve = select(func.max(revision)).where(ours, journal.c.kind == "resolve")
    if resolved := await db.scalar(last_resolve):
        base = await db.scalar(select(func.max(revision)).where(ours, revision < resolved))
    rows = await db.execute(
        select(journal).where(ours, revision >= (base or resolved or 0)).order_by(revision)
    )
    return [
        Entry(
            row.revision,
            row.kind,
            Campaign.model_validate(json.loads(previous.state) | json.loads(row.orders)),
            Campaign.model_validate_json(row.state),
            _FACTS.validate_json(row.facts),
            row.once,
            Schedule.model_validate_json(row.schedule) if row.schedule else None,
            row.same_seed,
        )
        for previous, row in pairwise(rows)
    ]


async def remove(db: AsyncConnection, game_id: str, entries: Sequence[Entry]) -> None:
    """Removes entries and their unsent reports. Corrections and notices stay queued."""
    revisions = [entry.revision for entry in entries]
    undone = delete(journal).where(journal.c.campaign_id == game_id)
    await db.execute(undone.where(journal.c.revision.in_(revisions)))
    reports = delete(outbox).where(outbox.c.journaled, outbox.c.campaign_id == game_id)
    await db.execute(reports.where(outbox.c.revision.in_(revisions)))


async def chapters(
    db: AsyncConnection, game_id: str, seat: Seat, first: int, last: int
) -> list[Chapter]:
    """The turns in a range of which the seat knows anything, oldest first."""
    return as_chapters(await told(db, game_id, first, last), seat)


async def told(db: AsyncConnection, game_id: str, first: int, last: int) -> list[Told]:
    rows = await db.execute(
        select(journal.c.turn, journal.c.title, journal.c.facts)
        .where(journal.c.campaign_id == game_id, journal.c.turn.between(first, last))
        .order_by(journal.c.revision)
    )
    return [(turn, title, facts) for turn, title, facts in rows]


def as_chapters(entries: Iterable[Told], seat: Seat) -> list[Chapter]:
    found: dict[int, Chapter] = {}
    for turn, title, stored in entries:
        if facts := seen_by(seat, _FACTS.validate_json(stored)):
            found.setdefault(turn, Chapter(turn, title, [])).facts.extend(facts)
    return list(found.values())


async def turn_by_turn(db: AsyncConnection, game_id: str, most: int = 0) -> list[str]:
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
