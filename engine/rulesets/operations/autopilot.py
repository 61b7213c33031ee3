"""One policy for NPC orgs, weighted by temperament."""

from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.exalted.calendar import YEAR
from engine.api.forms import Move
from engine.api.ruleset import Orders
from engine.api.world import Temperament

from . import restructuring, wishes
from .chances import outlook
from .chart import opening
from .known import Known
from .orders import (
    ALLOCATION,
    DECISION,
    PLAN,
    Activity,
    Allocate,
    Audit,
    Decide,
    Operate,
    Restructure,
    Sharing,
)
from .org import Org
from .traits import level

LONGEST_RESTRUCTURING = 3 * YEAR
"""It starts nothing that is likely to take longer."""


class Weights(NamedTuple):
    restructurings: int
    """How many restructurings it keeps going."""
    least_chance: float
    """The least chance of finishing for which it starts a restructuring."""
    sidelines: int
    """How many other abilities get an activity."""
    ruthless: bool
    """It spends Morale when that is full, hides its sidelines and audits its rivals."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(1, 0.6, 0, ruthless=False),
    "expansionist": Weights(2, 0.3, 2, ruthless=False),
    "aggressive": Weights(1, 0.3, 1, ruthless=True),
}


def suggest(known: Known, slot: str, orders: Orders, dice: Dice) -> Move | None:
    org, weights = known.own, WEIGHTS[known.own.temperament]
    if slot == PLAN:
        return _plan(org, weights)
    if slot == ALLOCATION:
        # Its wishes would only repeat the allocation that it makes in the GM's place.
        return None if org.rolled and not org.rolled.control else _share(org, Allocate(), weights)
    if slot == DECISION:
        return _share(org, Decide(), weights) if org.rolled or weights.sidelines else None
    if not org.characters:
        return None
    return _restructure(known, orders, weights) or _audit(known, orders, weights, dice)


def _plan(org: Org, weights: Weights) -> Operate:
    """It takes the strongest Intimacy to be the org's purpose, which its best ability serves."""
    manager = max(org.characters, key=lambda each: each.managing().dice, default=None)
    purpose = max(org.intimacies, key=lambda each: level(each.strength), default=None)
    return Operate(
        ability=org.best_ability,
        manager=manager.name if manager else "",
        helps=(purpose.name,) if purpose else (),
        control=weights.sidelines > 0,
        spend_morale=weights.ruthless and org.morale == org.max_morale > org.maintenance_due,
    )


def _share(org: Org, order: Sharing, weights: Weights) -> Sharing:
    ability = org.rolled.ability if org.rolled else org.best_ability
    spare = sorted(
        (name for name in org.abilities if name != ability), key=org.rating, reverse=True
    )
    others = tuple(
        Activity(name=name, ability=name, successes=org.rating(name), secret=weights.ruthless)
        for name in spare[: weights.sidelines]
    )
    return wishes.affordable(org, order.but(others=others))


def _restructure(known: Known, orders: Orders, weights: Weights) -> Restructure | None:
    """The ability that it can expect to raise soonest."""
    org = known.own
    busy = [each.order for each in org.restructurings]
    busy += [order for order in orders.values() if isinstance(order, Restructure)]
    if len(busy) >= weights.restructurings:
        return None
    who = max(org.characters, key=lambda each: (each.standing != "outsider", each.managing().dice))
    latest = opening(known.turn) + LONGEST_RESTRUCTURING
    ends = {}
    for name in org.abilities:
        order = Restructure(change="raise", name=name, character=who.name)
        work = restructuring.drafted(org, order, known.turn)
        terms = restructuring.terms(org, work)
        if terms.stalled or any(restructuring.clash(order, other) for other in busy):
            continue
        ahead, end = outlook(work, terms, known.turn)
        if ahead.chance >= weights.least_chance and end <= latest:
            ends[order] = end
    return min(ends, key=lambda order: ends[order], default=None)


def _audit(known: Known, orders: Orders, weights: Weights, dice: Dice) -> Audit | None:
    org = known.own
    unread = [rival for rival in known.rivals if rival not in org.dossiers]
    busy = org.audits or any(isinstance(order, Audit) for order in orders.values())
    if busy or not unread or not weights.ruthless:
        return None
    target = unread[int(dice.stream().random() * len(unread))]
    return Audit(target=target, character=org.best_auditor)
