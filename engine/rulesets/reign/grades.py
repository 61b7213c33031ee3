"""How well the player characters did, and the dice that it is worth."""

from typing import Annotated, Literal

from engine.api.forms import Choice
from engine.api.text import signed

from .sets import EXPERT, MASTER, Pool

GRADES = {
    "catastrophic bungle": Pool(-3),
    "humiliating failure": Pool(-2),
    "error": Pool(-1),
    "washout": Pool(0),
    "minor success": Pool(1),
    "significant success": Pool(0, EXPERT),
    "outstanding success": Pool(2),
    "major success": Pool(0, MASTER),
    "spectacular coup": Pool(3),
    "epic triumph": Pool(1, MASTER),
    "duuuuude": Pool(2, MASTER),
}


def bonus_in_words(bonus: Pool) -> str:
    dice = f"{signed(bonus.dice)} {'die' if abs(bonus.dice) == 1 else 'dice'}"
    if not bonus.special:
        return dice
    special = f"{'an' if bonus.special == EXPERT else 'a'} {bonus.special}"
    return f"{dice} and {special}" if bonus.dice else special


Grade = Annotated[
    Literal[
        "catastrophic bungle",
        "humiliating failure",
        "error",
        "washout",
        "minor success",
        "significant success",
        "outstanding success",
        "major success",
        "spectacular coup",
        "epic triumph",
        "duuuuude",
    ],
    *(Choice(grade, grade.capitalize(), bonus_in_words(bonus)) for grade, bonus in GRADES.items()),
]
