"""A company as its earlier rolls will have left it, as far as it can tell beforehand."""

from collections.abc import Iterable

from engine.api.forms import Move
from engine.api.ruleset import Orders

from . import limits
from .known import Known
from .orders import Action
from .org import Org
from .pools import defending, for_action


def in_order(orders: Orders) -> dict[str, Action]:
    """The actions among a company's orders, by slot, first to last."""
    actions = {slot: order for slot, order in orders.items() if isinstance(order, Action)}
    return {slot: actions[slot] for slot in sorted(actions, key=int)}


def before(slot: str, orders: Orders) -> list[Action]:
    return [action for key, action in in_order(orders).items() if int(key) < int(slot)]


def after(known: Known, actions: Iterable[Action], answers: Iterable[Move | None] = ()) -> Org:
    """The company worn by these actions and answers to attacks, whose results are unknown."""
    org = known.own
    for action in actions:
        if not limits.obstacle(org, action, known.targets):
            org = for_action(org, action).spent()
    for answer in answers:
        if guard := defending(org, "attack", answer):
            org = guard.spent()
    return org


def at_earliest(known: Known, slot: str, orders: Orders) -> Org:
    """The company when an attack comes, worn by only the rolls that must precede it.

    Those are the same attacker's earlier attacks, and as many of the company's own actions.
    """
    attack = known.threats[slot]
    answers = (orders.get(key) for key, each in known.threats.items() if each.precedes(attack))
    return after(known, known.own.declared[: attack.place], answers)


def at_latest(known: Known, slot: str, orders: Orders) -> Org:
    """The company when an attack comes, worn by every roll that could precede it."""
    attack = known.threats[slot]
    answers = (
        orders.get(key)
        for key, each in known.threats.items()
        if key != slot and not attack.precedes(each)
    )
    return after(known, known.own.declared, answers)
