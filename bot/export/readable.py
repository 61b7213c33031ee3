"""The exports that are for reading: the chronicle as Markdown, and the ratings as CSV.

Each comes in as many parts as Discord needs, and every part can be read alone.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from bot.model.game import Chapter
from bot.widgets.markdown import markdown
from engine.api.facts import Fact
from engine.play.campaign import Campaign

MAX_PART = 9 << 20
"""Discord takes files of up to 10 MiB."""

# What a Markdown viewer acts on and Discord does not: entities, maths, headings and lists.
_BEYOND_DISCORD = re.compile(r"[&$]|^=|#$|(?<=\d)[.)](?= )(?<!\\\.)")
_FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")


def chronicle(campaign: Campaign, chapters: Iterable[Chapter], known_to: str) -> list[bytes]:
    head = f"# {_escaped(campaign.name)}\n\n{campaign.ruleset.title}, as known to {known_to}.\n"
    turns = ([f"\n## {_escaped(each.title)}\n", *_lines(each.facts)] for each in chapters)
    return _parts(head, turns)


def ratings(turns: Iterable[Campaign]) -> list[bytes]:
    """One row for each org in each turn, and a column for each rating."""
    rows = [
        {
            "Turn": campaign.world.turn,
            "Title": _inert(campaign.phase.turn),
            "Org": _inert(org.name),
            **{_inert(name): value for name, value in campaign.sheet(org.id).ratings.items()},
        }
        for campaign in turns
        for org in campaign.world.orgs.values()
    ]
    columns = dict.fromkeys(["Turn", "Title", "Org", *(key for row in rows for key in row)])
    # Without the byte order mark, Excel misreads every accent.
    head = "\ufeff" + _csv(columns)
    return _parts(head, ([_csv(row.get(key, "") for key in columns)] for row in rows))


def _parts(head: str, groups: Iterable[Sequence[str]]) -> list[bytes]:
    """A part ends between groups. Only a group too long for any part is itself split."""
    opening = head.encode()
    parts = [bytearray(opening)]
    for group in groups:
        lines = [line.encode() for line in group]
        fits = len(opening) + sum(map(len, lines)) <= MAX_PART
        for piece in [b"".join(lines)] if fits else lines:
            if len(parts[-1]) + len(piece) > MAX_PART:
                parts.append(bytearray(opening))
            parts[-1] += piece
    return list(map(bytes, parts))


def _csv(cells: Iterable[object]) -> str:
    csv.writer(row := io.StringIO()).writerow(cells)
    return row.getvalue()


def _lines(facts: Iterable[Fact]) -> Iterator[str]:
    section = ""
    for fact in facts:
        if fact.section not in ("", section):
            yield f"\n### {_escaped(fact.section)}\n"
        section = fact.section
        lines = (*fact.lines, *fact.details)
        for number, line in enumerate(lines, 1):
            opening = "" if number > 1 else "\n" if fact.public else "\n🔒 "
            yield opening + _escaped(line) + ("\n" if number == len(lines) else "  \n")


def _escaped(text: str) -> str:
    return _BEYOND_DISCORD.sub(r"\\\g<0>", markdown(text.strip()))


def _inert(cell: str) -> str:
    """No formula, even where a spreadsheet splits the row at semicolons."""
    return _FORMULA.sub(r"\1'", cell)
