"""Long work of both kinds: beginning it, rolling it when it is due, and dropping it."""

from engine.api.dice import Dice
from engine.api.facts import DISMISS, GM, Answer, Fact, OrgId, Prompt, private, told, under
from engine.api.ruleset import Orders, Outcome

from . import audit, restructuring
from .chart import opening
from .events import AuditBegun, AuditScheduled, Dropped, Obstacle, RestructuringBegun
from .orders import Audit, Restructure, long_work
from .org import Auditing, Org, Restructuring, World


def begin(world: World, org_id: OrgId, orders: Orders) -> Outcome[World]:
    org, facts = world.orgs[org_id], []
    for slot, order in long_work(orders).items():
        match order:
            case Audit():
                org, news = _begin_audit(world, org, order, slot)
            case Restructure():
                org, news = _begin_restructuring(world, org, order, slot)
        facts += news
    return Outcome(world.with_org(org), facts)


def _begin_audit(world: World, org: Org, order: Audit, slot: str) -> tuple[Org, list[Fact]]:
    work = Auditing(id=f"{world.turn}.{slot}", order=order, since=opening(world.turn))
    if reason := audit.obstacle(world, org, work):
        return org, [_dropped(org, work, reason)]
    begun = AuditBegun(actor=org.id, target=order.target, action=order.action)
    scheduled = AuditScheduled(**begun.model_dump(), due=audit.due(world, org, work))
    org = org.but(audits=(*org.audits, work))
    if not order.target:
        return org, [private(org.id, scheduled)]
    return org, [told([GM], scheduled), told([org.id], begun)]


def _begin_restructuring(
    world: World, org: Org, order: Restructure, slot: str
) -> tuple[Org, list[Fact]]:
    work = restructuring.drafted(org, order, world.turn, slot)
    if reason := restructuring.obstacle(org, work):
        return org, [_dropped(org, work, reason)]
    terms = restructuring.terms(org, work)
    begun = RestructuringBegun(actor=org.id, action=order.action, subject=work.subject, terms=terms)
    fact = private(org.id, begun)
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
            org, news = audit.advance(world, org, each, dice.at(org.id))
            facts += news
        world = world.with_org(org)
    return Outcome(world, under("Long work", facts))


def prune(world: World) -> Outcome[World]:
    """End the work that has lost its character, its target or its point."""
    facts: list[Fact] = []
    for org in world.orgs.values():
        lost = {
            each.id: _dropped(org, each, reason)
            for each in org.audits
            if (reason := audit.obstacle(world, org, each))
        } | {
            each.id: _dropped(org, each, reason)
            for each in org.restructurings
            if (reason := restructuring.obstacle(org, each))
        }
        world = world.with_org(org.without_work(*lost))
        facts += lost.values()
    return Outcome(world, facts)


def _dropped(org: Org, work: Auditing | Restructuring, obstacle: Obstacle) -> Fact:
    order = work.order
    dropped = Dropped(actor=org.id, action=order.action, work="restructuring", obstacle=obstacle)
    if isinstance(work, Auditing):
        dropped = dropped.but(work="audit", target=work.order.target)
    elif work in org.restructurings:
        dropped = dropped.but(subject=work.subject)
    return private(org.id, dropped)
