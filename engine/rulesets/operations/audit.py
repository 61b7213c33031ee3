"""Audits: one roll against Secrecy, after a wait that depends on Size."""

from itertools import takewhile
from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.exalted.dice import roll
from engine.api.facts import DISMISS, GM, Fact, OrgId, Prompt, finding, private, told
from engine.api.rulings import rulings_on
from engine.api.text import fold

from .chart import interval, next_roll, opening
from .difficulty import needed
from .events import Audited, Obstacle, Reported, SheetFound
from .orders import Audit
from .org import Auditing, Dossier, Findings, Org, Tie, World
from .traits import Pool

AUTHORITY = 2
WHOLE_DOSSIERS = 8
"""Were each of 25 orgs to keep every rival's lists, the campaign could outgrow an export."""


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


def obstacle(world: World, org: Org, work: Auditing) -> Obstacle | None:
    """Why it cannot begin, or cannot go on."""
    order = work.order
    older = takewhile(lambda each: each.id != work.id, org.audits)
    if any((each.order.target, each.since) == (order.target, work.since) for each in older):
        return Obstacle(cause="once_a_season")
    if order.target and order.target not in world.orgs:
        return Obstacle(cause="target_gone")
    if not org.character(order.character):
        return Obstacle(cause="character_gone", thing=order.character)
    return None


def due(world: World, org: Org, work: Auditing) -> int:
    wait = terms(org, work.order, world.orgs[work.order.target or org.id]).interval
    return next_roll(work.since, wait, world.turn)


def findings(world: World, target: Org) -> Findings:
    ids = {fold(org.name): org.id for org in world.orgs.values()}
    intimacies, ties = [], []
    for each in target.intimacies:
        for side in "favours", "opposes":
            if named := ids.get(fold(getattr(each, side))):
                ties.append(Tie(intimacy=each.name, side=side, org=named))
                each = each.but(**{side: ""})
        intimacies.append(each)
    return target.findings.but(intimacies=tuple(intimacies), ties=tuple(ties))


def advance(world: World, org: Org, work: Auditing, dice: Dice) -> tuple[Org, list[Fact]]:
    """Roll it, if its time has come. The target never hears of it."""
    order, time = work.order, due(world, org, work)
    if time > opening(world.turn + 1):
        return org, []
    target = world.orgs[order.target or org.id]
    difficulty = terms(org, order, target).difficulty
    rolled = roll(pool(org, order).dice, dice, work.id)
    success = rolled.successes >= needed(difficulty)

    known = Reported(
        actor=org.id,
        target=order.target,
        action=order.action,
        narration=order.question if success else "",
        faces=rolled.faces,
        success=success,
    )
    whole = Audited(**known.model_dump(exclude={"findings"}), difficulty=difficulty, time=time)
    answers = (rulings_on(org.id).tell, DISMISS)
    question = Prompt(seat=GM, answers=answers, free_form=True) if known.narration else None
    org = org.without_work(work.id)
    if not order.target:
        return org, [private(org.id, whole, prompt=question)]

    secret = None
    if success:
        found = SheetFound(actor=target.id, findings=findings(world, target))
        known, secret = known.but(findings=found.findings), finding(org.id, found)
        dossier = Dossier(season=world.turn, findings=known.findings)
        org = org.but(dossiers=_with_dossier(org.dossiers, target.id, dossier))
    return org, [told([GM], whole, prompt=question), told([org.id], known, prompt=secret)]


def _with_dossier(held: dict[OrgId, Dossier], rival: OrgId, new: Dossier) -> dict[OrgId, Dossier]:
    """The oldest keep only their ratings and abilities. The history still has them in full."""
    dossiers = held | {rival: new}
    newest_first = sorted(dossiers, key=lambda org: (org != rival, -dossiers[org].season))
    for org in newest_first[WHOLE_DOSSIERS:]:
        old = dossiers[org]
        if old.findings and not old.abridged:
            kept = Findings(ratings=old.findings.ratings, abilities=old.findings.abilities)
            dossiers[org] = old.but(findings=kept, abridged=True)
    return dossiers
