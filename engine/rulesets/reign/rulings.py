"""The GM's rulings, for what the player characters did."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat
from engine.api.forms import MAX_ROWS, Refusal, action_of
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling
from engine.api.text import bold

from .defences import DEFENCES
from .grades import GRADES, Grade, bonus_in_words
from .orders import ACTIONS
from .org import Deed, World
from .pools import ANY_ACTION, defence_roll
from .qualities import MAX_RATING, Quality, tally

ROLLS = {
    ANY_ACTION: "Its next action",
    **{action_of(kind): kind.label for kind in ACTIONS},
    **{defence_roll(kind): f"Defence: {each.meets}" for kind, each in DEFENCES.items()},
}
"""The label of each roll that a deed can affect."""


class Grading(Ruling):
    label = "Grade a deed"
    hint = "The player characters help or hinder one of a company's rolls this month."
    action: Literal["deed"] = "deed"
    grade: Grade
    roll: Annotated[str, Field(title="For which roll")] = ANY_ACTION


class Raise(Ruling):
    label = "Grant a temporary raise"
    hint = "A quality is higher for this month: a loan, a holiday, hired muscle."
    action: Literal["raise"] = "raise"
    quality: Quality
    points: Annotated[int, Field(ge=1, le=MAX_RATING)] = 1


def in_words(deed: Deed) -> str:
    return f"{ROLLS[deed.roll]}: {bonus_in_words(GRADES[deed.grade])}"


def grade(world: World, _seat: Seat, move: Grading, _dice: Dice) -> Outcome[World]:
    org, deed = world.orgs[move.org], Deed(grade=move.grade, roll=move.roll)
    if len(org.deeds) >= MAX_ROWS:
        raise Refusal(f"{org.name} has {MAX_ROWS} deeds waiting, the most. Wait for next month.")
    fact = move.fact(f"⭐ {bold(org.name)}: {move.grade}", in_words(deed))
    return Outcome(world.with_org(org.but(deeds=(*org.deeds, deed))), [fact])


def grant(world: World, _seat: Seat, move: Raise, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    held = org.raises.get(move.quality, 0)
    if held + move.points > MAX_RATING:
        raise Refusal(
            f"{org.name}'s {move.quality.title()} is already raised by {held}, and the most is "
            f"{MAX_RATING}. Grant less, or raise another quality."
        )
    fact = move.fact(f"⭐ {bold(org.name)}", f"{tally({move.quality: move.points})} this month")
    org = org.but(raises=org.raises | {move.quality: held + move.points})
    return Outcome(world.with_org(org), [fact])
