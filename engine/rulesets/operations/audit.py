"""Audits: one roll against Secrecy, after a wait that depends on Size."""

from itertools import takewhile
from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.exalted.calendar import date
from engine.api.exalted.dice import roll
from engine.api.facts import DISMISS, GM, Fact, Prompt
from engine.api.rulings import rulings_on
from engine.api.text import aside, bold, quotation

from .chart import interval, next_roll, opening
from .difficulty import needed, needing
from .entries import dossier
from .orders import Audit
from .org import Auditing, Dossier, Org, World
from .reports import report
from .traits import Pool

AUTHORITY = 2
ONCE = "An org can start only one audit of each target a season."


class Terms(NamedTuple):
    """An audit's numbers. When its target is a rival, only the GM may see them."""

    difficulty: int
    interval: int


def pool(org: Org, order: Audit) -> Pool:
    who = org.character(order.character)
    assert who
    return who.auditing(order.bonus)


def terms(org: Org, order: Audit, target: Org) -> Terms:
    who = org.character(order.character)
    leads = target.id == org.id and who is not None and who.standing == "leader"
    shift = -AUTHORITY if leads or order.authority else 0
    names = [order.character, org.name] if order.target else [order.character]
    secrecy = target.against("secrecy", order, *names, shift=shift)
    return Terms(secrecy, interval(target.size + shift))


def obstacle(world: World, org: Org, work: Auditing) -> str:
    """Why it cannot begin, or cannot go on."""
    order = work.order
    older = takewhile(lambda each: each.id != work.id, org.audits)
    if any((each.order.target, each.since) == (order.target, work.since) for each in older):
        return ONCE
    if order.target and order.target not in world.orgs:
        return f"{world.name_of(order.target)} has left the game."
    return "" if org.character(order.character) else f"{order.character} is no longer on the sheet."


def due(world: World, org: Org, work: Auditing) -> int:
    wait = terms(org, work.order, world.orgs[work.order.target or org.id]).interval
    return next_roll(work.since, wait, world.turn)


def advance(world: World, org: Org, work: Auditing, dice: Dice) -> tuple[Org, list[Fact]]:
    """Roll it, if its time has come. The target never hears of it."""
    order, time = work.order, due(world, org, work)
    if time > opening(world.turn + 1):
        return org, []
    target = world.orgs[order.target or org.id]
    difficulty = terms(org, order, target).difficulty
    rolled = roll(pool(org, order).dice, dice, work.id)
    success = rolled.successes >= needed(difficulty)

    head = f"🔍 {bold(org.name)} audits {target.name if order.target else 'itself'}"
    result = ["✅ It succeeds" if success else "It fails: too few successes. Nothing is learned."]
    asks = success and bool(order.question)
    if asks:
        result += ["For the GM:", *quotation(order.question)]
    thrown = f"🎲 {rolled.in_words()}"
    whole = [head, f"{thrown}, {needing(difficulty)}", aside(f"On {date(time)}"), *result]
    answer = Prompt(seat=GM, answers=(rulings_on(org.id).tell, DISMISS)) if asks else None
    fact = report(org, whole).but(dice=(rolled.faces,), prompt=answer)
    org = org.without_work(work.id)
    if not order.target:
        return org, [fact]

    found = dossier(target) if success else ()
    if success:
        org = org.but(dossiers=org.dossiers | {target.id: Dossier(season=world.turn, lines=found)})
    theirs = fact.but(audience=(org.id,), lines=(head, thrown, *result, *found), prompt=None)
    return org, [fact.but(audience=(GM,)), theirs]
