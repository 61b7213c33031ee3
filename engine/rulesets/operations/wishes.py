"""Whose allocation is followed: the players', the GM's or nobody's."""

from engine.api.ruleset import Orders

from .allocation import fitted
from .events import Authority
from .orders import ALLOCATION, DECISION, Allocate, Sharing
from .org import Org, Rules


def followed(orders: Orders, rules: Rules, *, control: bool) -> Sharing:
    wishes, decision = orders.get(ALLOCATION), orders.get(DECISION)
    order = wishes if control else decision or (wishes if rules.wishes_stand else None)
    return order if isinstance(order, Sharing) else Allocate()


def unmet(org: Org, orders: Orders, rules: Rules) -> Allocate | None:
    """The players' allocation, if something else is done when nobody has control."""
    wishes = orders.get(ALLOCATION)
    if not isinstance(wishes, Allocate):
        return None
    instead = followed(orders, rules, control=False)
    return None if _shares(org, wishes) == _shares(org, instead) else wishes


def decider(org: Org, orders: Orders, rules: Rules) -> Authority:
    """Whose word counts when nobody has control."""
    if ALLOCATION in orders and not unmet(org, orders, rules):
        return "wishes"
    return "gm" if DECISION in orders else "nobody"


def affordable(org: Org, order: Sharing) -> Sharing:
    """The order, cut to fit the roll if that has been made."""
    return fitted(org, order, org.rolled.ability, org.rolled.successes) if org.rolled else order


def _shares(org: Org, order: Sharing) -> object:
    return affordable(org, order).model_dump(exclude={"action"})
