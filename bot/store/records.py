"""A journal entry's record: its facts and its reversal, as two lines of JSON under zlib.

They are compressed together because each repeats the other's names and narration.
"""

import zlib
from typing import NamedTuple

from pydantic_core import from_json, to_json

from bot.model.game import Entry, EntryKind
from engine.api.facts import Fact
from engine.base.model import Values
from engine.base.patches import Edit
from engine.play.campaign import FACTS, Campaign, event_kinds
from engine.play.reversal import Reversal


class Row(NamedTuple):
    """An entry as it is exported and restored."""

    revision: int
    kind: EntryKind
    turn: int
    title: str
    record: bytes


def row_of(entry: Entry) -> Row:
    before = entry.before
    facts = FACTS.dump_json(tuple(entry.facts), exclude_defaults=True)
    record = _joined(facts, Reversal.of(before, entry.after).stored().encode())
    return Row(entry.revision, entry.kind, before.world.turn, before.phase.turn, record)


def campaign_in(save: str) -> Campaign:
    """`model_validate_json` would hold a tree of its own too, which triples the memory taken."""
    return Campaign.model_validate(from_json(save))


def facts_in(record: bytes, system: str) -> tuple[Fact, ...]:
    return FACTS.validate_json(halves(record)[0], context=event_kinds(system))


def reversal_in(record: bytes) -> Reversal:
    return Reversal.model_validate_json(halves(record)[1])


def patch_in(record: bytes) -> list[Edit]:
    """Only the way back to the world before, which is much quicker to read."""
    return [Edit(*edit) for edit in from_json(halves(record)[1]).get("patch", ())]


def as_json(record: bytes) -> Values:
    """The reversal's keys, after `facts`."""
    facts, reversal = map(from_json, halves(record))
    return {"facts": facts, **reversal}


def packed(entry: Values) -> bytes:
    """The opposite of `as_json`."""
    reversal = {key: value for key, value in entry.items() if key != "facts"}
    return _joined(to_json(entry["facts"]), to_json(reversal))


def halves(record: bytes) -> list[bytes]:
    return zlib.decompress(record).split(b"\n")


def _joined(facts: bytes, reversal: bytes) -> bytes:
    return zlib.compress(facts + b"\n" + reversal)
