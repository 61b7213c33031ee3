"""What follows from a deal, and when the GM founds, edits or retires an org."""

from engine.api.ruleset import Outcome

from .assets import Changed, aftermath, go_bankrupt
from .org import Org, World


def settle(before: World, world: World) -> Outcome[World]:
    facts = []
    for org in world.orgs.values():
        old = before.orgs.get(org.id)
        org, news = aftermath(old, org) if old else _founded(org, mid_month=world.step > 0)
        world = world.with_org(org)
        facts += news
    if world.step > 0:
        newcomers_last = dict.fromkeys((*world.turn_order, *world.orgs))
        world = world.but(turn_order=tuple(org for org in newcomers_last if org in world.orgs))
    return Outcome(world, facts)


def _founded(org: Org, *, mid_month: bool) -> Changed:
    if mid_month:
        org = org.but(fixed_limit=org.department_limit)
    return go_bankrupt(org.but(last_chance=not mid_month)) if org.bankrupt else (org, [])
