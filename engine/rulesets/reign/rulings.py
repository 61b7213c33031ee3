"""The GM's rulings, for what the player characters did."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat
from engine.api.forms import MAX_ROWS, Refusal
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling

from .events import Graded, Granted
from .grades import Grade
from .org import Deed, World
from .pools import ANY_ACTION
from .qualities import MAX_RATING, Quality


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


def grade(world: World, _seat: Seat, move: Grading, _dice: Dice) -> Outcome[World]:
    org, deed = world.orgs[move.org], Deed(grade=move.grade, roll=move.roll)
    if len(org.deeds) >= MAX_ROWS:
        raise Refusal(f"{org.name} has {MAX_ROWS} deeds waiting, the most. Wait for next month.")
    fact = move.fact(Graded(target=org.id, deed=deed))
    return Outcome(world.with_org(org.but(deeds=(*org.deeds, deed))), [fact])


def grant(world: World, _seat: Seat, move: Raise, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    held = org.raises.get(move.quality, 0)
    if held + move.points > MAX_RATING:
        raise Refusal(
            f"{org.name}'s {move.quality.title()} is already raised by {held}, and the most is "
            f"{MAX_RATING}. Grant less, or raise another quality."
        )
    fact = move.fact(Granted(target=org.id, quality=move.quality, points=move.points))
    org = org.but(raises=org.raises | {move.quality: held + move.points})
    return Outcome(world.with_org(org), [fact])
