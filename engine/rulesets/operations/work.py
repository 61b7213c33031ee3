"""Long work of both kinds: beginning it, rolling it when it is due, and dropping it."""

from engine.api.dice import Dice
from engine.api.exalted.calendar import date
from engine.api.facts import DISMISS, GM, Answer, Fact, OrgId, Prompt, under
from engine.api.ruleset import Orders, Outcome
from engine.api.text import aside, bold

from . import audit, restructuring
from .chart import opening
from .orders import Audit, Restructure, long_work
from .org import Auditing, Org, World
from .reports import report


def begin(world: World, org_id: OrgId, orders: Orders) -> Outcome[World]:
    org, facts = world.orgs[org_id], []
    for slot, order in long_work(orders).items():
        match order:
            case Audit():
                org, told = _begin_audit(world, org, order, slot)
            case Restructure():
                org, told = _begin_restructuring(world, org, order, slot)
        facts += told
    return Outcome(world.with_org(org), facts)


def _begin_audit(world: World, org: Org, order: Audit, slot: str) -> tuple[Org, list[Fact]]:
    work = Auditing(id=f"{world.turn}.{slot}", order=order, since=opening(world.turn))
    if reason := audit.obstacle(world, org, work):
        return org, [_dropped(org, "an audit", reason)]
    whom = world.name_of(order.target) if order.target else "itself"
    head = f"🔍 {bold(org.name)} starts to audit {whom}"
    told = report(org, [head, aside(f"It rolls on {date(audit.due(world, org, work))}")])
    org = org.but(audits=(*org.audits, work))
    if not order.target:
        return org, [told]
    return org, [told.but(audience=(GM,)), told.but(audience=(org.id,), lines=(head,))]


def _begin_restructuring(
    world: World, org: Org, order: Restructure, slot: str
) -> tuple[Org, list[Fact]]:
    work = restructuring.drafted(org, order, world.turn, slot)
    if reason := restructuring.obstacle(org, work):
        return org, [_dropped(org, "a restructuring", reason)]
    terms = restructuring.terms(org, work)
    head = f"🔧 {bold(org.name)} starts to restructure"
    fact = report(org, [head, restructuring.title(work), aside(terms.hold_up or str(terms))])
    if not terms.goal:
        price = Answer(label="Set its goal", action="goal", values={"org": org.id, "work": work.id})
        fact = fact.but(prompt=Prompt(seat=GM, answers=(price, DISMISS)))
    return org.but(restructurings=(*org.restructurings, work)), [fact]


def advance(world: World, dice: Dice) -> Outcome[World]:
    """Audits come last, so that each finds a sheet as the season leaves it."""
    facts = []
    for org in world.orgs.values():
        for work in org.restructurings:
            # Earlier work may have taken the last place on a list.
            if not restructuring.obstacle(org, work):
                org, fact = restructuring.advance(org, work, world.turn, dice.at(org.id))
                facts.append(fact)
        world = world.with_org(org)
    cleared = prune(world)
    world = cleared.world
    facts += cleared.facts
    for org in world.orgs.values():
        for each in org.audits:
            org, told = audit.advance(world, org, each, dice.at(org.id))
            facts += told
        world = world.with_org(org)
    return Outcome(world, under("Long work", facts))


def prune(world: World) -> Outcome[World]:
    """End the work that has lost its character, its target or its point."""
    facts: list[Fact] = []
    for org in world.orgs.values():
        lost = {
            each.id: _dropped(org, "an audit", reason)
            for each in org.audits
            if (reason := audit.obstacle(world, org, each))
        } | {
            each.id: _dropped(org, restructuring.title(each), reason)
            for each in org.restructurings
            if (reason := restructuring.obstacle(org, each))
        }
        world = world.with_org(org.without_work(*lost))
        facts += lost.values()
    return Outcome(world, facts)


def _dropped(org: Org, what: str, reason: str) -> Fact:
    return report(org, [f"🚫 {bold(org.name)} drops {what}", reason])
