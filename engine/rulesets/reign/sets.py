"""The One-Roll Engine: pools of d10s, sets, Difficulty and gobbling."""

from collections import Counter
from typing import Literal, NamedTuple

from engine.api.dice import Dice, Faces
from engine.api.text import bold, counted_dice

SIDES = 10
MAX_POOL = 10
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

Special = Literal["", "Expert Die", "Master Die"]
EXPERT: Special = "Expert Die"
MASTER: Special = "Master Die"


class Pool(NamedTuple):
    dice: int
    """The number of ordinary dice."""
    special: Special = ""

    @property
    def size(self) -> int:
        return self.dice + bool(self.special)

    @property
    def can_match(self) -> bool:
        return self.size >= 2

    def __str__(self) -> str:
        return counted_dice(self.dice) + (f" + {self.special}" if self.special else "")


def pooled(*parts: Pool) -> Pool:
    """Add up dice and penalties, which are parts of less than 0 dice."""
    specials = {part.special for part in parts}
    special: Special = MASTER if MASTER in specials else EXPERT if EXPERT in specials else ""
    size = sum(max(part.size, 0) for part in parts)
    penalty = sum(max(-part.size, 0) for part in parts)
    # A penalty takes the dice beyond ten, then the special die, then ordinary dice.
    if penalty > max(size - MAX_POOL, 0):
        special = ""
    return Pool(min(max(size - penalty, 0), MAX_POOL) - bool(special), special)


class Set(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{_NUMBERS[self.width]} {self.height}s"


def in_set(width: int) -> int:
    """How many dice count, of those that show one face: a lone die is no set."""
    return width if width >= 2 else 0


def surviving(attack: Faces, defence: Faces = (), difficulty: int = 0) -> Set | None:
    """The highest set to meet the Difficulty, once the defence has gobbled as well as it can."""
    spare = 0
    # A gobble die eats anything at or below it, so the highest sets are broken first.
    for height in range(SIDES, max(difficulty, 1) - 1, -1):
        spare += in_set(defence.count(height))
        width = attack.count(height)
        if width - spare >= 2:
            return Set(width - spare, height)
        spare -= max(width - 1, 0)
    return None


class Roll(NamedTuple):
    faces: Faces
    """Highest first, with the special die among them."""
    special: Special = ""
    placed: int = 0
    """The special die's face."""

    def __str__(self) -> str:
        faces = (
            bold(" ".join([str(face)] * width)) if in_set(width) else str(face)
            for face, width in Counter(self.faces).items()
        )
        return " ".join(faces) + (f" ({self.special}: {self.placed})" if self.special else "")


def roll(pool: Pool, dice: Dice, against: Faces = ()) -> Roll:
    """A defence is rolled `against` an attack, which its Master Die is placed to meet."""
    faces = dice.roll(pool.dice, SIDES)
    if not pool.special:
        return Roll(faces)

    def attack_left(face: int) -> tuple[int, int]:
        left = surviving(against, (*faces, face))
        return (left.height, left.width) if left else (0, 0)

    # Among equally good faces, `min` keeps the highest.
    placed = SIDES if pool.special == EXPERT else min(faces, key=attack_left)
    return Roll(tuple(sorted((*faces, placed), reverse=True)), pool.special, placed)
