"""Looking ahead: what an org's earlier rounds can have made of it when a later one comes."""

from engine.api.ruleset import Orders
from engine.rulesets.etherole import actions, warfare
from engine.rulesets.etherole.assets import shift
from engine.rulesets.etherole.known import Known
from engine.rulesets.etherole.orders import Action, Build, Extract, Recruit, Warfare, slot_key
from engine.rulesets.etherole.org import Org, Rules
from engine.rulesets.etherole.pools import draw, needs_roll
from engine.rulesets.etherole.rounds import default_order


def open_rounds(known: Known) -> dict[str, int]:
    """The steps for which the org still has a point, by slot."""
    return {slot_key(step): step for step in range(known.step, known.own.action_points)}


def plan(known: Known, orders: Orders) -> dict[str, Action | None]:
    """What the org will do in each round, defaults included. None is a pass."""
    planned, rounds = dict(orders), open_rounds(known)
    for slot in rounds:
        if slot not in planned and (default := default_order(known.own, planned)):
            planned[slot] = default
    return {
        slot: order if isinstance(order := planned.get(slot), Action) else None for slot in rounds
    }


def at_best(known: Known, slot: str, orders: Orders) -> Org:
    """The org when a slot's round comes, if every roll before then goes its way."""
    return _when(known, slot, orders, lucky=True)


def at_worst(known: Known, slot: str, orders: Orders) -> Org:
    """The org when a slot's round comes, if its own orders gain nothing and lose every stake."""
    return _when(known, slot, orders, lucky=False)


def _when(known: Known, slot: str, orders: Orders, *, lucky: bool) -> Org:
    if slot == slot_key(known.step):
        return known.own
    org = known.own.but(fixed_limit=known.own.department_limit)
    for earlier, order in plan(known, orders).items():
        if earlier == slot:
            break
        if order and not actions.obstacle(org, order):
            pool = 0
            if needs_roll(order):
                pool, org = draw(org, order, ordered=earlier in orders)
            org = _after(org, order, pool if lucky else 0, known.rules, lucky=lucky)
    return org


def _after(org: Org, order: Action, successes: int, rules: Rules, *, lucky: bool) -> Org:
    match order:
        case Extract():
            gain = actions.extracted(successes, org.extraction_cap, rules)
            return shift(org, ("material", gain))[0]
        case Recruit():
            return shift(org, ("human", actions.joining(successes, org, order)))[0]
        case Build():
            return actions.build(org, order).org
        case Warfare():
            stake = warfare.affordable_stake(org, order)
            fought = warfare.clash(
                successes, 0 if lucky else stake.total, stake, capture=order.capture
            )
            return shift(org, *warfare.spoils(order, stake, fought))[0]
    return org
