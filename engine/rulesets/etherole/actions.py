"""Extraction, recruitment and building, and any action's obstacles and result."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.api.dice import Faces
from engine.api.forms import MAX_ROWS, action_of
from engine.api.text import bold, quoted

from .assets import shift, tally
from .orders import Action, Build, Extract, Recruit, Warfare
from .org import HUMAN, MATERIAL, MAX_RATING, Org, Project, Rules
from .pools import Roll, counted_successes


@dataclass(frozen=True)
class Victim:
    org: Org
    defence: Faces
    anonymous: tuple[str, ...]
    """The attack as its target sees it without knowing the attacker."""
    news: Sequence[str]


@dataclass(frozen=True)
class Result:
    """What came of one action, before it is decided who hears of it."""

    org: Org
    lines: Sequence[str]
    """For everyone who learns of the action: its dice and changes, and never a total."""
    news: Sequence[str] = ()
    """For the actor and the GM alone."""
    victim: Victim | None = None


def extracted(successes: int, cap: int, rules: Rules) -> int:
    if rules.extraction_cap == "successes":
        return min(successes, cap) // 2
    return min(successes // 2, cap)


def recruited(successes: int) -> int:
    return successes // 2


def vacancies(org: Org, order: Recruit) -> int:
    return max((order.stop_at or MAX_RATING) - org.human, 0)


def extract(org: Org, roll: Roll, rules: Rules) -> Result:
    gain = extracted(roll.successes, org.extraction_cap, rules)
    after, news = shift(org, ("material", gain))
    if gain < roll.successes // 2:
        news.insert(0, f"⚠️ {bold(org.name)} hits its limit: {cap_in_words(org, rules)}")
    outcome = tally(("material", gain)) or "Nothing gained"
    return Result(after, [f"⛏️ {bold(org.name)} extracts", f"🎲 {roll}", outcome], news)


def cap_in_words(org: Org, rules: Rules) -> str:
    lower = f"{org.human} {HUMAN}" if org.human < org.territory else f"{org.territory} Territory"
    cap = org.extraction_cap
    if rules.extraction_cap == "successes":
        return f"with {lower}, no more than {counted_successes(cap)} can count"
    return f"with {lower}, it can gain {cap} at most"


def recruit(org: Org, order: Recruit, roll: Roll) -> Result:
    willing = recruited(roll.successes)
    # Only the order's own limit caps the gain, so that no report reveals a rating of 12.
    gain = min(willing, vacancies(org, order)) if order.stop_at else willing
    after, news = shift(org, ("human", gain))
    if gain < willing:
        news.insert(0, f"✋ {bold(org.name)} turns the rest away: it stops at {order.stop_at}")
    outcome = tally(("human", gain)) or "Nobody joins"
    return Result(after, [f"🤝 {bold(org.name)} recruits", f"🎲 {roll}", outcome], news)


def advanced(org: Org, order: Build) -> Project:
    """The order's project, with one more point built."""
    project = org.project(order.project) or Project(name=order.project, points=order.points or 1)
    return project.but(built=project.built + 1)


def with_project(org: Org, project: Project) -> Org:
    projects = {each.name: each for each in (*org.projects, project)}
    return org.but(projects=tuple(projects.values()))


def build(org: Org, order: Build) -> Result:
    project = advanced(org, order)
    # The point is built before it is paid for, so a project finished by the last coin counts.
    after, news = shift(with_project(org, project), ("material", -1))
    name = quoted(project.name)
    if not project.finished:
        # Private, because the total would betray points that were built covertly.
        progress = f"{project.built} of {project.points} points built"
        news.insert(0, f"🏗️ {bold(org.name)}'s {name}: {progress}")
    verb = "finishes" if project.finished else "works on"
    return Result(after, [f"🏗️ {bold(org.name)} {verb} {name}", tally(("material", -1))], news)


def barred(org: Org, kind: type[Action]) -> str:
    """Why the org can take no action of this kind, if it cannot."""
    if not org.departments:
        return f"{org.name} has no department, so it cannot act. Ask the GM to add one."
    if not org.open_departments:
        return f"{org.name} has no open department. Sell Territory to afford one."
    if action_of(kind) in org.used:
        return f"{org.name} can {kind.label.lower()} only once a month. Choose another action."
    if kind is Extract and org.territory == 0:
        return f"{org.name} has no Territory to extract from. Buy or capture some."
    if kind is Build and org.bankrupt:
        return f"{org.name} has no {MATERIAL} to build with. Gain some first."
    if kind in (Build, Warfare) and org.human == 0:
        return f"{org.name} has no {HUMAN} for the work. Recruit first."
    return ""


def obstacle(org: Org, order: Action) -> str:
    """Why the org cannot carry out this order, if it cannot."""
    if reason := barred(org, type(order)):
        return reason
    if not org.department(order.skill, order.department):
        return f"{org.name} has no open department called {order.department}. Choose another."
    return _building_obstacle(org, order) if isinstance(order, Build) else ""


def _building_obstacle(org: Org, order: Build) -> str:
    project, name = org.project(order.project), quoted(order.project)
    if project is None and order.points is None:
        return f"{org.name} has no project called {name}. Give its points to start it."
    if project is None and len(org.projects) >= MAX_ROWS:
        return f"{org.name} has {MAX_ROWS} projects, the most allowed. Ask the GM to remove one."
    if project and project.finished:
        return f"{org.name} has already finished {name}. Give a new project its own name."
    point = advanced(org, order).built
    if org.human < point:
        return (
            f"{org.name} has {org.human} {HUMAN}, and point {point} of {name} needs {point}. "
            "Recruit first."
        )
    return ""
