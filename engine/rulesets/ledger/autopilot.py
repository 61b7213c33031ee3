"""The autopilot's options: a few whole budgets, each valued against paying everyone in full.

It never pays in kind or lends: whether a resource suits a cost is a matter for the story.
"""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook, Pursuits
from engine.api.ruleset import Orders
from engine.api.text import listed, shorten

from .books import Books, Work
from .budgeting import budgets, building, next_work, price_of
from .known import Known
from .orders import MAX_HEALTH, SLOT, Allow
from .org import MAX_WEALTH
from .pay import TROUBLE_DIE, trouble_chance
from .temperaments import WEIGHTS
from .verdicts import judged, requests_by_slot

PURSUITS = Pursuits(raises=("wealth",), builds=True, points=MAX_HEALTH)

SEASONS_AHEAD = 6
"""The seasons of a deficit that it saves for."""
HOARD = 0.15
"""What wealth beyond its wants is worth, as a share of the rest."""
REPAIR_WORTH, WORK_WORTH = 0.3, 2
MAX_NAMES = 60


def options(outlook: Outlook[Known], slot: str, orders: Orders) -> Iterator[Option]:
    known = outlook.known
    org = known.own
    if slot != SLOT:
        yield from _verdicts(outlook, slot, orders)
        return
    if org.kept and judged(known, orders, org.kept).books().sound:
        yield Option(org.kept, 1, "it keeps to its kept budget")
        return
    weights, work = WEIGHTS[org.temperament], next_work(known, outlook.agenda)
    goals = [aim.to or MAX_WEALTH for aim in outlook.agenda if aim.raises]
    wanted = weights.reserve * org.costs + (price_of(known, work) if work else 0)
    wanted = max([wanted + SEASONS_AHEAD * max(org.costs - org.income, 0), *goals])
    # For an aim of wealth, any temperament cuts pay as far as is safe from trouble.
    floor = min(weights.floor, TROUBLE_DIE) if goals else weights.floor
    idle = _worth(Books(known, org.standing), wanted)
    seen = []
    for budget in budgets(known, work, floor):
        if budget not in seen:
            seen.append(budget)
            books = Books(known, budget)
            yield Option(
                budget,
                _worth(books, wanted) - idle,
                _why(books, work),
                raises={"wealth": max(books.left - org.wealth, 0)},
                builds=books.built[0].name if books.built else "",
            )


def _verdicts(outlook: Outlook[Known], slot: str, orders: Orders) -> Iterator[Option]:
    """The agenda is the GM's, so a building on it needs no second yes. All else is left to them."""
    org = outlook.known.own
    request = requests_by_slot(org, orders).get(slot)
    planned = [building(aim) for aim in outlook.agenda if aim.build]
    if request in planned and all(each.request != request for each in org.precedents):
        yield Option(Allow(), 1, "the building is on its agenda")


def _worth(books: Books, wanted: float) -> float:
    """What the org thinks of where a season leaves it, if it wants this much wealth."""
    org, weights = books.org, WEIGHTS[books.org.temperament]
    worth = REPAIR_WORTH * sum(map(books.health, org.infrastructure))
    for place, faction in enumerate(org.factions):
        happiness = books.happiness(faction)
        worth += (weights.goodwill if place else weights.favour) * happiness
        worth -= weights.fear * trouble_chance(happiness)
    # What goes on a project is not lost: that is what it was saved for.
    wealth = books.left + sum(map(books.price_of, books.built))
    saved = min(wealth, wanted) + HOARD * max(wealth - wanted, 0)
    return worth + weights.thrift * saved / max(org.costs, 1) + WORK_WORTH * len(books.built)


def _why(books: Books, work: Work | None) -> str:
    org = books.org
    doubled = [each for each in org.factions if books.paid(each.name) > each.cost]
    cut = [each for each in org.lines if books.paid(each.name) < each.cost]
    winners, losers = (
        shorten(listed([each.name for each in lines]), MAX_NAMES) if lines else ""
        for lines in (doubled, cut)
    )
    if books.built:
        return f"it can now pay for {books.built[0].name}"
    if books.funds < org.costs:
        return "there is too little to pay everyone"
    if doubled and cut:
        return f"it favours {winners} at the cost of {losers}"
    if doubled:
        restless = any(trouble_chance(each.happiness) for each in doubled)
        return f"double pay will {'calm' if restless else 'please'} {winners}"
    if cut:
        return f"half pay for {losers} saves for {work.name if work else 'a later season'}"
    return "full pay keeps things steady"
