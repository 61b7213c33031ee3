"""Gaining and losing assets, and what follows: waste, bankruptcy and closed departments."""

from collections.abc import Sequence

from engine.api.facts import Fact, private
from engine.api.text import bold, counted, listed, quoted, signed

from .org import ASSETS, MATERIAL, MAX_RATING, Asset, Org

Change = tuple[Asset, int]
Changed = tuple[Org, list[str]]
"""An org, and the news that only it and the GM may hear."""


def shift(org: Org, *changes: Change) -> Changed:
    """Apply all the changes of one action. Bankruptcy is checked only after the last."""
    after, waste = org, []
    for asset, points in changes:
        total = after.rating(asset) + points
        if total > MAX_RATING:
            wasted = f"{total - MAX_RATING} {ASSETS[asset]}"
            waste.append(f"⚠️ {bold(org.name)} wastes {wasted}: the most is {MAX_RATING}")
        after = after.but(**{asset: min(max(total, 0), MAX_RATING)})
    after, news = aftermath(org, after)
    return after, [*waste, *news]


def aftermath(before: Org, org: Org) -> Changed:
    """What follows from any change to an org's ratings."""
    news: list[str] = []
    if org.bankrupt and not before.bankrupt:
        org, news = go_bankrupt(org)
    elif before.bankrupt and not org.bankrupt:
        org, news = org.but(last_chance=False), [f"✅ {bold(org.name)} is no longer bankrupt"]
    was, now = before.department_limit, org.department_limit
    if moved := org.departments[min(was, now) : max(was, now)]:
        verb = "reopens" if now > was else "has to close"
        news.append(f"🗂️ {bold(org.name)} {verb} {listed(each.name for each in moved)}")
    return org, news


def go_bankrupt(org: Org) -> Changed:
    news = [f"🚨 {bold(org.name)} is bankrupt: it has no {MATERIAL}"]
    news += [f"{quoted(project.name)} is lost for good" for project in org.unfinished]
    return org.but(projects=org.finished), news


def projects_at_stake(org: Org) -> str:
    """What bankruptcy would end, for an org with an unfinished project."""
    first, *rest = org.unfinished
    others = f" and {counted(len(rest), 'other project')}" if rest else ""
    return f"{quoted(first.name)}{others}"


def tally(*changes: Change) -> str:
    """Changes in words. It gives no total, so anyone may read it."""
    return ", ".join(f"{signed(points)} {ASSETS[asset]}" for asset, points in changes if points)


def privately(org: Org, news: Sequence[str]) -> list[Fact]:
    return [private(org.id, news)] if news else []
