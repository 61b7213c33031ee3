"""One round: every overt action is announced, then all are carried out in turn order."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.facts import DISMISS, GM, Fact, OrgId, Prompt, private, public
from engine.api.ruleset import Orders, Outcome
from engine.api.rulings import rulings_on
from engine.api.text import bold, listed, quotation

from . import actions, covert, warfare
from .actions import Result
from .assets import privately
from .orders import Action, Build, Extract, Other, Recruit, Warfare, slot_key
from .org import Org, World
from .pools import Roll, draw, draw_defence, roll


class Played(NamedTuple):
    world: World
    facts: list[Fact]
    afterwards: list[Fact]
    """Told when the round ends, because their place in the turn order would name the actor."""


def default_order(org: Org, orders: Orders) -> Extract | None:
    """What a point with no order does: extract if it can, and otherwise pass."""
    ordered = any(isinstance(order, Extract) for order in orders.values())
    return None if ordered or actions.barred(org, Extract) else Extract()


def play(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    slot = slot_key(world.step)
    declared: dict[OrgId, Action] = {}
    defaulted: list[OrgId] = []
    for actor in world.turn_order:
        org, filed = world.orgs[actor], orders.get(actor, {})
        if world.step >= org.action_points:
            continue
        order = filed.get(slot) or default_order(org, filed)
        if isinstance(order, Action):
            declared[actor] = order
        if slot not in filed:
            defaulted.append(actor)

    facts, afterwards = [_announcement(world, declared)], []
    for actor in defaulted:
        name, default = world.name_of(actor), "extracts" if actor in declared else "passes"
        facts.append(private(actor, [f"⏳ {bold(name)} gave no order, so it {default}"]))
    for actor, action in declared.items():
        played = _take(world, world.orgs[actor], action, dice, ordered=actor not in defaulted)
        world = played.world
        facts += played.facts
        afterwards += played.afterwards
    return Outcome(world, [*facts, *afterwards])


def _announcement(world: World, declared: Mapping[OrgId, Action]) -> Fact:
    overt = {org: order for org, order in declared.items() if not order.covert}
    lines = [f"📣 {bold('Announced')}"]
    for org, order in overt.items():
        against = f" on {world.name_of(order.target)}" if isinstance(order, Warfare) else ""
        lines.append(f"{world.name_of(org)}: {order.label}{against}")
    # A pass, a covert action and having no point left all look alike.
    if quiet := [world.name_of(org) for org in world.turn_order if org not in overt]:
        lines.append(f"Nothing from {listed(quiet)}")
    return public(lines)


def _take(world: World, org: Org, order: Action, dice: Dice, *, ordered: bool) -> Played:
    reason = actions.obstacle(org, order)
    if isinstance(order, Warfare) and order.target not in world.orgs:
        reason = f"{world.name_of(order.target)} has left the game."
    if order.once_a_month:
        org = org.but(used=(*org.used, order.action))
    if reason:
        return Played(world.with_org(org), _failure(org, order, reason), [])

    pool, org = draw(org, order, ordered=ordered)
    rolled = roll(pool, world.rules, dice.at(org.id, "act"))
    return _report(world, order, rolled, _carry_out(world, org, order, rolled, dice), dice)


def _failure(org: Org, order: Action, reason: str) -> list[Fact]:
    headline = f"🚫 {bold(org.name)}'s {order.label} order comes to nothing"
    in_public = public((headline,), actor=org.id)
    why = private(org.id, [headline, reason])
    return [why] if order.covert else [in_public, why]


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
            return Result(org, [f"📜 {bold(org.name)} acts"])


def _report(world: World, order: Action, rolled: Roll, result: Result, dice: Dice) -> Played:
    """Decide who hears what of a result."""
    org, victim = result.org, result.victim
    world = world.with_org(org, victim.org) if victim else world.with_org(org)
    headline, *working = result.lines
    narration = quotation(order.narration)
    hiding = [f"🎲 {rolled} to stay hidden"] if order.covert and not order.rolls else []
    deed = public(
        (headline, *narration, *working, *hiding),
        actor=org.id,
        dice=tuple(faces for faces in (rolled.faces, victim and victim.defence) if faces),
    )
    victim_news = privately(victim.org, victim.news) if victim else []
    afterwards = []
    if order.covert:
        lines = (f"{headline} 🔒 covertly", *deed.lines[1:], *result.news)
        found = covert.detection(world, org, order.skill, rolled.successes, deed, dice)
        facts = [deed.but(audience=(org.id, GM), lines=lines), *found.facts]
        if victim and victim.org.id not in found.aware:
            blow = Fact(audience=(victim.org.id,), lines=victim.anonymous, dice=(victim.defence,))
            afterwards.append(blow)
        afterwards += victim_news
    else:
        facts = [deed, *privately(org, result.news), *victim_news]
    if isinstance(order, Other):
        question = (f"❓ What comes of this action by {bold(org.name)}?", *narration)
        prompt = Prompt(seat=GM, answers=(*rulings_on(org.id), DISMISS))
        facts.append(Fact(audience=(GM,), lines=question, prompt=prompt))
    return Played(world, facts, afterwards)
