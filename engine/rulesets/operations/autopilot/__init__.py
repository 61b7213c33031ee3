"""What each order is worth to an org that nobody plays."""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook, Pursuits
from engine.api.ruleset import Orders

from ..known import Known
from ..orders import ALLOCATION, DECISION, MAX_GOAL, PLAN, Allocate, Decide
from . import long_work, season

PURSUITS = Pursuits(raises=("morale",), builds=True, points=MAX_GOAL)
"""No order lowers a rival's rating, and only Morale rises without the GM's edit."""


def options(outlook: Outlook[Known], slot: str, orders: Orders) -> Iterator[Option]:
    org = outlook.known.own
    if slot == PLAN:
        yield from season.plans(org)
    elif slot == DECISION:
        yield from season.allocations(outlook, orders, Decide)
    elif slot != ALLOCATION:
        yield from long_work.options(outlook, orders)
    elif not org.rolled or org.rolled.control:
        # Without control, its wishes would only repeat what it decides in the GM's place.
        yield from season.allocations(outlook, orders, Allocate)
