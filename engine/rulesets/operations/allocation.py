"""Sharing out the Operation Roll's successes, within the two limits."""

from collections import Counter
from dataclasses import dataclass

from .events import Funded, Spending
from .orders import Activity, Sharing
from .org import Org


@dataclass(frozen=True)
class Share:
    activity: Activity
    successes: int
    effect: int
    """What they count for."""


@dataclass(frozen=True)
class Allocation:
    maintenance: int
    main: Share
    others: tuple[Share, ...]

    @property
    def funded(self) -> list[Share]:
        return [share for share in (self.main, *self.others) if share.successes]


def effect(successes: int, rating: int) -> int:
    """Successes beyond an ability's rating count half."""
    return min(successes, rating) + max(successes - rating, 0) // 2


def upkeep(org: Org, order: Sharing) -> int:
    due = org.maintenance_due
    return due if order.maintenance is None else min(order.maintenance, due)


def lead_needed(order: Sharing, ability: str) -> int:
    """The least that the main activity must get, for the rolled ability to have the largest."""
    largest = max((each.successes for each in order.others), default=0)
    led = any(each.ability == ability and each.successes == largest for each in order.others)
    return 0 if led else largest


def cost(org: Org, order: Sharing, ability: str) -> int:
    """The successes that it takes to carry out an order in full."""
    asked = sum(each.successes for each in order.others)
    return upkeep(org, order) + asked + lead_needed(order, ability)


def allocate(org: Org, order: Sharing, ability: str, successes: int) -> Allocation:
    """Always legal, because an order may have been filed before the roll."""
    maintenance = min(upkeep(org, order), successes)
    order = fitted(org, order, ability, successes)
    name = order.activity or ability or "Everyday business"
    rest = successes - maintenance - sum(each.successes for each in order.others)
    main = Activity(name=name, ability=ability, secret=order.secret).but(successes=rest)
    activities = [main, *order.others]

    used: Counter[str] = Counter()
    shares = {}
    # Open activities count first, so that their public effect says nothing of a secret one.
    for place, each in sorted(enumerate(activities), key=lambda pair: pair[1].secret):
        before, rating = used[each.ability], org.rating(each.ability)
        used[each.ability] += each.successes
        counts = effect(used[each.ability], rating) - effect(before, rating)
        shares[place] = Share(each, each.successes, counts)
    first, *others = (shares[place] for place in sorted(shares))
    return Allocation(maintenance, first, tuple(others))


def fitted(org: Org, order: Sharing, ability: str, successes: int) -> Sharing:
    """The order, cut from its last activity upwards until the roll can pay for it."""
    while order.others and cost(org, order, ability) > successes:
        *kept, last = order.others
        overspent = upkeep(org, order) + sum(each.successes for each in order.others) - successes
        # Beyond the overspend, cut 1 at a time: each cut may also lower the main activity's need.
        left = last.successes - max(overspent, 1)
        if left > 0:
            kept.append(last.but(successes=left))
        order = order.but(others=tuple(kept))
    return order


def spending(org: Org, allocation: Allocation) -> Spending:
    activities = tuple(
        Funded(
            name=share.activity.name,
            effect=share.effect,
            spent=share.successes,
            ability=share.activity.ability,
            rating=org.rating(share.activity.ability),
            secret=share.activity.secret,
        )
        for share in allocation.funded
    )
    return Spending(paid=allocation.maintenance, due=org.maintenance_due, activities=activities)
