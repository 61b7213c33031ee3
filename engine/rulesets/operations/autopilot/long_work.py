"""Options for restructurings and audits."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api.aims import Option, Outlook
from engine.api.exalted.calendar import SEASON, YEAR
from engine.api.ruleset import Orders
from engine.api.text import fold

from .. import chances, restructuring
from ..chart import opening
from ..known import Known
from ..orders import Audit, Change, Restructure
from ..org import Org
from .weights import WEIGHTS

LONGEST_RESTRUCTURING = 3 * YEAR
"""It starts nothing that is likely to take longer."""
USUAL_GOAL = restructuring.INTIMACY_GOALS[1]
"""For a project on its agenda that has no points."""
STALE = YEAR // SEASON
"""After this many seasons, a rival is worth auditing again."""


def options(outlook: Outlook[Known], orders: Orders) -> Iterator[Option]:
    yield Option(None, 0, "it has enough in hand")
    if outlook.known.own.characters:
        yield from _restructurings(outlook, orders)
        yield from _audits(outlook, orders)


def _restructurings(outlook: Outlook[Known], orders: Orders) -> Iterator[Option]:
    org, season = outlook.known.own, outlook.known.turn
    weights = WEIGHTS[org.temperament]
    filed = [order for order in orders.values() if isinstance(order, Restructure)]
    moving = sum(not restructuring.terms(org, each).stalled for each in org.restructurings)
    if moving + len(filed) >= weights.restructurings:
        return
    busy = [*filed, *(each.order for each in org.restructurings)]
    for wish in _wishes(outlook):
        order = wish.order
        assert isinstance(order, Restructure)
        work = restructuring.drafted(org, order, season)
        if restructuring.obstacle(org, work) or any(restructuring.clash(order, o) for o in busy):
            continue
        if (terms := restructuring.terms(org, work)).stalled:
            continue
        ahead, end = chances.outlook(work, terms, season)
        wait = end - opening(season)
        if ahead.chance >= weights.least_chance and wait <= LONGEST_RESTRUCTURING:
            yield replace(wish, worth=wish.worth * 1.3 * ahead.chance / (1 + wait / YEAR))


def _wishes(outlook: Outlook[Known]) -> Iterator[Option]:
    """The changes that it would like, each with its worth if it were sure and took no time."""
    org = outlook.known.own
    for name in org.abilities:
        why = f"it wants to be better at {name}"
        yield Option(_led(org, "raise", name), 1, why, builds=name)
    had = set(map(fold, (*org.abilities, *org.built)))
    for aim in outlook.agenda:
        if aim.build and fold(aim.build) not in had:
            order = _led(org, "other", aim.build).but(goal=aim.points or USUAL_GOAL)
            yield Option(order, 0.5, "it is on its agenda", builds=aim.build)
    if purpose := org.purpose:
        worth = WEIGHTS[org.temperament].devotion
        why = "a stronger purpose adds a die to every season's roll"
        yield Option(_led(org, "strengthen", purpose.name), worth, why)


def _led(org: Org, change: Change, name: str) -> Restructure:
    order = Restructure(change=change, name=name, character="")
    leader = max(
        org.characters,
        key=lambda each: (
            each.standing != "outsider",
            (each.persuading if order.of_intimacy else each.managing)().dice,
        ),
    )
    return order.but(character=leader.name)


def _audits(outlook: Outlook[Known], orders: Orders) -> Iterator[Option]:
    org = outlook.known.own
    if org.audits or any(isinstance(order, Audit) for order in orders.values()):
        return
    for place, rival in enumerate(outlook.targets):
        dossier = org.dossiers.get(rival)
        if not dossier or outlook.known.turn - dossier.season >= STALE:
            worth = WEIGHTS[org.temperament].curiosity - place / 10
            why = "what it knows of them is old" if dossier else "it has never seen their sheet"
            yield Option(Audit(target=rival, character=org.best_auditor), worth, why)
