"""One round: every overt action is announced, then all are carried out in turn order."""

from collections.abc import Mapping

from engine.api import covert
from engine.api.dice import Dice, Roll
from engine.api.facts import DISMISS, GM, Fact, OrgId, Prompt, private, public, told
from engine.api.house_orders.resolving import Played
from engine.api.ruleset import Orders, Outcome
from engine.api.rulings import rulings_on

from . import actions, house, scouting, warfare
from .actions import Result, Victim
from .events import (
    Acted,
    Announced,
    Attacked,
    Declared,
    Defaulted,
    Failed,
    Harmed,
    Obstacle,
    Obstructed,
    Struck,
    Unruled,
)
from .orders import Action, Build, Extract, HouseAction, Other, Recruit, Warfare, slot_key
from .org import Org, World
from .pools import draw, draw_defence, roll

_EXTRACT = Extract()


def default_order(org: Org, orders: Orders) -> Extract | None:
    """What a point with no order does: extract if it can, and otherwise pass."""
    ordered = any(isinstance(order, Extract) for order in orders.values())
    return None if ordered or actions.barred(org, Extract) else _EXTRACT


def play(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    slot = slot_key(world.step)
    declared: dict[OrgId, Action | HouseAction] = {}
    defaulted: list[OrgId] = []
    for actor in world.turn_order:
        org, filed = world.orgs[actor], orders.get(actor, {})
        if world.step >= org.action_points:
            continue
        order = filed.get(slot) or default_order(org, filed)
        if isinstance(order, HouseAction):
            declared[actor] = world.house.as_played(order)
        elif isinstance(order, Action):
            declared[actor] = order
        if slot not in filed:
            defaulted.append(actor)

    facts, afterwards = [_announcement(world, declared)], []
    facts += (
        private(org, Defaulted(actor=org, extracts=org in declared, round=world.step + 1))
        for org in defaulted
    )
    for actor, action in declared.items():
        if isinstance(action, HouseAction):
            played = house.take(world, world.orgs[actor], action, dice)
        else:
            played = _take(world, world.orgs[actor], action, dice, ordered=actor not in defaulted)
        world = played.world
        facts += played.facts
        afterwards += played.afterwards
    return Outcome(scouting.watched(world, facts), [*facts, *afterwards])


def _announcement(world: World, declared: Mapping[OrgId, Action | HouseAction]) -> Fact:
    overt = {
        org: Declared(
            org=org, label=getattr(order, "which", order.label), target=getattr(order, "target", "")
        )
        for org, order in declared.items()
        if not order.covert
    }
    # A pass, a covert action and having no point left all look alike.
    quiet = tuple(org for org in world.turn_order if org not in overt)
    return public(Announced(overt=tuple(overt.values()), quiet=quiet))


def _take(world: World, org: Org, order: Action, dice: Dice, *, ordered: bool) -> Played[World]:
    reason = actions.obstacle(org, order)
    if isinstance(order, Warfare) and order.target not in world.orgs:
        reason = Obstacle(cause="target_gone")
    if order.once_a_month:
        org = org.but(used=(*org.used, order.action))
    if reason:
        return Played(world.with_org(org), _failure(org, order, reason), [])

    pool, org = draw(org, order, ordered=ordered)
    rolled = roll(pool, world.rules, dice.at(org.id, "act"))
    return _report(world, order, rolled, _carry_out(world, org, order, rolled, dice), dice)


def _failure(org: Org, order: Action, reason: Obstacle) -> list[Fact]:
    failed = Failed(actor=org.id, action=order.action, label=order.label)
    gone = order.target if isinstance(order, Warfare) and reason.cause == "target_gone" else ""
    why = Obstructed(**vars(failed) | {"target": gone}, obstacle=reason, covert=order.covert)
    return [*([] if order.covert else [public(failed)]), private(org.id, why)]


def _carry_out(world: World, org: Org, order: Action, rolled: Roll, dice: Dice) -> Result:
    match order:
        case Extract():
            return actions.extract(org, rolled, world.rules)
        case Recruit():
            return actions.recruit(org, order, rolled)
        case Build():
            return actions.build(org, order)
        case Warfare():
            pool, target = draw_defence(world.orgs[order.target])
            defence = roll(pool, world.rules, dice.at(target.id, "defend", org.id))
            return warfare.wage(org, target, order, rolled, defence)
        case Other():
            return Result(org, Acted(actor=org.id))


def _report(world: World, order: Action, rolled: Roll, result: Result, dice: Dice) -> Played[World]:
    """Decide who hears what of a result."""
    org, victim = result.org, result.victim
    world = world.with_org(org, victim.org) if victim else world.with_org(org)
    deed = result.deed.but(action=order.action, narration=order.narration)
    changes = *result.changes, *(victim.changes if victim else ())
    afterwards = []
    if order.covert:
        deed = deed if order.rolls else deed.but(roll=rolled)
        searches = {
            key: roll(rival.pool(order.skill), world.rules, dice.at(key, "detect", org.id))
            for key, rival in world.orgs.items()
            if key != org.id
        }
        found = covert.detection(world, deed, order.label, rolled.successes, searches)
        facts = [private(org.id, covert.Covert.of(deed), *changes), *result.news, *found.facts]
        if victim and isinstance(deed, Attacked):
            afterwards = [*_felt(deed, victim, aware=deed.target in found.aware), *victim.news]
    else:
        facts = [public(deed, *changes), *result.news, *(victim.news if victim else ())]
    if isinstance(order, Other):
        question = Unruled(
            actor=org.id, action=order.action, narration=order.narration, covert=order.covert
        )
        prompt = Prompt(seat=GM, answers=(*rulings_on(org.id), DISMISS), free_form=True)
        facts.append(told([GM], question, prompt=prompt))
    return Played(world, facts, afterwards)


def _felt(deed: Attacked, victim: Victim, *, aware: bool) -> list[Fact]:
    """What a covert attack's target is told of its loss."""
    known = deed.model_dump(include={"target", "action", "asset", "capture", "taken"})
    if not aware:
        return [told([deed.target], Struck(**known, defence=deed.defence), *victim.changes)]
    harmed = Harmed(**known, actor=deed.actor)
    return [told([deed.target], harmed, *victim.changes)] if deed.taken else []
