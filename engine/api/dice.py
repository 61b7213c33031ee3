"""Fair, repeatable dice."""

from dataclasses import dataclass, field
from random import Random

from engine.base.text import bold

Faces = tuple[int, ...]
Chance = Random
"""A stream of the dice. Only its `random()` repeats across Python versions."""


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
