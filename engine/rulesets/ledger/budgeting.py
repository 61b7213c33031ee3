"""Drawing up the budgets that the autopilot chooses among. Each is within the org's means."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.api.aims import Aim
from engine.api.text import fold

from .books import Books, Work
from .known import Known
from .orders import Budget, Building, Forbid
from .org import CONTENT, MAX_HAPPINESS, Faction, Founding, Line, Org
from .pay import half, happiness_after
from .temperaments import WEIGHTS

USUAL_HEALTH = 6


def building(aim: Aim) -> Building:
    """An aim's points are the building's health, and its upkeep too."""
    health = aim.points or USUAL_HEALTH
    return Building(name=aim.build, max_health=health, cost=health)


def next_work(known: Known, agenda: Sequence[Aim]) -> Work | None:
    """The first open project on its agenda, or else a resource that the GM has priced.

    A project waits for any aim of wealth before it, or every building would go up at once.
    """
    org = known.own
    priced = {fold(each.name): each for each in org.foundings}
    forbidden = {each.request for each in org.precedents if isinstance(each.verdict, Forbid)}
    held = {fold(each.name) for each in org.resources}
    due = takewhile(lambda aim: aim.build, agenda)
    works = [priced.get(fold(aim.build)) or building(aim) for aim in due]
    works += [each for each in org.foundings if each.kind == "resource"]
    for work in works:
        wanted = work not in forbidden and fold(work.name) not in held
        if wanted and not Books(known, _adding(Budget(), work)).obstacles:
            return work
    return None


def price_of(known: Known, work: Work) -> int:
    return work.price if isinstance(work, Founding) else work.max_health * known.rules.build_price


def budgets(known: Known, work: Work | None, floor: int) -> Iterator[Budget]:
    """Each mix of a few cuts to half pay, which leave at least `floor`, and a few doublings."""
    org = known.own
    meek = tuple(each for each in org.factions if happiness_after(each, half(each.cost)) >= floor)
    paid = tuple(each for each in org.factions if each.cost and each.happiness < MAX_HAPPINESS - 1)
    unhappiest = tuple(sorted(paid, key=lambda each: (each.happiness, each.cost)))
    # Above `CONTENT`, full pay loses a point of happiness just as half pay does.
    spoilt = tuple(each for each in meek if each.happiness > CONTENT)
    lesser = tuple(each for each in meek if each in spoilt or each != org.factions[0])
    for cut in dict.fromkeys((spoilt, lesser, meek)):
        for doubled in dict.fromkeys(((), paid[:1], unhappiest[:1], unhappiest[:2])):
            yield _budget(known, work, cut, doubled)


def _budget(
    known: Known, work: Work | None, cut: Sequence[Faction], doubled: Sequence[Faction]
) -> Budget:
    """Needs come first, then repairs, the project and double pay, as far as the money goes.

    A repair takes at most half of what is left, as a house rule can make it dear.
    """
    org, budget = known.own, Budget()
    pay = _needs(org, cut)
    spare = org.wealth + org.income - sum(pay.values())
    repair = {}
    for each in org.infrastructure:
        if points := min(each.damage, spare // 2 // known.rules.build_price):
            repair[each.name] = points
            spare -= points * known.rules.build_price
    if work and (price := price_of(known, work)) <= spare:
        budget, spare = _adding(budget, work), spare - price
    for faction in doubled:
        if (more := 2 * faction.cost - pay[faction.name]) <= spare:
            pay[faction.name], spare = 2 * faction.cost, spare - more
    uneven = {line.name: pay[line.name] for line in org.lines if pay[line.name] != line.cost}
    return budget.but(pay=uneven, repair=repair)


def _adding(budget: Budget, work: Work) -> Budget:
    if isinstance(work, Founding):
        return budget.but(found=(work.name,))
    return budget.but(build=(work,))


def _needs(org: Org, cut: Sequence[Faction]) -> dict[str, int]:
    """While the money lasts: 1 for every line, half for each faction, then all, neediest first."""
    factions = sorted(org.factions, key=lambda each: each.happiness)
    upkeep = sorted(org.infrastructure, key=lambda each: each.health)
    upkeep_first = WEIGHTS[org.temperament].upkeep_first
    lines: list[Line] = [*upkeep, *factions] if upkeep_first else [*factions, *upkeep]
    steps = [
        *((line, min(line.cost, 1)) for line in lines),
        *((line, half(line.cost)) for line in factions),
        *((line, line.cost) for line in lines if line not in cut),
    ]
    pay, left = {line.name: 0 for line in org.lines}, org.wealth + org.income
    for line, wealth in steps:
        if (more := wealth - pay[line.name]) <= left:
            pay[line.name], left = wealth, left - more
    return pay
