"""Every org's ratings, turn by turn, as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from bot.export.parts import in_parts
from engine.play.campaign import Campaign

_FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")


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
    rows.sort(key=lambda row: row["Turn"])
    columns = dict.fromkeys(["Turn", "Title", "Org", *(key for row in rows for key in row)])
    # Without the byte order mark, Excel misreads every accent.
    head = "\ufeff" + _csv(columns)
    return in_parts(head, ([_csv(row.get(key, "") for key in columns).encode()] for row in rows))


def _csv(cells: Iterable[object]) -> str:
    csv.writer(row := io.StringIO()).writerow(cells)
    return row.getvalue()


def _inert(cell: str) -> str:
    """No formula, even where a spreadsheet splits the row at semicolons."""
    return _FORMULA.sub(r"\1'", cell)
