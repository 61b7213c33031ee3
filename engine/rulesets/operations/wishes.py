"""Whose allocation is followed: the players', the GM's or nobody's."""

from engine.api.ruleset import Orders
from engine.api.text import listed

from .allocation import fitted, named
from .orders import ALLOCATION, DECISION, Allocate, Sharing
from .org import Org, Rules


def followed(orders: Orders, rules: Rules, *, control: bool) -> Sharing:
    wishes, decision = orders.get(ALLOCATION), orders.get(DECISION)
    order = wishes if control else decision or (wishes if rules.wishes_stand else None)
    return order if isinstance(order, Sharing) else Allocate()


def unmet(org: Org, orders: Orders, rules: Rules) -> Sharing | None:
    """The players' allocation, if something else is done when nobody has control."""
    wishes = orders.get(ALLOCATION)
    if not isinstance(wishes, Sharing):
        return None
    instead = followed(orders, rules, control=False)
    return None if _shares(org, wishes) == _shares(org, instead) else wishes


def affordable(org: Org, order: Sharing) -> Sharing:
    """The order, cut to fit the roll if that has been made."""
    return fitted(org, order, org.rolled.ability, org.rolled.successes) if org.rolled else order


def _shares(org: Org, order: Sharing) -> object:
    return affordable(org, order).model_dump(exclude={"action"})


def in_words(order: Sharing) -> str:
    """What the players asked for, whether or not the roll can pay for it."""
    wishes = [] if order.maintenance is None else [f"{order.maintenance} on Maintenance"]
    wishes += [f"{each.successes} on {named(each.name, each.secret)}" for each in order.others]
    main = named(order.activity or "the rolled ability", order.secret)
    return listed([*wishes, f"{'the rest' if wishes else 'everything spare'} on {main}"])
