"""The journal: every resolve and act, with its facts and what it takes to undo it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base.threads import in_thread
from bot.model.game import Chapter, Entry, Game
from bot.model.schedule import Schedule
from bot.store import direct, records
from bot.store.tables import campaigns, journal, outbox
from engine.api.facts import GM, Fact, Seat, seen_by
from engine.base.model import Refusal
from engine.base.patches import Edit
from engine.play.campaign import Campaign
from engine.play.reversal import rewound

_APPEND = insert(journal)

Told = tuple[int, str, bytes]
"""An entry's turn, title and record. The record is left packed, as it is slow to read."""


async def append(db: AsyncConnection, game: Game, schedule: Schedule | None = None) -> None:
    """`schedule` is the clock as it stood before the game's new entries."""
    if game.entries:
        await direct.write(db, _APPEND, await game.compute(_rows, game, schedule))


def _rows(game: Game, schedule: Schedule | None) -> list[dict[str, Any]]:
    return [
        records.row_of(entry)._asdict()
        | {
            "campaign_id": game.id,
            "once": entry.once,
            "schedule": schedule.model_dump_json() if schedule else None,
            "same_seed": entry.same_seed,
        }
        for entry in game.entries
    ]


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
    resolves = journal.c.campaign_id == game_id, journal.c.kind == "resolve"
    first = await db.scalar(select(func.max(journal.c.revision)).where(*resolves)) or 0
    wanted = journal.c.revision >= first, journal.c.kind != "start"
    save, rows = await _back_from_now(db, game_id, *wanted)
    return await in_thread(lambda: _entries(save, rows))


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
    read = as_chapters(game.campaign, await told(db, game, seat, first, last), seat)
    return await game.compute(lambda: list(read))


async def told(db: AsyncConnection, game: Game, seat: Seat, first: int, last: int) -> list[Told]:
    """Only the GM reads ahead of reports that are held."""
    held = game.seating.held
    reported = [journal.c.revision < held.revision] if held and seat != GM else []
    rows = await db.execute(
        select(journal.c.turn, journal.c.title, journal.c.record)
        .where(journal.c.campaign_id == game.id, journal.c.turn.between(first, last), *reported)
        .order_by(journal.c.revision)
    )
    return [(turn, title, record) for turn, title, record in rows]


def as_chapters(campaign: Campaign, entries: Iterable[Told], seat: Seat) -> Iterator[Chapter]:
    """One turn is read at a time, so a long history need not be in memory at once."""
    for (turn, title), group in groupby(entries, lambda entry: entry[:2]):
        read = (records.facts_in(record, campaign.system) for *_, record in group)
        if facts := seen_by(seat, chain.from_iterable(read)):
            yield Chapter(turn, title, facts)


async def facts_since(db: AsyncConnection, game: Game, revision: int) -> list[Fact]:
    """The facts of this revision's entry and of all later ones."""
    later = journal.c.campaign_id == game.id, journal.c.revision >= revision
    stored = await db.scalars(select(journal.c.record).where(*later).order_by(journal.c.revision))
    read = (records.facts_in(each, game.campaign.system) for each in stored.all())
    return await game.compute(lambda: list(chain.from_iterable(read)))


@dataclass(frozen=True)
class Past:
    """The campaign as it is now, then as each earlier turn began to resolve, newest first.

    The earlier ones have no orders or prompts. Reading it is slow, so it is left to whoever
    iterates. It can be sent to another process.
    """

    save: str
    entries: Sequence[tuple[str, int, bytes]]
    """The kind, turn and record of each, newest first."""

    def __iter__(self) -> Iterator[Campaign]:
        yield (now := records.campaign_in(self.save))
        resolves = (
            (turn, n) for n, (kind, turn, _) in enumerate(self.entries) if kind == "resolve"
        )
        openings = {n for turn, n in dict(resolves).items() if turn != now.world.turn}
        world, patch = now.world, list[Edit]()
        for number, (*_, record) in enumerate(self.entries):
            patch += records.patch_in(record)
            if number in openings:
                world, patch = rewound(world, patch), []
                yield now.but(world=world, orders={}, prompts={})


async def turn_by_turn(db: AsyncConnection, game: Game, most: int = 0) -> Past:
    """With `most`, only so many of the latest turns."""
    recent = journal.c.turn > (game.campaign.world.turn - most if most else 0)
    first = select(func.min(journal.c.revision)).where(journal.c.campaign_id == game.id, recent)
    since = await db.scalar(first) or game.revision + 1
    save, rows = await _back_from_now(db, game.id, journal.c.revision >= since)
    return Past(save, [(row.kind, row.turn, row.record) for row in rows])


async def _back_from_now(
    db: AsyncConnection, game_id: str, *wanted: ColumnElement[bool]
) -> tuple[str, Sequence[Row[Any]]]:
    """The stored campaign and its latest entries, newest first, with no change between the two."""
    it, ours = campaigns.c.id == game_id, journal.c.campaign_id == game_id
    entries = select(journal).where(ours, *wanted).order_by(journal.c.revision.desc())
    while now := (await db.execute(select(campaigns).where(it))).first():
        rows = (await db.execute(entries)).all()
        if await db.scalar(select(campaigns.c.revision).where(it)) == now.revision:
            return now.state, rows
    raise Refusal("That campaign has been deleted.")


def _entries(save: str, newest_first: Iterable[Row[Any]]) -> list[Entry]:
    """Their campaigns share every org that did not change, so hundreds take little memory."""
    before, entries = records.campaign_in(save), []
    for row in newest_first:
        before, after = records.reversal_in(row.record).around(before)
        facts = records.facts_in(row.record, after.system)
        schedule = Schedule.model_validate_json(row.schedule) if row.schedule else None
        entries.append(
            Entry(row.revision, row.kind, before, after, facts, row.once, schedule, row.same_seed)
        )
    return entries[::-1]
