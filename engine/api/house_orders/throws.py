"""A pool with a sheet's values filled in: rolling it, and its exact chances."""

from bisect import bisect_right
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul, sub
from typing import NamedTuple

from engine.api.dice import Dice, Reading, Roll
from engine.api.house.actions import MAX_DICE, Pool

TYPICAL = 12
"""How many evenly spread results stand for a roll, where an estimate will do."""


class Throw(NamedTuple):
    dice: int = 0
    sides: int = 1
    read: Reading = "sum"
    success_on: int = 0
    added: int = 0

    @classmethod
    def of(cls, pool: Pool | None, values: Mapping[str, int], extra: int = 0) -> "Throw":
        """A name that the sheet lacks reads 0."""
        if pool is None:
            return cls()
        dice = pool.dice + extra + sum(values.get(name, 0) for name in pool.pool)
        added = pool.bonus + sum(values.get(name, 0) for name in pool.add)
        return cls(min(max(dice, 0), MAX_DICE), pool.sides, pool.read, pool.success_on or 0, added)

    def roll(self, dice: Dice) -> Roll:
        faces = dice.roll(self.dice, self.sides) if self.dice else ()
        if self.read == "successes":
            reading = sum(face >= self.success_on for face in faces)
        else:
            reading = sum(faces) if self.read == "sum" else max(faces, default=0)
        return Roll(reading + self.added, faces, self.read, self.added)


def reaches(own: Throw, against: Throw, margin: int) -> Fraction:
    """The chance that one roll beats the other by at least this much."""
    ours, theirs = _ways(own._replace(added=0)), _ways(against._replace(added=0))
    needed = margin + against.added - own.added
    at_least = [*accumulate(reversed(ours))][::-1]
    every = at_least[0]
    # Against each of their readings, the ways in which ours is high enough.
    enough = [every] * min(max(-needed, 0), len(theirs)) + at_least[max(needed, 0) :]
    return Fraction(sum(map(mul, theirs, enough)), every * sum(theirs))


@lru_cache(maxsize=4096)
def margins(own: Throw, against: Throw) -> tuple[int, ...]:
    """`TYPICAL` margins, each about as likely as the next, from the lowest up."""
    ours, theirs = (_typical(each._replace(added=0)) for each in (own, against))
    every = sorted(a - b + own.added - against.added for a in ours for b in theirs)
    return tuple(every[TYPICAL // 2 :: TYPICAL])


@lru_cache(maxsize=4096)
def _typical(throw: Throw) -> tuple[int, ...]:
    up_to = [*accumulate(_ways(throw))]
    places = (up_to[-1] * (2 * step + 1) // (2 * TYPICAL) for step in range(TYPICAL))
    return tuple(bisect_right(up_to, place) for place in places)


@lru_cache(maxsize=64)
def _ways(throw: Throw) -> list[int]:
    """In how many ways the dice read 0, 1, 2 and so on.

    They are counted here because icepool needs seconds for two sums of 40d100.
    """
    dice, sides = throw.dice, throw.sides
    if throw.read == "successes":
        misses, hits = throw.success_on - 1, sides - throw.success_on + 1
        return [comb(dice, n) * hits**n * misses ** (dice - n) for n in range(dice + 1)]
    if throw.read == "highest" and dice:
        return [0, *(face**dice - (face - 1) ** dice for face in range(1, sides + 1))]
    ways = [1]
    for _ in range(dice):
        # With one more die, each sum is reached from any of the `sides` sums below it.
        below = [*[0] * sides, *accumulate([*ways, *[0] * (sides - 1)], initial=0)]
        ways = [*map(sub, below[sides:], below)]
    return ways
