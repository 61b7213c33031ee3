"""Which Shifts of Policy and Structure are possible, and what they do to a sheet."""

from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS
from engine.api.text import fold
from engine.api.world import MAX_ORGS

from .goals import GOALS, Goal
from .known import Scene
from .obstacles import Blocked, Cause
from .orders import Shift
from .org import Org
from .records import Reformed

MISSING: dict[str, Cause] = {
    "text": "no_text",
    "intimacy": "no_intimacy",
    "member": "no_member",
    "target": "no_target",
}


def check(scene: Scene, org: Org, order: Shift) -> None:
    """Asked when it is filed, when it starts, and again when the work is done."""
    reform = GOALS[order.goal]
    for field in reform.needs:
        if not fold(getattr(order, field) or ""):
            raise Blocked(MISSING[field], thing=reform.label)
    if order.secret and reform.tie:
        raise Blocked("secret_tie")
    if order.aim and (problem := obstacle(scene, org.id, order.goal, order.aim)):
        raise problem
    if "intimacy" in reform.needs and order.intimacy not in org.intimacies:
        raise Blocked("intimacy_gone", thing=order.intimacy)
    if "member" in reform.needs and order.member not in members(org, order.goal):
        raise Blocked("wrong_member", thing=order.member)
    match order.goal:
        case "add_intimacy" if len(org.intimacies) >= MAX_ROWS:
            raise Blocked("too_many_intimacies")
        case "add_intimacy" | "alter_intimacy" if fold(order.text) in map(fold, org.intimacies):
            raise Blocked("intimacy_held", thing=order.text)
        case "spawn" if len(scene.orgs) >= MAX_ORGS:
            raise Blocked("too_many_orgs")
        case "spawn" if any(fold(each.name) == fold(order.text) for each in scene.orgs.values()):
            raise Blocked("name_taken", thing=order.text)


def members(org: Org, goal: Goal) -> list[str]:
    """The members whose role can change. Someone must be left to give orders."""
    names = [each.name for each in org.leaders if each.authority == (goal == "demote")]
    return [] if goal == "demote" and len(names) == 1 else names


def obstacle(scene: Scene, org: OrgId, goal: Goal, other: OrgId) -> Blocked | None:
    """Why these two orgs cannot make this change to their ties."""
    junior, senior = (org, other) if goal == "join" else (other, org)
    match goal:
        case "partner" if other in scene.orgs[org].partners:
            return Blocked("already_partners", scene.name_of, org=org, other=other)
        case "join" | "integrate" if scene.orgs[junior].parent:
            return Blocked("has_parent", scene.name_of, org=junior)
        case "join" | "integrate" if scene.under(senior, junior):
            return Blocked("would_loop", scene.name_of, org=senior, other=junior)
        case "sever" if not scene.tied(org, other):
            return Blocked("no_tie", scene.name_of, org=org, other=other)
        case "absorb" if scene.orgs[other].parent != org:
            return Blocked("not_subsidiary", scene.name_of, org=other, other=org)
    return None


def reformed(org: Org, order: Shift) -> tuple[Org, Reformed]:
    """The org after a Shift that concerns it alone, and what changed."""
    kept = tuple(each for each in org.intimacies if each != order.intimacy)
    change = Reformed(goal=order.goal, name=getattr(order, GOALS[order.goal].needs[-1]))
    match order.goal:
        case "add_intimacy":
            return org.but(intimacies=(*org.intimacies, order.text)), change
        case "alter_intimacy":
            return org.but(intimacies=(*kept, order.text)), change
        case "remove_intimacy":
            return org.but(intimacies=kept), change
        case "motivation":
            return org.but(motivation=order.text), change
    rises = order.goal == "empower"
    leaders = (e.but(authority=rises) if e.name == order.member else e for e in org.leaders)
    return org.but(leaders=tuple(leaders)), change


def retied(org: Org, goal: Goal, other: Org) -> tuple[Org, Org]:
    match goal:
        case "partner":
            return (
                org.but(partners=(*org.partners, other.id)),
                other.but(partners=(*other.partners, org.id)),
            )
        case "join":
            return org.but(parent=other.id), other
        case "integrate":
            return org, other.but(parent=org.id)
    return org.unlinked(other.id), other.unlinked(org.id)
