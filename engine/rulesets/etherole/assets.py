"""Gaining and losing assets, and what follows: waste, bankruptcy and closed departments."""

from engine.api.facts import Fact, moved, private

from .events import Bankrupted, Recovered, Reorganized, Wasted
from .org import MAX_RATING, Asset, Org

Change = tuple[Asset, int]
Changed = tuple[Org, list[Fact]]
"""An org, and the news that only it and the GM may hear."""


def shift(org: Org, *changes: Change) -> Changed:
    """Apply all the changes of one action. Bankruptcy is checked only after the last."""
    after, waste = org, []
    for asset, points in changes:
        if not points:
            continue
        total = after.rating(asset) + points
        if (over := total - MAX_RATING) > 0:
            wasted = Wasted(actor=org.id, asset=asset, points=over)
            waste.append(private(org.id, wasted, *moved(org.id, "wasted", **{asset: -over})))
        after = after.but(**{asset: min(max(total, 0), MAX_RATING)})
    after, news = aftermath(org, after)
    return after, [*waste, *news]


def aftermath(before: Org, org: Org) -> Changed:
    """What follows from any change to an org's ratings."""
    news: list[Fact] = []
    if org.bankrupt and not before.bankrupt:
        org, news = go_bankrupt(org)
    elif before.bankrupt and not org.bankrupt:
        org, news = org.but(last_chance=False), [private(org.id, Recovered(target=org.id))]
    was, now = before.department_limit, org.department_limit
    if affected := org.departments[min(was, now) : max(was, now)]:
        names = tuple(each.name for each in affected)
        news.append(
            private(org.id, Reorganized(target=org.id, departments=names, opened=now > was))
        )
    return org, news


def go_bankrupt(org: Org) -> Changed:
    lost = Bankrupted(target=org.id, projects=tuple(each.name for each in org.unfinished))
    return org.but(projects=org.finished), [private(org.id, lost)]
