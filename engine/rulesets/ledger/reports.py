"""What a season's books tell: the accounts, what fell short, and what was built."""

from collections.abc import Iterable

from engine.api.facts import Fact, RatingChange, moved, private, public

from . import events, hooks, loans
from .books import Books
from .events import Answered, FactionRoll, Goods, Obstacle, ProblemRoll
from .orders import Allow, Budget, Building, Pairing, Request, Verdict
from .org import MAX_WEALTH, Org
from .verdicts import Judged

ACTION = Budget().action
VERDICTS, NEW, BOOKS = "Verdicts", "Newly built", "The books"
SECTIONS = (hooks.TROUBLE, hooks.FLARE_UPS, hooks.FAILURES, VERDICTS, NEW, BOOKS, loans.SECTION)
"""A season's sections in order, with the plot hooks first."""


def accounts(
    books: Books, factions: Iterable[FactionRoll], problems: Iterable[ProblemRoll]
) -> Fact:
    org = books.org
    event = events.Accounts(
        actor=org.id,
        action=ACTION,
        saved=org.wealth,
        income=books.income,
        spent=books.spent,
        full_at=MAX_WEALTH if books.left > MAX_WEALTH else None,
        factions=tuple(factions),
        infrastructure=tuple(map(books.payment, org.infrastructure)),
        problems=tuple(problems),
        in_kind=tuple(
            Goods(*org.origin(row.resource), row.units, row.line, row.repair)
            for row in books.in_kind
        ),
        repaired=tuple((+books.repaired).items()),
        added=tuple((work.name, books.price_of(work)) for work in books.built),
    )
    return private(org.id, event, *_changes(books), section=BOOKS)


def verdicts(season: Judged) -> list[Fact]:
    """The GM's word on each request, unless it is a yes that the org has heard before."""
    org = season.known.own
    heard = {each.request: each.verdict for each in org.precedents}
    answers = tuple(
        _answered(org, request, verdict)
        for request, verdict in season.verdicts.items()
        if not (isinstance(verdict, Allow) and heard.get(request) == verdict)
    )
    event = events.Verdicts(target=org.id, answers=answers)
    return [private(org.id, event, section=VERDICTS)] if answers else []


def failures(books: Books) -> list[Fact]:
    org, facts = books.org, []
    if books.unmet:
        short = events.Shortfall(target=org.id, wealth=books.shortfall, unmet=tuple(books.unmet))
        facts.append(private(org.id, short, section=hooks.FAILURES))
    if obstacles := tuple(_with_lender(org, each) for each in books.obstacles):
        obstructed = events.Obstructed(actor=org.id, action=ACTION, obstacles=obstacles)
        facts.append(private(org.id, obstructed, section=hooks.FAILURES))
    return facts


def finished(books: Books) -> list[Fact]:
    event = events.Built(
        actor=books.org.id,
        action=ACTION,
        buildings=tuple(work.name for work in books.built if isinstance(work, Building)),
        foundings=tuple(work.name for work in books.built if not isinstance(work, Building)),
    )
    return [public(event, section=NEW)] if books.built else []


def _changes(books: Books) -> list[RatingChange]:
    amounts = {
        "income": books.income,
        **{cause: -wealth for cause, wealth in books.spent_on.items()},
        "overflow": min(MAX_WEALTH - books.left, 0),
    }
    return [each for cause, by in amounts.items() for each in moved(books.org.id, cause, wealth=by)]


def _answered(org: Org, request: Request, verdict: Verdict | None) -> Answered:
    lender = ""
    if isinstance(request, Pairing):
        resource, lender = org.origin(request.resource)
        request = request.but(resource=resource)
    return Answered(
        request=request,
        verdict=verdict.action if verdict else None,
        upkeep=verdict.upkeep if isinstance(verdict, Allow) else None,
        lender=lender,
    )


def _with_lender(org: Org, obstacle: Obstacle) -> Obstacle:
    name, lender = org.origin(obstacle.name)
    return obstacle.but(name=name, lender=lender)
