"""Fair, repeatable dice."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

from engine.base.text import bold, counted

Faces = tuple[int, ...]
Chance = Random
"""A stream of the dice. Only its `random()` repeats across Python versions."""
Reading = Literal["sum", "highest", "successes"]


@dataclass(frozen=True)
class Roll:
    total: int
    faces: Faces = ()
    read: Reading = "successes"
    added: int = 0
    """The part of the total that is not from the dice."""

    @property
    def successes(self) -> int:
        return self.total - self.added


@dataclass(frozen=True)
class Dice:
    """Each key has its own stream, so no roll shifts another and a preview equals the result.

    A key names one roll and holds nothing that a player can edit.
    """

    seed: str = field(repr=False)
    key: tuple[str | int, ...] = ()

    def at(self, *key: str | int) -> "Dice":
        return Dice(self.seed, self.key + key)

    def stream(self, *key: str | int) -> Chance:
        # Random hashes a string seed with SHA-512, so rolls reveal nothing about the seed.
        return Random(repr((self.seed, *self.key, *key)))

    def roll(self, count: int, sides: int, *key: str | int) -> Faces:
        """The faces, highest first."""
        # Only `random()` is promised to repeat across Python versions.
        draw = self.stream(*key).random
        return tuple(sorted((int(draw() * sides) + 1 for _ in range(count)), reverse=True))


def shown(faces: Faces, counting: int) -> str:
    """A pool's faces, highest first, with the ones that count in bold."""
    hits, misses = (" ".join(map(str, each)) for each in (faces[:counting], faces[counting:]))
    return f"{bold(hits)} {misses}".strip() if hits else misses or "no dice"


def counted_successes(number: int) -> str:
    return counted(number, "success", "successes")


def rolled(roll: Roll) -> str:
    """A roll in words, from its faces to its total."""
    counting = {"sum": 0, "highest": 1, "successes": roll.successes}[roll.read]
    words = shown(roll.faces, counting)
    if roll.read == "successes":
        words += f" → {counted_successes(roll.successes)}"
    if roll.added:
        words += f", {'plus' if roll.added > 0 else 'less'} {abs(roll.added)}"
    return f"{words} → {roll.total}" if roll.added or roll.read != "successes" else words
