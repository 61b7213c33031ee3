"""Every org's ratings, turn by turn, as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from bot.export.parts import Parts, in_parts
from engine.api.facts import GM
from engine.play.campaign import Campaign

_FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")


def ratings(turns: Iterable[Campaign]) -> Parts:
    """A row for each org, and the world, in each turn, and a column for each rating and track."""
    rows: list[tuple[int, str, str, dict[str, int]]] = []
    names: dict[str, str] = {}
    present = None
    for campaign in turns:
        world, title = campaign.world, _inert(campaign.phase.turn)
        # The present comes first, so a track keeps one column, under its latest name.
        present = present or world.house
        names = {present.latest(key): e.name for key, e in world.house.tracks.items()} | names
        held = {
            holder: {present.latest(key): n for key, n in world.tracks_of(holder, GM).items()}
            for holder in ("", *world.orgs)
        }
        for org in world.orgs.values():
            numbers = {**campaign.sheet(org.id).ratings, **held[org.id]}
            rows.append((world.turn, title, _inert(org.name), numbers))
        if held[""]:
            rows.append((world.turn, title, "", held[""]))
    rows.sort(key=lambda row: row[0])
    columns = dict.fromkeys(key for *_, numbers in rows for key in numbers)
    titles = (_inert(names.get(key, key)) for key in columns)
    # Without the byte order mark, Excel misreads every accent.
    head = "\ufeff" + _csv(["Turn", "Title", "Org", *titles])
    lines = (_csv([*row, *(numbers.get(key, "") for key in columns)]) for *row, numbers in rows)
    return in_parts(head, ([line.encode()] for line in lines))


def _csv(cells: Iterable[object]) -> str:
    csv.writer(row := io.StringIO()).writerow(cells)
    return row.getvalue()


def _inert(cell: str) -> str:
    """No formula, even where a spreadsheet splits the row at semicolons."""
    return _FORMULA.sub(r"\1'", cell)
