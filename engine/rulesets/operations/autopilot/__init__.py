"""What each order is worth to an org that nobody plays."""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook
from engine.api.ruleset import Orders

from ..known import Known
from ..orders import ALLOCATION, DECISION, PLAN, Allocate, Decide
from . import long_work, season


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
