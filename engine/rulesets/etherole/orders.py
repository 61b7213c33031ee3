"""What an org can spend an action point on, and the rounds in which it does so."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from engine.api.forms import Mark, Move, Name, OrgRef, Pass, Phrase, Text
from engine.api.house.system import HouseOrder

from .org import HUMAN, MATERIAL, Asset, Points, Rating, Skill

Covert = Annotated[bool, Field(description="Only the GM hears of it, unless a rival detects it.")]
Narration = Annotated[Text, Field(description="Read by everyone who learns of this action.")]
Delegate = Annotated[Phrase, Field(description="If you name none, the best one rolls."), Mark.RARE]


class Order(Move):
    skill: ClassVar[Skill] = "mental"
    rolls: ClassVar[bool] = True
    """Whether it always rolls. If not, it rolls only when covert, to stay hidden."""
    once_a_month: ClassVar[bool] = False


class Extract(Order):
    label = "Extract"
    hint = "Earn from your Territory: 1 Material Resources for every 2 successes. Once a month."
    once_a_month = True
    action: Literal["extract"] = "extract"
    covert: Covert = False
    narration: Narration = ""
    department: Delegate = ""


class Recruit(Order):
    label = "Recruit"
    hint = "Take on people: 1 Human Resources for every 2 successes. Once a month."
    skill = "social"
    once_a_month = True
    action: Literal["recruit"] = "recruit"
    stop_at: Annotated[
        Points | None,
        Field(description=f"The most {HUMAN} that you want in all. Blank takes all who come."),
    ] = None
    covert: Covert = False
    narration: Narration = ""
    department: Delegate = ""


class Build(Order):
    label = "Build"
    hint = "Spend 1 Material Resources on 1 point of a project: a canal, a fort, a ship."
    rolls = False
    action: Literal["build"] = "build"
    project: Name
    points: Annotated[
        Points | None,
        Field(description="The size of a new project, 1 to 12. Each point takes one action."),
    ] = None
    covert: Covert = False
    narration: Narration = ""
    department: Delegate = ""


class Warfare(Order):
    label = "Warfare"
    hint = "Attack a rival: risk your own assets to destroy or capture some of theirs."
    is_attack = True
    action: Literal["warfare"] = "warfare"
    target: OrgRef
    asset: Annotated[Asset, Field(title="Strike at")]
    risk_human: Annotated[Points, Field(title=f"{HUMAN} to risk")] = 1
    risk_material: Annotated[Rating, Field(title=f"{MATERIAL} to risk")] = 0
    capture: Annotated[
        bool,
        Field(
            description="Take 1 point for every 2 successes that you win by, instead of destroying."
        ),
    ] = False
    covert: Covert = False
    narration: Narration = ""
    department: Delegate = ""


class Other(Order):
    label = "Something else"
    hint = "Anything else, in your own words. The GM rules on it."
    rolls = False
    action: Literal["other"] = "other"
    narration: Annotated[Narration, Field(title="What you do", min_length=1)]
    covert: Covert = False
    department: Delegate = ""


class HouseAction(HouseOrder):
    department: Delegate = ""


Action = Extract | Recruit | Build | Warfare | Other
"""Every order in the book but a pass."""

ACTIONS: tuple[type[Action], ...] = get_args(Action)
ORDERS: tuple[type[Move], ...] = (*ACTIONS, HouseAction, Pass)


def slot_key(step: int) -> str:
    return f"round{step + 1}"


def round_name(step: int) -> str:
    return f"Round {step + 1}"
