"""The export file: gzipped JSON Lines, as docs/data.md describes, and writing one.

Each line is a document of its own, so memory goes with the longest line and not with the file.
"""

import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field
from pydantic_core import from_json, to_json

from bot.export import bounds, checks
from bot.store import records
from bot.store.order_authors import unsigned
from bot.store.records import Row
from engine.api.facts import OrgId
from engine.base.model import Model, Refusal, Values
from engine.base.names import digest
from engine.forms.answers import within
from engine.play.campaign import Campaign
from engine.play.dealings.letters import Letter
from engine.play.reversal import orgs_in

VERSION: Literal[2] = 2
MIB = 1 << 20
MAX_PARTS = 5
MAX_PACKED, MAX_UNPACKED, MAX_LINE = 8 * MIB, 64 * MIB, 8 * MIB
MAX_WORK = 20_000
"""The most entries and letters in one file, counting one more for each sheet that an entry changed.

A few bytes can change a sheet, and restoring checks the whole of it again.
"""
TOO_LARGE = "A file of an export can be at most 8 MiB, and 64 MiB unpacked."

_JOURNALS_SHARE = 0.8
"""How much of a file's limits its entries may fill. The rest is room for the campaign itself."""
_HEADING = 80
"""The most bytes that an entry's revision, kind and turn take, with their keys."""
_ENVELOPE = 32
"""More bytes than a letter's line has around the letter, with its `reported`."""

Serial = Annotated[int, Field(ge=1, le=checks.MAX_SERIAL)]


class Header(Model):
    format: Literal["orgturn"]
    version: Literal[1, 2]
    entries: Annotated[int, Field(ge=0, le=checks.MAX_SERIAL)]
    """How many lines of journal this file has, so that one that was cut short is noticed."""
    letters: Annotated[int, Field(ge=0, le=MAX_WORK)] = 0
    part: Annotated[int, Field(ge=1, le=MAX_PARTS)] = 1
    parts: Annotated[int, Field(ge=1, le=MAX_PARTS)] = 1
    batch: str = ""
    """What the parts of one export share."""


@dataclass(frozen=True)
class Export:
    campaign: Campaign
    journal: Sequence[Row]
    letters: Sequence[Letter] = ()
    muted: dict[OrgId, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def parts(self) -> list[list[Row | Letter]]:
        """What each file holds. That does not depend on the orders, which change often."""
        limits = MAX_PACKED * _JOURNALS_SHARE, MAX_UNPACKED * _JOURNALS_SHARE, MAX_WORK
        parts, used = [list[Row | Letter]()], [0, 0, 0]
        lines: list[Row | Letter] = [*self.journal, *self.letters]
        for row in lines:
            needs = _needs(row)
            used = [old + new for old, new in zip(used, needs, strict=True)]
            if parts[-1] and any(each > limit for each, limit in zip(used, limits, strict=True)):
                parts.append([])
                used = needs
            parts[-1].append(row)
        return parts


def _needs(row: Row | Letter) -> list[int]:
    """Its bytes packed and unpacked, and the work of restoring it."""
    if isinstance(row, Letter):
        line = row.model_dump_json(exclude={"reported"}).encode()
        return [len(zlib.compress(line)), len(line) + _ENVELOPE, 1]
    text = sum(map(len, records.halves(row.record))) + len(row.title.encode()) + _HEADING
    return [len(row.record), text, work_of(row)]


def work_of(row: Row) -> int:
    return 1 + len(orgs_in(records.patch_in(row.record)))


def pack(export: Export, part: int = 0) -> bytes:
    """One of its files. None is given that a restore would refuse for its size."""
    if len(export.parts) > MAX_PARTS:
        raise _too_large(f"It would take {len(export.parts)} files, and the limit is {MAX_PARTS}.")
    packed, unpacked = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        for document in _documents(export, part):
            with within("This campaign could not be restored from an export"):
                bounds.check(document)
            unpacked += file.write(line := to_json(document) + b"\n")
            if len(line) > MAX_LINE:
                raise _too_large("One line of an export can be at most 8 MiB.")
    if packed.tell() > MAX_PACKED or unpacked > MAX_UNPACKED:
        raise _too_large(TOO_LARGE)
    return packed.getvalue()


def _documents(export: Export, part: int) -> Iterator[Values]:
    rows = [each for each in export.parts[part] if isinstance(each, Row)]
    letters = [each for each in export.parts[part] if isinstance(each, Letter)]
    header = Header(format="orgturn", version=VERSION, entries=len(rows), letters=len(letters))
    if len(export.parts) > 1:
        header = header.but(part=part + 1, parts=len(export.parts), batch=_batch(export))
    yield header.model_dump(exclude_defaults=True)
    if part == 0:
        state = unsigned(export.campaign.model_dump_json())
        yield {"state": state, **({"muted": export.muted} if export.muted else {})}
        # The patches lead back from this copy, so that the campaign above can be edited.
        yield {"world": state["world"]}
    for row in rows:
        facts, reversal = records.halves(row.record)
        heading = {key: value for key, value in row._asdict().items() if key != "record"}
        yield {**heading, "facts": from_json(facts), **unsigned(reversal)}
    for letter in letters:
        yield {"letter": letter.model_dump(mode="json", exclude_defaults=True)}


def _batch(export: Export) -> str:
    ends = [
        end.token
        if isinstance(end, Letter)
        else (end.revision, zlib.crc32(records.halves(end.record)[0]))
        for *_, end in export.parts
    ]
    return digest(ends, length=10)


def _too_large(why: str) -> Refusal:
    return Refusal(
        f"This campaign is too large to export whole. {why} "
        "You can still export the chronicle and the ratings."
    )
