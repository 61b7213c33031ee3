"""What each order is worth to an org that nobody plays."""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook, Pursuits
from engine.api.forms import MAX_ROWS, Pass
from engine.api.ruleset import Orders

from ..known import Known
from ..review import before
from ..traits import ASSETS
from . import growth, repairs, rivalry
from .position import Position

PURSUITS = Pursuits(raises=ASSETS, takes=ASSETS, builds=True)


def options(outlook: Outlook[Known], slot: str, orders: Orders) -> Iterator[Option]:
    org = before(outlook.known, slot, orders)
    position = Position(outlook, org)
    yield Option(None if orders else Pass(), 0, "nothing that it can afford is worth starting")
    yield from repairs.funding(position)
    if org.has_authority and len(org.projects) < MAX_ROWS:
        yield from repairs.options(position)
        if position.free:
            yield from growth.options(position)
            yield from rivalry.options(position)
