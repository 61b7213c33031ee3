"""An org's slots, and what can go in them: a house action, or a pass."""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook
from engine.api.forms import Form, Pass
from engine.api.house.system import HouseOrder
from engine.api.house_orders import filing
from engine.api.house_orders import odds as house_odds
from engine.api.house_orders import options as house_options
from engine.api.ruleset import Note, Orders, Slot

from .org import Known
from .turn import round_name, slot_key

_PASS = Pass()


def slots(known: Known, orders: Orders) -> list[Slot]:
    has_rounds = known.rules.orders > 1
    return [
        Slot(
            slot_key(step),
            round_name(step) if has_rounds else "Order",
            "passes",
            due=step == known.step,
            required=bool(known.house.actions),
            movable=has_rounds,
            takes_fallback=step > 0,
            default_order=None if slot_key(step) in orders else _PASS,
        )
        for step in range(known.step, known.rules.orders)
    ]


def order_forms(known: Known, _slot: str, orders: Orders) -> list[Form]:
    return [filing.form(known, orders), Form(Pass)]


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    return filing.review(known, slot, orders) if isinstance(orders[slot], HouseOrder) else []


def odds(known: Known, slot: str, orders: Orders) -> list[str]:
    return house_odds.odds(known, slot, orders) if isinstance(orders[slot], HouseOrder) else []


def options(outlook: Outlook[Known], _slot: str, orders: Orders) -> Iterator[Option]:
    yield Option(_PASS, 0, "nothing is worth its cost")
    yield from house_options.options(outlook, orders)
