"""How a project will fare if nobody interferes, worked out exactly from its dice."""

from functools import lru_cache
from typing import NamedTuple

from engine.api.exalted.dice import botch_chance, chances
from engine.rulesets.mandate.projects import Project

ROLLS_AHEAD = 60
"""The most rolls that are looked ahead."""


class Outlook(NamedTuple):
    chance: float
    """The chance that the work is ever done. Otherwise it botches, or cannot progress."""
    rolls: int | None = None
    """The roll by which at least half of that chance is realized, if within the horizon."""
    by_then: float = 0.0


def outlook(project: Project) -> Outlook:
    terms = project.terms
    left = max(terms.cumulative - project.progress, 0) if terms.cumulative else 0
    return _outlook(terms.pool, terms.difficulty + project.shortfall, left, project.planned)


def likely_date(project: Project) -> int | None:
    rolls = outlook(project).rolls
    return rolls and project.due + (rolls - 1) * project.terms.interval


def hopeless(project: Project) -> bool:
    """Whether even a roll of all tens would get it nowhere."""
    gains = bool(project.terms.cumulative) or project.order.action == "contest"
    return 2 * project.terms.pool < project.terms.difficulty + project.shortfall + gains


@lru_cache(maxsize=256)
def margins(pool: int, needed: int) -> tuple[float, ...]:
    """The chance of each number of threshold successes, from 0 up."""
    return tuple(chance for count, chance in chances(pool).items() if count >= needed)


@lru_cache(maxsize=1024)
def _outlook(pool: int, needed: int, left: int, planned: bool) -> Outlook:
    passes, botch = margins(pool, needed), botch_chance(pool)
    meets, gains = sum(passes), sum(passes[1:])
    if not (gains if left else meets):
        return Outlook(0.0)

    # Rolls that change nothing only delay it, so they drop out of the chance of ever finishing.
    ever = [1.0]
    for need in range(1, left + 1):
        onward = (p * ever[max(need - gain, 0)] for gain, p in enumerate(passes) if gain)
        ever.append(sum(onward) / (gains + botch))
    chance = ever[left] * (1.0 if planned else meets / (meets + botch))

    planning, lacking = float(not planned), [0.0] * left + [float(planned)]
    for rolls in range(1, ROLLS_AHEAD + 1):
        after = [lacking[0], *(p * (1 - meets - botch) for p in lacking[1:])]
        for need, held in enumerate(lacking):
            for gain, p in enumerate(passes if need and held else ()):
                after[need - gain if gain < need else 0] += held * p
        after[left] += planning * meets
        planning, lacking = planning * (1 - meets - botch), after
        if lacking[0] >= chance / 2:
            return Outlook(chance, rolls, lacking[0])
    return Outlook(chance)
