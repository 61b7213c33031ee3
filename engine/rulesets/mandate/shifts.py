"""Which Shifts of Policy and Structure are possible, and what they do to a sheet."""

from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS, Refusal
from engine.api.text import fold, quoted
from engine.api.world import MAX_ORGS

from .goals import GOALS, Goal
from .known import Scene
from .orders import Shift
from .org import Org

MISSING = {
    "text": "Fill in its wording, or its name.",
    "intimacy": "Choose the Intimacy.",
    "member": "Choose the leader.",
    "target": "Choose the other org.",
}


def check(scene: Scene, org: Org, order: Shift) -> None:
    """Asked when it is filed, when it starts, and again when the work is done."""
    reform = GOALS[order.goal]
    for field in reform.needs:
        if not fold(getattr(order, field) or ""):
            raise Refusal(f"{reform.label}: {MISSING[field]}")
    if order.secret and reform.tie:
        raise Refusal("Ties between orgs are public, so this cannot be secret.")
    if order.aim and (problem := obstacle(scene, org.id, order.goal, order.aim)):
        raise Refusal(problem)
    if "intimacy" in reform.needs and order.intimacy not in org.intimacies:
        raise Refusal(f"{quoted(order.intimacy)} is no longer an Intimacy.")
    if "member" in reform.needs and order.member not in members(org, order.goal):
        raise Refusal(f"{order.member} cannot take that role, or is the last with authority.")
    match order.goal:
        case "add_intimacy" if len(org.intimacies) >= MAX_ROWS:
            raise Refusal(f"An org holds at most {MAX_ROWS} Intimacies. Remove one first.")
        case "add_intimacy" | "alter_intimacy" if fold(order.text) in map(fold, org.intimacies):
            raise Refusal(f"{quoted(order.text)} is already an Intimacy. Word another.")
        case "spawn" if len(scene.orgs) >= MAX_ORGS:
            raise Refusal(f"A campaign holds at most {MAX_ORGS} orgs, so there is no room.")
        case "spawn" if any(fold(each.name) == fold(order.text) for each in scene.orgs.values()):
            raise Refusal(f"There is already an org called {order.text}. Choose another name.")


def members(org: Org, goal: Goal) -> list[str]:
    """The members whose role can change. Someone must be left to give orders."""
    names = [each.name for each in org.leaders if each.authority == (goal == "demote")]
    return [] if goal == "demote" and len(names) == 1 else names


def obstacle(scene: Scene, org: OrgId, goal: Goal, other: OrgId) -> str:
    """Why these two orgs cannot make this change to their ties."""
    junior, senior = (org, other) if goal == "join" else (other, org)
    name = scene.name_of
    match goal:
        case "partner" if other in scene.orgs[org].partners:
            return f"{name(org)} and {name(other)} are already partners."
        case "join" | "integrate" if scene.orgs[junior].parent:
            return f"{name(junior)} already has a parent. It must sever that tie first."
        case "join" | "integrate" if scene.under(senior, junior):
            return f"{name(senior)} is under {name(junior)}, so it cannot also be over it."
        case "sever" if not scene.tied(org, other):
            return f"{name(org)} has no tie to {name(other)}."
        case "absorb" if scene.orgs[other].parent != org:
            return f"{name(other)} is not a subsidiary of {name(org)}."
    return ""


def reformed(org: Org, order: Shift) -> tuple[Org, str]:
    """The org after a Shift that concerns it alone, and the change in words."""
    kept = tuple(each for each in org.intimacies if each != order.intimacy)
    match order.goal:
        case "add_intimacy":
            return org.but(intimacies=(*org.intimacies, order.text)), f"Gains {quoted(order.text)}"
        case "alter_intimacy":
            return org.but(intimacies=(*kept, order.text)), f"Now holds {quoted(order.text)}"
        case "remove_intimacy":
            return org.but(intimacies=kept), f"Lets go of {quoted(order.intimacy)}"
        case "motivation":
            return org.but(motivation=order.text), f"Now exists for {quoted(order.text)}"
    rises = order.goal == "empower"
    leaders = (e.but(authority=rises) if e.name == order.member else e for e in org.leaders)
    line = f"{order.member} {'gains' if rises else 'loses'} authority"
    return org.but(leaders=tuple(leaders)), line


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
