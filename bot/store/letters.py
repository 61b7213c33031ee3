"""Letters. They are outside the campaign and its journal, so no undo takes one back.

A letter's number is its place in the correspondence. It is campaign-wide, so no player sees it.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, false, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import Game
from bot.model.requests import ANONYMOUS
from bot.store import direct
from bot.store.tables import letters
from engine.api.facts import GM, OrgId, Seat
from engine.base.model import Values
from engine.play.dealings.letters import Letter
from engine.play.dealings.letters_known import selves

BATCH = 500
"""How many are read or written before the event loop gets a turn."""

_OURS = letters.c.campaign_id == bindparam("game")
_THIS_ONE = _OURS, letters.c.number == bindparam("place")
_LAST = select(func.max(letters.c.number)).where(_OURS)
_COUNT = select(func.count()).where(_OURS)
_TALLY = select(
    _LAST.scalar_subquery().label("last"),
    _COUNT.where(letters.c.turn == bindparam("now"), letters.c.writer == bindparam("org"))
    .scalar_subquery()
    .label("sent"),
    _COUNT.where(letters.c.once == bindparam("mark")).scalar_subquery().label("repeats"),
)
_ADD = insert(letters)
_UNREPORTED = _OURS, letters.c.reported == false(), letters.c.turn <= bindparam("played")
_FOR_THE_REPORTS = select(letters).where(*_UNREPORTED)


class Tally(NamedTuple):
    last: int
    """The highest number in use."""
    sent: int
    """By one org in this turn."""
    is_repeat: bool


async def tally(db: AsyncConnection, game: Game, org: OrgId, once: str) -> Tally:
    """`once` is the single-use key of the form that is being sent."""
    asked = {"game": game.id, "now": game.campaign.world.turn, "org": org, "mark": once}
    (row,) = await direct.read(db, _TALLY, asked)
    return Tally(row["last"] or 0, row["sent"], bool(row["repeats"]))


async def add(db: AsyncConnection, game_id: str, number: int, letter: Letter, once: str) -> None:
    await direct.write(db, _ADD, [_row(game_id, number, letter) | {"once": once or None}])


async def last_number(db: AsyncConnection, game_id: str) -> int:
    return await db.scalar(_LAST, {"game": game_id}) or 0


async def with_token(db: AsyncConnection, game_id: str, token: str) -> Letter | None:
    found = await _read(db, game_id, select(letters).where(letters.c.token == token))
    return next(iter(found.values()), None)


async def unreported(db: AsyncConnection, game_id: str, turn: int) -> dict[int, Letter]:
    """By number, up to this turn. Any of a later turn were written before an undo, or in a hold."""
    rows = await direct.read(db, _FOR_THE_REPORTS, {"game": game_id, "played": turn})
    return dict(sorted((row["number"], _letter(row)) for row in rows))


async def report(db: AsyncConnection, game_id: str, turn: int, arrivals: Sequence[int]) -> None:
    """Marks the `unreported`. The `arrivals` move to the end, which hides when they were sent."""
    ours = {"game": game_id}
    await db.execute(
        update(letters).where(*_UNREPORTED).values(reported=True), ours | {"played": turn}
    )
    if arrivals:
        moves = enumerate(arrivals, await last_number(db, game_id) + 1)
        places = [ours | {"place": old, "number": new} for new, old in moves]
        await db.execute(update(letters).where(*_THIS_ONE), places)


async def newest(
    db: AsyncConnection, game: Game, seat: Seat, rival: str, skip: int, most: int
) -> list[Letter]:
    """A seat's letters with one rival, with the `ANONYMOUS`, or with all that it has not muted.

    A rival's letters include those of the orgs that have merged into it.
    """
    if seat == GM:
        theirs = selves(game.campaign, rival)
        wanted = [or_(letters.c.writer.in_(theirs), _to(theirs))] if rival else []
    else:
        wanted = [_correspondence(game, seat, rival)]
    query = select(letters).where(*wanted).order_by(letters.c.number.desc())
    return list((await _read(db, game.id, query.offset(skip).limit(most))).values())


async def every(db: AsyncConnection, game_id: str, turn: int | None = None) -> list[Letter]:
    """Oldest first. One that moves to the end meanwhile is given once."""
    query = select(letters).order_by(letters.c.number).limit(BATCH)
    query = query.where(letters.c.turn == turn) if turn else query
    found, last = dict[str, Letter](), 0
    while batch := await _read(db, game_id, query.where(letters.c.number > last)):
        found |= {letter.token: letter for letter in batch.values()}
        last = max(batch)
    return list(found.values())


async def restore(db: AsyncConnection, game_id: str, restored: Sequence[Letter]) -> None:
    for start in range(0, len(restored), BATCH):
        batch = enumerate(restored[start : start + BATCH], start + 1)
        await db.execute(_ADD, [_row(game_id, number, letter) for number, letter in batch])


async def erase_orgs(db: AsyncConnection, game_id: str, gone: Collection[OrgId]) -> None:
    theirs = select(letters).where(or_(letters.c.writer.in_(gone), _to(gone)))
    changed, erased = list[Values](), list[Values]()
    for number, letter in (await _read(db, game_id, theirs)).items():
        which = {"game": game_id, "place": number}
        if left := letter.without(gone):
            changed.append(which | {"writer": left.writer, "readers": _joined(left.readers)})
        else:
            erased.append(which)
    if changed:
        await db.execute(update(letters).where(*_THIS_ONE), changed)
    if erased:
        await db.execute(delete(letters).where(*_THIS_ONE), erased)


def _correspondence(game: Game, org: OrgId, rival: str) -> ColumnElement[bool]:
    """A hidden side is never matched by its id, so no choice of rival or mute can single it out."""
    own, hidden = selves(game.campaign, org), letters.c.hidden

    def written_by(whom: str) -> ColumnElement[bool]:
        if whom == ANONYMOUS:
            return hidden == "writer"
        return (hidden != "writer") & letters.c.writer.in_(selves(game.campaign, whom))

    sent, received = letters.c.writer.in_(own), _to(own) & ((hidden == "") | letters.c.reported)
    if not rival:
        return sent | (received & ~or_(false(), *map(written_by, game.muted_by(org))))
    to_rival = (hidden != "reader") & _to(selves(game.campaign, rival))
    to_them = hidden == "reader" if rival == ANONYMOUS else to_rival
    return (sent & to_them) | (received & written_by(rival))


def _to(orgs: Iterable[OrgId]) -> ColumnElement[bool]:
    return or_(*(letters.c.readers.contains(_joined([org]), autoescape=True) for org in orgs))


def _joined(orgs: Iterable[OrgId]) -> str:
    """With a space on both sides of each id, so that org_1 is not found in org_12."""
    return f" {' '.join(orgs)} "


async def _read(db: AsyncConnection, game_id: str, query: direct.Query) -> dict[int, Letter]:
    rows = await db.execute(query.where(_OURS), {"game": game_id})
    return {row["number"]: _letter(row) for row in rows.mappings()}


def _letter(row: Any) -> Letter:
    """It was checked when it was stored, and tidying its text again would be slow."""
    fields = {key: row[key] for key in ("turn", "writer", "text", "hidden", "token")}
    readers = tuple(row["readers"].split())
    return Letter.model_construct(**fields, readers=readers, reported=bool(row["reported"]))


def _row(game_id: str, number: int, letter: Letter) -> Values:
    place = {"campaign_id": game_id, "number": number}
    return vars(letter) | place | {"readers": _joined(letter.readers)}
