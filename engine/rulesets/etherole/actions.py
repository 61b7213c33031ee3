"""Extraction, recruitment and building, and any action's obstacles and result."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.api.dice import Roll
from engine.api.facts import Event, Fact, RatingChange, moved, private
from engine.api.forms import MAX_ROWS, action_of

from .assets import shift
from .events import Built, Extracted, HitLimit, Obstacle, Progressed, Recruited, TurnedAway
from .orders import Action, Build, Extract, Recruit, Warfare
from .org import MAX_RATING, Org, Project, Rules


@dataclass(frozen=True)
class Victim:
    org: Org
    changes: Sequence[RatingChange]
    news: Sequence[Fact]


@dataclass(frozen=True)
class Result:
    """What came of one action, before it is decided who hears of it."""

    org: Org
    deed: Event
    """For everyone who learns of the action."""
    changes: Sequence[RatingChange] = ()
    """The actor's own."""
    news: Sequence[Fact] = ()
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
        news.insert(0, private(org.id, limit_of(org, rules)))
    deed = Extracted(actor=org.id, roll=roll, gain=gain)
    return Result(after, deed, moved(org.id, "extracted", material=gain), news)


def limit_of(org: Org, rules: Rules) -> HitLimit:
    on_successes = rules.extraction_cap == "successes"
    return HitLimit(
        actor=org.id, human=org.human, territory=org.territory, on_successes=on_successes
    )


def recruit(org: Org, order: Recruit, roll: Roll) -> Result:
    willing = recruited(roll.successes)
    # Only the order's own limit caps the gain, so that no report reveals a rating of 12.
    gain = min(willing, vacancies(org, order)) if order.stop_at else willing
    after, news = shift(org, ("human", gain))
    if order.stop_at and gain < willing:
        news.insert(0, private(org.id, TurnedAway(actor=org.id, stop_at=order.stop_at)))
    deed = Recruited(actor=org.id, roll=roll, gain=gain)
    return Result(after, deed, moved(org.id, "recruited", human=gain), news)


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
    if not project.finished:
        # Private, because the total would betray points that were built covertly.
        progress = Progressed(
            actor=org.id, project=project.name, built=project.built, points=project.points
        )
        news.insert(0, private(org.id, progress))
    deed = Built(actor=org.id, project=project.name, finished=project.finished)
    return Result(after, deed, moved(org.id, material=-1), news)


def unstaffed(org: Org, named: str = "") -> Obstacle | None:
    """Why no department can act for the org, or not the one of this name."""
    if not org.departments:
        return Obstacle(cause="no_department")
    if not org.open_departments:
        return Obstacle(cause="none_open")
    is_closed = named and not org.department("mental", named)
    return Obstacle(cause="department_closed", thing=named) if is_closed else None


def barred(org: Org, kind: type[Action]) -> Obstacle | None:
    """Why the org can take no action of this kind, if it cannot."""
    if reason := unstaffed(org):
        return reason
    if action_of(kind) in org.used:
        return Obstacle(cause="once_a_month", thing=kind.label.lower())
    if kind is Extract and org.territory == 0:
        return Obstacle(cause="no_territory")
    if kind is Build and org.bankrupt:
        return Obstacle(cause="no_material")
    if kind in (Build, Warfare) and org.human == 0:
        return Obstacle(cause="no_people")
    return None


def obstacle(org: Org, order: Action) -> Obstacle | None:
    """Why the org cannot carry out this order, if it cannot."""
    if reason := barred(org, type(order)):
        return reason
    if reason := unstaffed(org, order.department):
        return reason
    return _building_obstacle(org, order) if isinstance(order, Build) else None


def _building_obstacle(org: Org, order: Build) -> Obstacle | None:
    project, name = org.project(order.project), order.project
    if project is None and order.points is None:
        return Obstacle(cause="no_such_project", thing=name)
    if project is None and len(org.projects) >= MAX_ROWS:
        return Obstacle(cause="too_many_projects")
    if project and project.finished:
        return Obstacle(cause="already_finished", thing=name)
    if org.human < (point := project.built + 1 if project else 1):
        return Obstacle(cause="too_few_people", thing=name, has=org.human, needs=point)
    return None
