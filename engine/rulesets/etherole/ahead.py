"""Looking ahead: how an org may stand in a later round, after its earlier orders."""

from collections.abc import Mapping
from functools import cache

from engine.api.dice import Roll
from engine.api.ruleset import Orders

from . import actions, house, warfare
from .assets import shift
from .known import Known
from .orders import Action, Build, Extract, HouseAction, Recruit, Warfare, slot_key
from .org import Org, Rules
from .pools import draw
from .rounds import default_order


def open_rounds(known: Known) -> Mapping[str, int]:
    """The steps for which the org still has a point, by slot."""
    return _rounds(known.step, known.own.action_points)


@cache
def _rounds(first: int, action_points: int) -> Mapping[str, int]:
    return {slot_key(step): step for step in range(first, action_points)}


def with_defaults(known: Known, orders: Orders) -> Orders:
    """The orders, with the default added to each empty round in which it is not a pass."""
    planned = dict(orders)
    for slot in open_rounds(known):
        if slot not in planned and (default := default_order(known.own, planned)):
            planned[slot] = default
    return planned


def at_best(known: Known, slot: str, orders: Orders) -> Org:
    """The org when a slot's round comes, if every roll before then goes its way."""
    return _projected(known, slot, orders, lucky=True)


def at_worst(known: Known, slot: str, orders: Orders) -> Org:
    """The org when a slot's round comes, if its own orders gain nothing and lose every stake."""
    return _projected(known, slot, orders, lucky=False)


def _projected(known: Known, slot: str, orders: Orders, *, lucky: bool) -> Org:
    if slot == slot_key(known.step):
        return known.own
    org = known.own.but(fixed_limit=known.own.department_limit)
    planned = with_defaults(known, orders)
    for earlier in open_rounds(known):
        if earlier == slot:
            break
        order = planned.get(earlier)
        if isinstance(order, HouseAction):
            org = house.projected(known, org, order, lucky=lucky)
        elif isinstance(order, Action) and not actions.obstacle(org, order):
            pool, org = draw(org, order, ordered=earlier in orders)
            org = _after(org, order, pool, known.rules, lucky=lucky)
    return org


def _after(org: Org, order: Action, pool: int, rules: Rules, *, lucky: bool) -> Org:
    successes = pool if lucky else 0
    match order:
        case Extract():
            return shift(
                org, ("material", actions.extracted(successes, org.extraction_cap, rules))
            )[0]
        case Recruit():
            return actions.recruit(org, order, Roll(successes)).org
        case Build():
            return actions.build(org, order).org
        case Warfare():
            stake = warfare.affordable_stake(org, order)
            defence = 0 if lucky else stake.total
            fought = warfare.clash(successes, defence, stake, capture=order.capture)
            return shift(org, *warfare.attacker_changes(order, stake, fought))[0]
    return org
