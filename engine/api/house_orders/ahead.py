"""Looking ahead: what an org's earlier orders may have done by the time a slot is played."""

from collections.abc import Iterable, Mapping

from engine.api.house.actions import Action
from engine.api.house.system import HouseOrder
from engine.api.house.tracks import MAX_AMOUNT
from engine.api.house_orders import sight
from engine.api.house_orders.resolving import unpaid
from engine.api.house_orders.sight import AnyKnown
from engine.api.ruleset import Orders

_ANY_AMOUNT = 2 * MAX_AMOUNT
"""It crosses the widest range."""


def earlier(known: AnyKnown, slot: str, orders: Orders) -> list[Action]:
    """The house actions that come before a slot. Slots are played in the order of their keys."""
    before = (orders[key] for key in sorted(orders) if key < slot)
    keys = (each.which for each in before if isinstance(each, HouseOrder))
    return [known.house.actions[key] for key in keys if key in known.house.actions]


def swing(action: Action, *, lucky: bool, may_fail: bool = False) -> dict[str, int]:
    """The most, or the least, that an action can add to each rating of the org that takes it.

    One that `may_fail` to be paid for may also add nothing.
    """
    possible = _gains(action)
    keys = dict.fromkeys((*action.cost, *(key for each in possible for key in each)))
    extreme = max if lucky else min
    net = {k: extreme(each.get(k, 0) for each in possible) - action.cost.get(k, 0) for k in keys}
    return {key: extreme(by, 0) for key, by in net.items()} if may_fail else net


def bounds(known: AnyKnown, actions: Iterable[Action]) -> tuple[dict[str, int], dict[str, int]]:
    """The least and the most that the org can have of each track after these actions."""
    ratings, least = sight.ratings(known), sight.own_values(known)
    # The ruleset's own orders may have raised its own ratings, so those might pay for anything.
    most = least | {key: ratings[key].max for key in least if key not in known.house.tracks}
    for action in actions:
        if unpaid(action, ratings, most):
            continue
        may_fail = bool(unpaid(action, ratings, least))
        for values, lucky in (least, False), (most, True):
            for key, by in swing(action, lucky=lucky, may_fail=may_fail).items():
                if key in values:
                    values[key] = ratings[key].clamped(values[key] + by)
    return least, most


def _gains(action: Action) -> list[Mapping[str, int]]:
    if not action.roll:
        result, _ = action.outcome(0)
        return [result.own if result else {}]
    gains: list[Mapping[str, int]] = [
        {key: by * (_ANY_AMOUNT if each.per else 1) for key, by in each.own.items()}
        for each in action.outcomes
    ]
    has_fallback = any(each.at_least is None for each in action.outcomes)
    is_sure = has_fallback and not any(each.per for each in action.outcomes)
    return gains if is_sure else [*gains, {}]
