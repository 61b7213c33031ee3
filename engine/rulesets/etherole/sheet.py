"""An org's sheet, for people and under its scenario keys, with its warnings of bankruptcy."""

from engine.api.forms import Values
from engine.api.ruleset import Fortune, Sheet
from engine.api.text import aside, filled, listed

from . import odds
from .actions import barred, extracted
from .ahead import open_rounds
from .assets import shift
from .doom import doomed
from .known import Known
from .orders import Extract
from .org import HUMAN, MATERIAL, Department, Org, Project
from .phrases import extra_dice, projects_at_stake
from .pools import action_pool
from .staff import cannot_let_go


def sheet(known: Known) -> Sheet:
    org = known.own
    month = [f"Upkeep costs {org.upkeep} {MATERIAL}"]
    if open_rounds(known) and not barred(org, Extract):
        pool = action_pool(org, Extract())
        income = odds.income(pool, org.extraction_cap, known.rules)
        month.append(f"Extracting yields {income:.1f} on average")
    if org.bonus_dice:
        month.append(extra_dice(org.bonus_dice, "any"))
    month += [extra_dice(dice, roll) for roll, dice in org.bonus_for.items()]
    limit = org.department_limit
    sections = {
        "This month": month,
        f"Departments (room for {limit})": [
            line
            for place, each in enumerate(org.departments)
            for line in _department(each, is_open=place < limit)
        ],
        "Projects": [f"{each.name}: {progress(each)}" for each in (*org.unfinished, *org.finished)],
    }
    return Sheet(
        org.ratings, filled(sections), _alerts(known), fortune(org), doomed(org, known.rules)
    )


def fortune(org: Org) -> Fortune:
    total = sum(org.ratings.values()) + sum(each.points for each in org.finished)
    return Fortune("Assets + projects", total, "Collapsed", org.bankrupt and org.human == 0)


def record(known: Known) -> Values:
    org = known.own
    departments = [
        each.traits | each.model_dump(exclude={"traits"}) | {"open": place < org.department_limit}
        for place, each in enumerate(org.departments)
    ]
    keys = {"name", "description", "material", "human", "territory", "action_points", "projects"}
    return org.model_dump(mode="json", include=keys) | {
        "bankrupt": org.bankrupt,
        "departments": departments,
    }


def _department(department: Department, *, is_open: bool) -> tuple[str, str]:
    name = department.name if is_open else f"{department.name} (closed)"
    head = f", {department.head}" if department.head else ""
    traits = " · ".join(f"{trait} {score}" for trait, score in department.all_traits.items())
    return f"{name}{head}", aside(traits)


def progress(project: Project) -> str:
    return "finished" if project.finished else f"{project.built} of {project.points} built"


def _alerts(known: Known) -> list[str]:
    org, lines = known.own, []
    if org.bankrupt:
        lines.append(_bankruptcy_warning(known))
    elif org.material <= org.upkeep:
        lines.append(_upkeep_warning(known))
    if not org.departments:
        lines.append("No department, so it cannot act. The GM can add one.")
    return lines


def _bankruptcy_warning(known: Known) -> str:
    org = known.own
    if org.human == 0:
        way_out = "Sell Territory to start again" if _can_sell(known) else "Ask the GM to revive it"
        return f"Bankrupt, with no {HUMAN}. {way_out}."
    if not org.last_chance:
        return f"Bankrupt. Gain 1 {MATERIAL} by the end of next month, or lose all {HUMAN}."
    danger = f"Bankrupt. Gain 1 {MATERIAL} this month, or lose all {HUMAN}."
    if _most_extracted(known, org) == 0:
        danger += f" As it stands it can extract nothing. {_ways_out(known)}"
    return danger


def _upkeep_warning(known: Known) -> str:
    org = known.own
    needed, most = org.upkeep - org.material + 1, _most_extracted(known, org)
    danger = "Upkeep means bankruptcy this month"
    if org.unfinished:
        danger += f", and the loss of {projects_at_stake(org)}"
    if most >= needed:
        return f"{danger}, unless it gains {needed} {MATERIAL}."
    reach = f"{most} at most" if most else "nothing"
    shortfall = f"It is {needed} {MATERIAL} short, and as it stands can extract {reach}"
    return f"{danger}. {shortfall}. {_ways_out(known)}"


def _most_extracted(known: Known, org: Org) -> int:
    if not open_rounds(known) or barred(org, Extract):
        return 0
    return extracted(action_pool(org, Extract()), org.extraction_cap, known.rules)


def _ways_out(known: Known) -> str:
    ways = ["sell Territory"] if _can_sell(known) else []
    if _can_shrink(known):
        ways.append("let people go")
    advice = listed(ways, "or") or "capture some from a rival, or ask the GM"
    return f"{advice[0].upper()}{advice[1:]}."


def _can_sell(known: Known) -> bool:
    return bool(known.own.territory and known.rivals)


def _can_shrink(known: Known) -> bool:
    """Whether letting people go could avert bankruptcy, though fewer may extract less."""
    org = known.own
    if org.bankrupt or cannot_let_go(org, known.step):
        return False
    smaller = (shift(org, ("human", -points))[0] for points in range(1, org.human))
    return any(each.material + _most_extracted(known, each) > each.upkeep for each in smaller)
