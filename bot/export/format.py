"""The export file: gzipped JSON Lines, as docs/data.md describes. Every version must stay readable.

Each line is a document of its own, so memory goes with the longest line and not with the file.
"""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import FailFast, Field
from pydantic_core import to_json

from bot.export import bounds, checks
from bot.model.game import EntryKind
from bot.store.order_authors import unsigned
from engine.api.facts import Fact
from engine.base.model import Model, Refusal, Values
from engine.forms.answers import read, within
from engine.play.campaign import Campaign

VERSION = 1
MIB = 1 << 20
MAX_PACKED, MAX_UNPACKED, MAX_LINE = 8 * MIB, 64 * MIB, 8 * MIB
TOO_LARGE = "An export can be at most 8 MiB, and 64 MiB unpacked."

_GZIP = b"\x1f\x8b"
_Serial = Annotated[int, Field(ge=1, le=checks.MAX_SERIAL)]

Row = dict[str, Any]
"""A journal entry as it is stored, with its documents as JSON text."""


class Header(Model):
    format: Literal["orgturn"]
    version: Literal[1]
    entries: _Serial
    """How many lines of journal follow, so that a file that was cut short is noticed."""


class CampaignLine(Model):
    state: Campaign


class JournalLine(CampaignLine):
    revision: _Serial
    kind: EntryKind
    turn: _Serial
    title: str
    before: Values
    """The campaign before the entry, less its world, which is that of the line above."""
    facts: Annotated[tuple[Fact, ...], FailFast()]


class _Before(Model):
    before: Campaign


@dataclass(frozen=True)
class Export:
    campaign: Campaign
    journal: Sequence[Row]


def is_export(data: bytes) -> bool:
    """Some browsers unpack what they download. No scenario begins with a brace, but RTF does."""
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()
    return start.startswith((_GZIP, b"{")) and not start.startswith(rb"{\rtf")


def pack(export: Export) -> bytes:
    header = Header(format="orgturn", version=1, entries=len(export.journal))
    state = export.campaign.model_dump_json()
    lines = [_line(header.model_dump()), _line({"state": unsigned(state)})]
    lines += (_line(_journal_line(row)) for row in export.journal)
    text = b"".join(lines)
    packed = gzip.compress(text, mtime=0)
    if len(packed) > MAX_PACKED or len(text) > MAX_UNPACKED or max(map(len, lines)) > MAX_LINE:
        raise Refusal(
            f"{TOO_LARGE} This one would be {len(packed) / MIB:.1f} and {len(text) / MIB:.1f}. "
            "You can still export the chronicle and the ratings."
        )
    return packed


def unpack(data: bytes) -> Export:
    lines = _lines(_inflated(data))
    number, line = next(lines, (1, b""))
    with within(f"The file's line {number}"):
        entries = _header(_document(line)).entries
    campaign = previous = None
    journal: list[Row] = []
    for number, line in lines:
        with within(f"The file's line {number}"):
            if campaign is None:
                campaign = read(CampaignLine, _document(line), ()).state
                checks.check_campaign(campaign, ("state",))
                checks.check_orders(campaign, ("state", "orders"))
            else:
                entry = read(JournalLine, _document(line), ())
                journal.append(_row(entry, previous, campaign))
                previous = entry
    if campaign is None or len(journal) != entries:
        raise Refusal(
            f"The file's first line has entries {entries}, but its journal has {len(journal)}. "
            "Download it again."
        )
    with within("The file's campaign"):
        checks.check_playable(campaign, ("state",))
    return Export(campaign, journal)


def _line(document: Values) -> bytes:
    with within("This campaign could not be restored from an export"):
        bounds.check(document)
    return to_json(document) + b"\n"


def _journal_line(row: Row) -> Values:
    return {
        **{key: row[key] for key in ("revision", "kind", "turn", "title")},
        "before": unsigned(row["orders"]),
        "facts": json.loads(row["facts"]),
        "state": unsigned(row["state"]),
    }


def _inflated(data: bytes) -> bytes:
    if len(data) > MAX_PACKED:
        raise Refusal(f"{TOO_LARGE} This file is larger.")
    if not data.startswith(_GZIP):
        return data
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("The file is damaged or cut short. Download it again.") from None
    if len(text) > MAX_UNPACKED:
        raise Refusal(f"{TOO_LARGE} This file unpacks to more.")
    return text


def _lines(text: bytes) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers."""
    number, at = 1, 0
    for line in re.finditer(rb"\S.*", text):
        number += text.count(b"\n", at, line.start())
        at = line.end()
        yield number, line[0]


def _document(line: bytes) -> Values:
    if len(line) > MAX_LINE:
        raise Refusal("It is longer than 8 MiB, which is the limit for one line.")
    try:
        document = json.loads(line.decode("utf-8-sig"), object_pairs_hook=_without_repeated_keys)
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Refusal(f"It {bounds.TOO_DEEP}.") from None
    except ValueError as error:
        place = f" at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"It is not valid JSON{place}. Each line of an export is one whole object."
        ) from None
    if not isinstance(document, dict):
        raise Refusal("It is not a JSON object. Use a file from /gm export.")
    bounds.check(document)
    return document


def _without_repeated_keys(pairs: Iterable[tuple[str, Any]]) -> Values:
    table: Values = {}
    for key, value in pairs:
        if key in table:
            raise bounds.invalid((key,), "is given twice. Keep one of them")
        table[key] = value
    return table


def _header(document: Values) -> Header:
    if document.get("format") != "orgturn":
        raise Refusal('format must be "orgturn". Use a file from /gm export.')
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refusal(
            f"version is {version}, and this bot reads up to {VERSION}. "
            "Ask its host to upgrade orgturn."
        )
    return read(Header, document, ())


def _row(entry: JournalLine, previous: JournalLine | None, present: Campaign) -> Row:
    if previous and entry.revision <= previous.revision:
        raise bounds.invalid(("revision",), "must be higher than on the line before")
    if (entry.kind == "start") != (previous is None):
        raise bounds.invalid(("kind",), "must be start in the first entry, and in no other")
    if "world" in entry.before:
        raise bounds.invalid(("before", "world"), "is not a known key. Remove it")
    for at, system in (("state", entry.state.system), ("before", entry.before.get("system"))):
        if system != present.system:
            raise bounds.invalid((at, "system"), f"must be {present.system}, as the campaign is")
    if not entry.turn <= entry.state.world.turn <= present.world.turn:
        raise bounds.invalid(("turn",), "is later than the turn that the campaign has reached")
    checks.check_campaign(entry.state, ("state",))
    world = (previous or entry).state.world
    before = read(_Before, {"before": entry.before | {"world": world}}, ()).before
    checks.check_references(before, ("before",))
    for known in (entry.state, present):
        checks.check_facts(dict(enumerate(entry.facts)), known, ("facts",))
    facts = [fact.model_dump(mode="json", exclude_defaults=True) for fact in entry.facts]
    return {
        **entry.model_dump(include={"revision", "kind", "turn", "title"}),
        "orders": before.model_dump_json(exclude={"world"}),
        "facts": to_json(facts).decode(),
        "state": entry.state.model_dump_json(),
    }
