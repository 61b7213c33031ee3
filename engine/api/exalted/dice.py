"""Pools of d10s: 7 to 9 is a success, and 10 is two."""

from dataclasses import dataclass
from functools import cache, lru_cache

import icepool

from engine.api.dice import Dice, Faces, shown
from engine.base.text import counted


def counted_successes(number: int) -> str:
    return counted(number, "success", "successes")


def worth(face: int) -> int:
    return {7: 1, 8: 1, 9: 1, 10: 2}.get(face, 0)


@dataclass(frozen=True)
class Roll:
    faces: Faces

    @property
    def successes(self) -> int:
        return sum(map(worth, self.faces))

    @property
    def botch(self) -> bool:
        """A pool of 0 rolls nothing, and so cannot botch."""
        return not self.successes and 1 in self.faces

    def __str__(self) -> str:
        hits = sum(worth(face) > 0 for face in self.faces)
        return f"{shown(self.faces, hits)} → {'botch' if self.botch else self.successes}"

    def in_words(self) -> str:
        noun = "success" if self.successes == 1 else "successes"
        return str(self) if self.botch else f"{self} {noun}"


def roll(pool: int, dice: Dice, *key: str | int) -> Roll:
    return Roll(dice.roll(max(pool, 0), 10, *key))


@cache
def _one_die() -> "icepool.Die[int]":
    """icepool keeps a die's sums on the die, so sharing it lets each pool build on smaller ones."""
    return icepool.d(10).map(worth)


@lru_cache(maxsize=128)
def successes(pool: int) -> "icepool.Die[int]":
    """The exact chance of each number of successes."""
    return max(pool, 0) @ _one_die()


def chances(pool: int) -> dict[int, float]:
    """The chance of each number of successes, as plain numbers, from 0 up."""
    die = successes(pool)
    return {count: weight / die.denominator() for count, weight in die.items()}


def chance_to_meet(pool: int, needed: int) -> float:
    return sum(chance for count, chance in chances(pool).items() if count >= needed)


def botch_chance(pool: int) -> float:
    """The chance that no die is above 6, less the chance that all are from 2 to 6."""
    return 0.6**pool - 0.5**pool if pool > 0 else 0.0
