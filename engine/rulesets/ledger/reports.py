"""What a season's books tell: the accounts, what fell short, and what was built."""

from engine.api.facts import Fact, private, public
from engine.api.text import bold, filled

from . import hooks, loans
from .books import Books
from .orders import Allow, Building, Forbid
from .org import MAX_WEALTH
from .review import balance
from .verdicts import Judged, otherwise, title

VERDICTS, NEW, BOOKS = "Verdicts", "Newly built", "The books"
SECTIONS = (hooks.TROUBLE, hooks.FLARE_UPS, hooks.FAILURES, VERDICTS, NEW, BOOKS, loans.SECTION)
"""A report's sections in order, with the plot hooks first."""


def accounts(books: Books) -> list[str]:
    left, working = balance(books)
    lines = [f"{bold(books.org.name)} {left}", working]
    if books.left > MAX_WEALTH:
        lines.append(f"A treasury holds {MAX_WEALTH:,}. The rest is lost.")
    for row in books.in_kind:
        repairing = "repairing " if row.repair else ""
        lines.append(f"📦 Paid {row.units} {row.resource} for {repairing}{row.line}")
    lines += [
        f"🔨 Repaired {name} by {points}" for name, points in books.repaired.items() if points
    ]
    return lines + [f"🏗️ Added {work.name} for {books.price_of(work)}" for work in books.built]


def verdicts(season: Judged) -> list[Fact]:
    """The GM's word on each request, unless it is a yes that the org has heard before."""
    org = season.known.own
    heard = {each.request: each.verdict for each in org.precedents}
    lines = []
    for request, verdict in season.verdicts.items():
        match verdict:
            case None:
                lines.append(f"{title(request)} had no answer, so {otherwise(request)}.")
            case Forbid():
                lines.append(f"{title(request)} is forbidden, so {otherwise(request)}.")
            case Allow() if heard.get(request) != verdict:
                upkeep = "" if verdict.upkeep is None else f", at an upkeep of {verdict.upkeep}"
                lines.append(f"{title(request)} is allowed{upkeep}.")
    headline = f"⚖️ {bold(org.name)} asked the GM"
    return [private(org.id, (headline, *lines), section=VERDICTS)] if lines else []


def failures(books: Books) -> list[Fact]:
    org = books.org
    sections = {
        f"runs {books.shortfall} wealth short": books.unmet,
        "cannot do all that it planned": [obstacle.problem for obstacle in books.obstacles],
    }
    return [
        private(org.id, (f"⚠️ {bold(org.name)} {headline}", *lines), section=hooks.FAILURES)
        for headline, lines in filled(sections).items()
    ]


def finished(books: Books) -> list[Fact]:
    org = books.org
    lines = [
        f"🏗️ {bold(org.name)} {'builds' if isinstance(work, Building) else 'founds'} {work.name}"
        for work in books.built
    ]
    return [public(lines, section=NEW, actor=org.id)] if lines else []
