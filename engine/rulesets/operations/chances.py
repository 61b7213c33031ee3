"""How Maintenance and a restructuring are likely to turn out, worked out exactly."""

import sys
from functools import lru_cache
from typing import NamedTuple

from engine.api.exalted.dice import botch_chance, chances

from .chart import next_roll
from .difficulty import Terms
from .org import Restructuring
from .restructuring import gain


class Upkeep(NamedTuple):
    met: float
    """The chance that a roll pays Maintenance in full."""
    missing: float
    """The successes that it falls short by, on average."""


@lru_cache(maxsize=512)
def upkeep(pool: int, due: int) -> Upkeep:
    short = {due - count: chance for count, chance in chances(pool).items() if count < due}
    return Upkeep(1 - sum(short.values()), sum(by * chance for by, chance in short.items()))


class Forecast(NamedTuple):
    chance: float
    """The chance of reaching the goal before a botch."""
    rolls: float
    """How many rolls that takes on average, when it happens."""


@lru_cache(maxsize=512)
def forecast(pool: int, difficulty: int, left: int) -> Forecast:
    """For work that is not hopeless. Each distance from the goal follows from the shorter ones."""
    botch = botch_chance(pool)
    gains = {
        step: chance for count, chance in chances(pool).items() if (step := gain(count, difficulty))
    }
    eventful = sum(gains.values()) + botch
    by_distance = [Forecast(1, 0)]
    for distance in range(1, left + 1):
        paths = [(chance, by_distance[max(distance - step, 0)]) for step, chance in gains.items()]
        reached = sum(chance * rest.chance for chance, rest in paths)
        later = sum(chance * rest.chance * rest.rolls for chance, rest in paths)
        # The floor keeps a chance that is too small for a float from reading as none.
        reached = max(reached, sys.float_info.min)
        by_distance.append(Forecast(min(reached / eventful, 1), 1 / eventful + later / reached))
    return by_distance[left]


def outlook(work: Restructuring, terms: Terms, season: int) -> tuple[Forecast, int]:
    """The forecast, and the average date of the last roll. The work must not be `stalled`."""
    assert terms.goal
    ahead = forecast(terms.pool.dice, terms.difficulty, terms.goal - work.progress)
    first = next_roll(work.since, terms.interval, season)
    return ahead, first + (round(ahead.rolls) - 1) * terms.interval
