"""The journal: every resolve and act, with its orders, its facts and the campaign after it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import Chapter, Entry, Game
from bot.model.schedule import Schedule
from bot.store.tables import journal, outbox
from engine.api.facts import Fact, Seat, seen_by
from engine.play.campaign import FACTS, Campaign, event_kinds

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
            "facts": FACTS.dump_json(tuple(entry.facts), exclude_defaults=True).decode(),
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


async def last_resolved(db: AsyncConnection, game: Game) -> int:
    """The turn of the latest resolve, or 0."""
    resolves = journal.c.campaign_id == game.id, journal.c.kind == "resolve"
    latest = select(journal.c.turn).where(*resolves).order_by(journal.c.revision.desc())
    return await db.scalar(latest.limit(1)) or 0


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
            FACTS.validate_json(row.facts, context=event_kinds(json.loads(row.state)["system"])),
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
    db: AsyncConnection, game: Game, seat: Seat, first: int, last: int
) -> list[Chapter]:
    """The turns in a range of which the seat knows anything, oldest first."""
    return list(as_chapters(game.campaign, await told(db, game.id, first, last), seat))


async def told(db: AsyncConnection, game_id: str, first: int, last: int) -> list[Told]:
    rows = await db.execute(
        select(journal.c.turn, journal.c.title, journal.c.facts)
        .where(journal.c.campaign_id == game_id, journal.c.turn.between(first, last))
        .order_by(journal.c.revision)
    )
    return [(turn, title, facts) for turn, title, facts in rows]


def as_chapters(campaign: Campaign, entries: Iterable[Told], seat: Seat) -> Iterator[Chapter]:
    """One turn is read at a time, so a long history need not be in memory at once."""
    kinds = event_kinds(campaign.system)
    for (turn, title), group in groupby(entries, lambda entry: entry[:2]):
        read = (FACTS.validate_json(stored, context=kinds) for *_, stored in group)
        if facts := seen_by(seat, chain.from_iterable(read)):
            yield Chapter(turn, title, facts)


async def facts_since(db: AsyncConnection, game: Game, revision: int) -> list[Fact]:
    """The facts of this revision's entry and of all later ones."""
    later = journal.c.campaign_id == game.id, journal.c.revision >= revision
    stored = await db.scalars(select(journal.c.facts).where(*later).order_by(journal.c.revision))
    kinds = event_kinds(game.campaign.system)
    return [fact for each in stored for fact in FACTS.validate_json(each, context=kinds)]


@dataclass(frozen=True)
class Past:
    """The campaign as it is now, then as each earlier turn began to resolve, newest first.

    Reading it is slow, so it is left to whoever iterates. It can be sent to another process.
    """

    saves: Sequence[str]

    def __iter__(self) -> Iterator[Campaign]:
        return map(Campaign.model_validate_json, reversed(self.saves))


async def turn_by_turn(db: AsyncConnection, game: Game, most: int = 0) -> Past:
    """With `most`, only so many of the latest turns."""
    ours = journal.c.campaign_id == game.id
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
        return Past([])
    now = await db.scalar(select(journal.c.state).where(ours, journal.c.revision == latest))
    assert now is not None
    openings[Campaign.model_validate_json(now).world.turn] = latest
    wanted = journal.c.revision.in_(list(openings.values())[-most:])
    states = select(journal.c.state).where(ours, wanted).order_by(journal.c.revision)
    return Past(list(await db.scalars(states)))
