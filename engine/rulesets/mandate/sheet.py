"""An org's sheet, for people and under its scenario keys."""

from engine.api.exalted.calendar import MONTH, date
from engine.api.exalted.dice import counted_successes
from engine.api.forms import Values
from engine.api.ruleset import Fortune, Sheet
from engine.api.text import aside, bold, counted_dice, filled, quotation, quoted

from .chances import hopeless, likely_date, prospect
from .known import Known
from .lapsing import dated
from .orders import Grow
from .org import Org
from .phrases import how_far
from .projects import Project, Terms
from .records import Progress
from .terms import NO_AUTHORITY, SCALES, command
from .traits import ABILITIES, ATTRIBUTES, Leader


def sheet(known: Known) -> Sheet:
    org, name_of = known.own, known.scene.name_of
    temporary = sum(project.funds.temporary for project in org.projects)
    sections = {
        "Capital": [
            f"{org.reserve.total} free · {org.committed} in projects · max {org.maximum}",
            *([f"{org.depleted} lost, to be replenished"] if org.depleted else []),
            *([f"{temporary} temporary, in projects"] if temporary else []),
            *(f"{points} borrowed from {name_of(lender)}" for lender, points in known.debts),
            *([protection(org.protection)] if org.protection else []),
        ],
        "Projects": [line for project in org.projects for line in _project(known, project)],
        "Policy": [*quotation(org.motivation), *map(aside, org.intimacies)],
        "Structure": [
            *known.scene.ties(org.id),
            *([f"Works in: {org.ground}"] if org.ground else []),
        ],
        "Leaders": [line for leader in org.leaders for line in _leader(leader)],
        "Special Assets": list(org.special_assets),
    }
    # An organization falls only by being absorbed, and then it has no sheet.
    fortune = Fortune("Total Assets", sum(org.ratings.values()), "Absorbed", fallen=False)
    ratings = org.ratings | {"Capital": org.reserve.total}
    return Sheet(ratings, filled(sections), _alerts(known), fortune, doomed=_doom(org))


def protection(points: int) -> str:
    return f"Each roll to attack you loses {counted_successes(points)}"


def progress(project: Project) -> str:
    hidden = project.order.attack
    return how_far(Progress(planned=project.planned, hidden=True) if hidden else project.state)


def _project(known: Known, project: Project) -> list[str]:
    terms, title = project.terms, bold(project.title(known.scene.name_of))
    wording = getattr(project.order, "text", "")
    notes = [*([quoted(wording)] if wording else []), f"Holds {project.funds.total} Capital"]
    if project.id in known.own.paused:
        notes.append("Paused while it is halted")
    elif not project.standing:
        notes.append(f"{'Rolls' if project.planned else 'Planning roll'} on {date(project.due)}")
        if not (project.shortfall or project.order.attack) and (when := likely_date(project)):
            notes.append(f"Likely done by {date(when)}")
    if project.rolls:
        needs = counted_successes(terms.difficulty)
        notes.append(f"{project.leader}: {counted_dice(terms.pool)}, needs {needs}")
    for when, points in dated(project, known.scene.now).lapses.items():
        notes.append(f"{points} temporary Capital lapses on {date(when)}")
    return [
        f"🤫 {title}, in secret" if project.secret else f"🏗️ {title}",
        progress(project),
        *map(aside, notes),
    ]


def _leader(leader: Leader) -> list[str]:
    about = [leader.name, leader.role, "" if leader.authority else "no authority"]
    rows = (
        ", ".join(f"{trait.title()} {leader.dots(trait)}" for trait in traits)
        for traits in (ATTRIBUTES, ABILITIES)
    )
    return [", ".join(filter(None, about)), *map(aside, rows)]


def _alerts(known: Known) -> list[str]:
    """A sheet cannot see the filed orders, so each alert must be true whatever they are."""
    org = known.own
    alerts = [] if org.has_authority else [NO_AUTHORITY]
    for project in org.rolling:
        title = project.title(known.scene.name_of)
        if project.shortfall:
            alerts.append(
                f"Before this turn's orders, {title} is {project.shortfall} Capital short."
            )
        elif hopeless(project):
            alerts.append(f"{title} can never succeed with {counted_dice(project.terms.pool)}.")
    return alerts


def _doom(org: Org) -> str:
    """Why it could not raise even the easiest Asset."""
    if not org.has_authority:
        return "It has no leader with authority, so it can start nothing. Add one."
    if org.maximum < (cost := SCALES["simple"]):
        return (
            f"It can hold only {org.maximum} Capital, and growing takes {cost}. "
            "Raise an Asset, or its Maximum Capital."
        )
    pool = command(org, Grow()).pool
    if (
        prospect(Terms(pool=pool, difficulty=cost, cumulative=1, cost=cost, interval=MONTH)).chance
        < 0.5
    ):
        return (
            f"Its best leader rolls {counted_dice(pool)}, so most attempts to grow will fail. "
            "Raise a leader's traits."
        )
    return ""


def record(known: Known) -> Values:
    org, name_of = known.own, known.scene.name_of
    return org.model_dump(mode="json", exclude={"id", "projects", "secured"}) | {
        "parent": org.parent and name_of(org.parent),
        "partners": list(map(name_of, org.partners)),
        "max_capital": org.maximum,
        "borrowed": sum(org.borrowed.values()),
        "projects": [
            {
                "action": each.order.action,
                "title": each.title(name_of),
                **each.terms.model_dump(include={"difficulty", "cumulative", "cost"}),
                "capital": each.funds.total,
                "planned": each.planned,
                "progress": each.progress,
                "secret": each.secret,
            }
            for each in org.projects
        ],
    }
