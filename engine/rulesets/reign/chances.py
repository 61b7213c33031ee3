"""The exact chance that a set survives.

Ten dice against ten can fall in 10²⁰ ways. They are counted a face at a time from the top, as
`sets.surviving` reads a roll, where all that matters is the dice left and the gobble dice spare.
"""

from functools import lru_cache
from math import comb

from .sets import EXPERT, MASTER, SIDES, Pool, Special, in_set

GONE = -1


@lru_cache(maxsize=4096)
def chance(attack: Pool, defence: Pool, difficulty: int = 0) -> float:
    held = 0 if defence.special == MASTER else GONE
    expert = defence.special == EXPERT
    ways = _defending(SIDES, difficulty, *attack, defence.dice, 0, held, expert)
    rolls: int = SIDES ** (attack.dice + defence.dice)
    return ways / rolls


@lru_cache(maxsize=1 << 15)
def _defending(
    face: int,
    difficulty: int,
    attack: int,
    special: Special,
    defence: int,
    spare: int,
    held: int,
    expert: bool = False,
) -> int:
    """The ways for the dice left to fall on `face` or lower, so that a set survives.

    `spare` is the most gobble dice that the defender can have in hand. `held` is how many it has
    if it is still holding its Master Die, or `GONE`.
    """
    if face < max(difficulty, 1) or attack + bool(special) - spare < 2:
        return 0
    ways = 0
    for width in range(defence + 1):
        best = spare + in_set(width + expert)
        holding = GONE
        if held != GONE:
            best, holding = max(best, held + in_set(width + 1)), held + in_set(width)
        if best > attack:
            break
        rest = _attacking(face, difficulty, attack, special, defence - width, best, holding)
        ways += comb(defence, width) * rest
    return ways


@lru_cache(maxsize=1 << 15)
def _attacking(
    face: int, difficulty: int, attack: int, special: Special, defence: int, spare: int, held: int
) -> int:
    """The same, once the defender's dice on this face are known."""
    ways = 0
    for width in range(attack + 1):
        joined = special == EXPERT or (special == MASTER and width > 0)
        eaten = max(width + joined - 1, 0)
        left = attack - width
        if eaten > spare:
            rest: int = (face - 1) ** (left + defence)
        else:
            unplaced, holding = "" if joined else special, max(held - eaten, GONE)
            rest = _defending(face - 1, difficulty, left, unplaced, defence, spare - eaten, holding)
        ways += comb(attack, width) * rest
    return ways
