"""The payments that an org repeats in a season with no order."""

from collections import Counter

from .orders import Budget
from .org import Org
from .pay import made_up


def repeatable(budget: Budget, was: Org, org: Org) -> Budget | None:
    """What `org` can repeat of a budget written for `was`, or None if that is full pay.

    Wealth stands in for a resource that it will not have, such as a borrowed one.
    """
    costs = {line.name: line.cost for line in org.lines}
    own = {each.name for each in org.resources}
    rows = [row for row in budget.in_kind if row.line in costs and not row.repair]
    goods, missing = Counter[str](), Counter[str]()
    for row in rows:
        tally = goods if row.resource in own else missing
        tally[row.line] += row.units * was.worth(row.resource)
    kept = Budget().but(
        pay={
            name: made_up(wealth, missing[name], costs[name] - goods[name])
            for name, wealth in budget.pay.items()
            if name in costs
        },
        in_kind=tuple(row for row in rows if row.resource in own),
    )
    return None if kept == Budget() else kept
