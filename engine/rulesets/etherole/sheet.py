"""An org's sheet, for people and under its scenario keys."""

from engine.api.forms import Values
from engine.api.ruleset import Fortune, Sheet
from engine.api.text import aside, filled
from engine.rulesets.etherole import odds
from engine.rulesets.etherole.actions import barred
from engine.rulesets.etherole.ahead import open_rounds
from engine.rulesets.etherole.dangers import alerts
from engine.rulesets.etherole.known import Known
from engine.rulesets.etherole.orders import Extract
from engine.rulesets.etherole.org import MATERIAL, Department, Project
from engine.rulesets.etherole.pools import action_pool
from engine.rulesets.etherole.rulings import extra_dice


def sheet(known: Known) -> Sheet:
    org = known.own
    month = [f"Upkeep costs {org.upkeep} {MATERIAL}"]
    if open_rounds(known) and not barred(org, Extract):
        pool = action_pool(org, Extract())
        income = odds.mean(odds.extraction(pool, org.extraction_cap, known.rules))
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
        "Projects": [
            _project(each) for each in sorted(org.projects, key=lambda each: each.finished)
        ],
    }
    total = sum(org.ratings.values()) + sum(each.points for each in org.projects if each.finished)
    fortune = Fortune("Assets + projects", total, "Collapsed", org.bankrupt and org.human == 0)
    return Sheet(org.ratings, filled(sections), alerts(known), fortune)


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


def _project(project: Project) -> str:
    progress = "finished" if project.finished else f"{project.built} of {project.points} built"
    return f"{project.name}: {progress}"
