"""Reading an export of any version. Every version must stay readable.

Its entries are packed as they are read, oldest first. Then they are upgraded and checked from the
present backwards, which is the way that undo will read them.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, FailFast, Field

from bot.export import checks, entry_checks, letter_checks, lines
from bot.export.bounds import invalid
from bot.export.format import MAX_WORK, VERSION, Export, Header, Serial, work_of
from bot.model.game import EntryKind
from bot.store import records, version_1
from bot.store.records import Row
from engine.api.facts import OrgId
from engine.base import patches
from engine.base.model import Model, Refusal, Values
from engine.base.patches import Patch
from engine.base.text import listed
from engine.forms.answers import read, within
from engine.play.campaign import Campaign
from engine.play.dealings.letters import Letter
from engine.play.upgrades import Upgrader, is_outdated


class _Stored(Model):
    state: Values


class _SecondLine(_Stored):
    muted: dict[OrgId, tuple[str, ...]] = Field(default_factory=dict)


class _LetterLine(Model):
    letter: Letter


class _Present(Model):
    state: Campaign


class _Base(Model):
    world: Values


class _Heading(Model):
    revision: Serial
    kind: EntryKind
    turn: Serial
    title: str
    facts: Annotated[list[Values], FailFast()]


class _OldEntry(_Heading, _Stored):
    before: Values


class _Entry(_Heading):
    model_config = ConfigDict(extra="ignore")  # its other keys are read once they are upgraded

    patch: Patch = ()


class _Past(NamedTuple):
    """Each entry and letter comes after where it is."""

    world: Values
    """As the last entry left it."""
    journal: list[tuple[str, Row]]
    letters: list[tuple[str, Letter]]


class _Contents(NamedTuple):
    campaign: Campaign
    muted: dict[OrgId, tuple[str, ...]]
    journal: list[tuple[str, Row]]
    letters: list[tuple[str, Letter]]
    edits: Patch
    """If the campaign has been edited, undoing its last entry takes back the edits too."""
    upgrader: Upgrader | None


class _File(NamedTuple):
    name: str
    header: Header
    lines: Iterator[tuple[int, bytes]]

    def next_line(self) -> tuple[str, bytes]:
        """The next line, after where it is."""
        if line := next(self.lines, None):
            return f"{self.name}'s line {line[0]}", line[1]
        raise Refusal(f"{self.name} is cut short. Download it again.")


def unpack(*given: bytes) -> Export:
    """The parts may come in any order."""
    files = _in_order([_opened(data, several=len(given) > 1) for data in given])
    campaign, muted, journal, letters, edits, upgrader = _contents(files)
    with within("The file's campaign"):
        checks.check_playable(campaign, ("state",))
    rows, after = list[Row](), campaign
    while journal:
        place, row = journal.pop()
        entry = records.as_json(row.record)
        if edits and not rows:
            entry["patch"] = [*edits, *entry.get("patch", ())]
        with within(place):
            _check_sequence(row, journal[-1][1] if journal else None)
            if upgrader:
                with checks.blaming(()):
                    upgrader.entry(entry)
        after = entry_checks.before(entry, row.turn, after, campaign, place)
        rows.append(row._replace(record=records.packed(entry)))
    return Export(campaign, rows[::-1], tuple(letter for _, letter in letters), muted)


def _contents(files: Sequence[_File]) -> _Contents:
    """A file has two copies of the world. As JSON they are large, so neither outlives this."""
    first, (place, line) = files[0], files[0].next_line()
    with within(place):
        second = read(_SecondLine, lines.document(line), ())
        state = second.state
        with checks.blaming(("state",)):
            state = version_1.campaign(state) if first.header.version == 1 else state
        saved_world, upgrader = state.get("world"), _upgrader(state)
        campaign = read(_Present, {"state": state}, ()).state
        checks.check_campaign(campaign, ("state",))
        checks.check_orders(campaign, ("state", "orders"))
        letter_checks.check_muted(second.muted, campaign)
    world, journal, letters = (_old_journal if first.header.version == 1 else _journal)(files)
    if not journal:
        raise Refusal("The file's journal has no entries. Download it again.")
    letter_checks.check_letters(letters, campaign)
    edits = patches.between(saved_world, world)
    return _Contents(campaign, second.muted, journal, letters, edits, upgrader)


def _opened(data: bytes, *, several: bool) -> _File:
    numbered = lines.numbered(data)
    number, line = next(numbered, (1, b""))
    with within(f"{'One' if several else 'The'} file's line {number}"):
        document = lines.document(line)
        if document.get("format") != "orgturn":
            raise Refusal('format must be "orgturn". Use a file from /gm export.')
        if isinstance(version := document.get("version"), int) and version > VERSION:
            raise Refusal(
                f"version is {version}, and this bot reads up to {VERSION}. "
                "Ask its host to upgrade orgturn."
            )
        header = read(Header, document, ())
    return _File(f"Part {header.part}" if header.parts > 1 else "The file", header, numbered)


def _in_order(files: Sequence[_File]) -> list[_File]:
    headers = [file.header for file in files]
    if len({(each.version, each.parts, each.batch) for each in headers}) > 1:
        raise Refusal("Those files are from different exports. Give the parts of just one.")
    count, given = headers[0].parts, {each.part for each in headers}
    if missing := [f"part {number}" for number in range(1, count + 1) if number not in given]:
        options = listed(["file", *(f"part{number}" for number in range(2, count + 1))])
        raise Refusal(
            f"That export has {count} parts, and this lacks {listed(missing)}. "
            f"Use /campaign start again, and give one each to {options}."
        )
    if len(files) > count:
        raise Refusal("That is more files than the export has parts. Give each part once.")
    return sorted(files, key=lambda file: file.header.part)


def _upgrader(state: Values) -> Upgrader | None:
    """Upgrades the campaign, if it needs it. A version that is no number is left to be refused."""
    system, version = state.get("system"), state.get("system_version")
    is_legible = isinstance(system, str) and isinstance(version, int) and version > 0
    if not (is_legible and is_outdated(state["system"], state["system_version"])):
        return None
    with checks.blaming(("state",)):
        return Upgrader(state)


def _journal(files: Sequence[_File]) -> _Past:
    place, line = files[0].next_line()
    with within(place):
        world = read(_Base, lines.document(line), ()).world
    past = _Past(world, [], [])
    for file in files:
        work = 0
        for place, line in _entry_lines(file):
            with within(place):
                if "letter" in (document := lines.document(line)):
                    past.letters.append((place, read(_LetterLine, document, ()).letter))
                    work += 1
                else:
                    past.journal.append((place, row := _entry(document)))
                    work += work_of(row)
                if work > MAX_WORK:
                    raise Refusal(f"A file holds at most {MAX_WORK:,} entries and changed sheets.")
    return past


def _entry(document: Values) -> Row:
    heading = read(_Entry, document, ())
    entry = {key: each for key, each in document.items() if key not in Row._fields[:-1]}
    if heading.patch:  # charts apply it unchecked, so a place of 2.0 must become 2
        entry["patch"] = heading.patch
    return _row(heading, entry)


def _old_journal(files: Sequence[_File]) -> _Past:
    """Version 1 had one file, in which each entry held the whole campaign after it."""
    world: Any = None
    journal = []
    for place, line in _entry_lines(files[0]):
        with within(place):
            old = read(_OldEntry, lines.document(line), ())
            with checks.blaming(()):
                before = old.before | {"world": world or old.state["world"]}
                entry, world = version_1.entry(before, old.facts, old.state), old.state["world"]
            journal.append((place, _row(old, entry)))
    return _Past(world, journal, [])


def _entry_lines(file: _File) -> Iterator[tuple[str, bytes]]:
    count = -file.header.letters  # their lines follow the journal's
    for number, line in file.lines:
        count += 1
        yield f"{file.name}'s line {number}", line
    if count != file.header.entries:
        raise Refusal(
            f"{file.name}'s first line has entries {file.header.entries}, but its journal has "
            f"{count}. Download it again."
        )


def _row(heading: _Heading, entry: Values) -> Row:
    return Row(heading.revision, heading.kind, heading.turn, heading.title, records.packed(entry))


def _check_sequence(row: Row, previous: Row | None) -> None:
    if previous and row.revision <= previous.revision:
        raise invalid(("revision",), "must be higher than on the line before")
    if (row.kind == "start") != (previous is None):
        raise invalid(("kind",), "must be start in the first entry, and in no other")
