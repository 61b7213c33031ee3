"""An order's chances and likely finishing date, in words."""

from engine.api.exalted.calendar import date
from engine.api.exalted.dice import chance_to_meet
from engine.api.ruleset import Orders
from engine.api.text import aside, percent

from .chances import ROLLS_AHEAD, hopeless, likely_date, outlook
from .known import Known
from .orders import Contest
from .projects import Project
from .review import drafted
from .searching import chance_found, pool
from .terms import modified

UNPROTECTED = aside("Unless they are protected")


def odds(known: Known, slot: str, orders: Orders) -> list[str]:
    _, project = drafted(known, slot, orders)
    if project is None:
        return []
    new = project.id == slot
    lines = _prospects(known, project, new=new)
    if new and project.secret and known.rivals:
        found = chance_found(pool(known.own), pool(known.own))
        lines.append(f"A rival of your Competence has a {percent(found)} chance to find it")
    return lines


def _prospects(known: Known, project: Project, *, new: bool) -> list[str]:
    if hopeless(project) or project.standing:
        return []
    if new and project.order.blind:
        return _blind(known, project)
    if project.shortfall:
        return [f"It fails unless it gets {project.shortfall} more Capital"]
    if project.order.attack:
        passes = chance_to_meet(project.terms.pool, project.terms.difficulty)
        return [f"{percent(passes)} that a roll succeeds", UNPROTECTED]
    ahead, when = outlook(project), likely_date(project)
    pace = f"Likely to take over {ROLLS_AHEAD} rolls"
    if when and project.id not in known.own.paused:
        pace = f"{percent(ahead.by_then)} to finish by {date(when)}"
    elif when:
        pace = "It is paused for now"
    return [pace, f"{percent(ahead.chance)} to succeed in the end", aside("If nobody interferes")]


def _blind(known: Known, project: Project) -> list[str]:
    """A line for each number that the rival might have."""
    contest = isinstance(project.order, Contest)
    unknown = "its difficulty" if contest else "their Competence"
    lines = [f"That a roll succeeds, if {unknown} is:"]
    for theirs in range(1, (5 if contest else known.rules.max_asset) + 1):
        difficulty = max(theirs - 1, 1) if contest else theirs
        guess = project.terms.but(difficulty=difficulty, cost=difficulty)
        terms = modified(guess, project.order, project.order)
        short = project.but(terms=terms).shortfall
        passes = chance_to_meet(project.terms.pool, terms.difficulty + short)
        lacking = f", but you are {short} Capital short" if short else ""
        lines.append(f"{theirs}: {percent(passes)}{lacking}")
    return lines if contest else [*lines, UNPROTECTED]
