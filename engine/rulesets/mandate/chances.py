"""How a project will fare if nobody interferes, worked out exactly from its dice."""

from functools import lru_cache
from typing import NamedTuple

from engine.api.exalted.dice import botch_chance, chances

from .projects import Project, Terms

ROLLS_AHEAD = 60
"""The most rolls that are looked ahead."""


class Outlook(NamedTuple):
    chance: float
    """The chance that the work is ever done. Otherwise it botches, or cannot progress."""
    rolls: int | None = None
    """The roll by which half of that chance has come true, if it is within `ROLLS_AHEAD`."""
    by_then: float = 0.0
    """The chance that the work is done by that roll."""


def outlook(project: Project) -> Outlook:
    terms = project.terms
    left = max(terms.cumulative - project.progress, 0) if terms.cumulative else 0
    return _outlook(terms.pool, terms.difficulty + project.shortfall, left, project.planned)


def prospect(terms: Terms) -> Outlook:
    """The outlook of a project that has yet to begin, and will have the Capital that it needs."""
    return _outlook(terms.pool, terms.difficulty, terms.cumulative or 0, False)


def likely_date(project: Project) -> int | None:
    rolls = outlook(project).rolls
    return project.due + (rolls - 1) * project.terms.interval if rolls else None


def hopeless(project: Project) -> bool:
    """Whether even a roll of all tens would get it nowhere."""
    spare = 1 if project.terms.cumulative or project.order.action == "contest" else 0
    return 2 * project.terms.pool < project.terms.difficulty + project.shortfall + spare


@lru_cache(maxsize=1024)
def _outlook(pool: int, needed: int, left: int, planned: bool) -> Outlook:
    # The chance of each number of threshold successes, from 0 up.
    margins = [chance for count, chance in chances(pool).items() if count >= needed]
    meets, gains, botch = sum(margins), sum(margins[1:]), botch_chance(pool)
    if not (gains if left else meets):
        return Outlook(0.0)

    # `ever[n]` is the chance of ever making n progress. Rolls that change nothing only delay it.
    ever = [1.0]
    for need in range(1, left + 1):
        onward = (p * ever[max(need - gain, 0)] for gain, p in enumerate(margins) if gain)
        ever.append(sum(onward) / (gains + botch))
    chance = ever[left] * (1.0 if planned else meets / (meets + botch))

    # Roll by roll: the chances that it is still being planned, and that it lacks n progress.
    planning, lacking = float(not planned), [0.0] * left + [float(planned)]
    misses = 1 - meets - botch
    for rolls in range(1, ROLLS_AHEAD + 1):
        after = [lacking[0], *(p * misses for p in lacking[1:])]
        for need, held in enumerate(lacking):
            if need and held:
                for gain, p in enumerate(margins):
                    after[need - gain if gain < need else 0] += held * p
        after[left] += planning * meets
        planning, lacking = planning * misses, after
        if lacking[0] >= chance / 2:
            return Outlook(chance, rolls, lacking[0])
    return Outlook(chance)
