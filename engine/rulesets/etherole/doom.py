"""Warning a GM of a sheet that cannot pay its own way."""

from math import ceil

from engine.api.text import counted, listed

from . import odds
from .org import HUMAN, MATERIAL, MAX_TRAIT, Org, Rules

MONTHS = 12
"""A sheet is doomed if extracting in every month would leave it bankrupt within this many."""


def doomed(org: Org, rules: Rules) -> str:
    """Why the org is doomed and what would save it, or nothing."""
    if not org.departments:
        return "It has no department, so it cannot act or earn. Give it one."
    pool = org.pool("mental") if org.action_points else 0
    income = odds.income(pool, org.extraction_cap, rules)
    loss = org.upkeep - income
    if loss <= 0 or org.material > loss * MONTHS:
        return ""
    months = counted(max(ceil(org.material / loss), 1), "month")
    return (
        f"It earns {income:.1f} {MATERIAL} a month and pays {org.upkeep} in upkeep, so it will be "
        f"bankrupt in about {months}. Give it {listed(_cures(org, rules), 'and')}."
    )


def _cures(org: Org, rules: Rules) -> list[str]:
    # Enough dice to expect two more successes than its upkeep takes.
    dice = ceil((2 * org.upkeep + 2) * rules.die / (rules.die - rules.success_on + 1))
    if dice > 2 * MAX_TRAIT:
        return [f"fewer {HUMAN}"]
    by_the_book = rules.extraction_cap == "successes"
    ground = 2 * org.upkeep if by_the_book else org.upkeep + 1
    too_few = org.human % 2 if by_the_book else org.human == 1
    cures = {
        "an action point": not org.action_points,
        f"{2 * org.upkeep} {HUMAN}": too_few,
        f"{ground} Territory": org.territory < ground,
        f"a head whose Mental and Leadership add up to {dice}": org.pool("mental") < dice,
    }
    return [cure for cure, needed in cures.items() if needed] or [f"more {MATERIAL}"]
