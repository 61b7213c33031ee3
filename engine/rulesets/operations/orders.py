"""The orders: a season's plan, its allocation, and long work."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.forms import MAX_ROWS, Choice, Mark, Model, Move, Name, OrgRef, Phrase, Rows, Text
from engine.api.ruleset import Orders

from .traits import Modifier, Strength

MAX_SUCCESSES = 99
MAX_GOAL = 500
NO_ABILITY = ""

PLAN, ALLOCATION, DECISION = "plan", "allocation", "decision"
"""The slots, besides the numbered ones for long work."""

Goal = Annotated[int, Field(ge=1, le=MAX_GOAL)]
GOAL_GUIDE = "A minor Intimacy is 15, a major one 40 and a defining one 100."
Intimacies = Annotated[tuple[Name, ...], Field(max_length=MAX_ROWS)]


class Attempt(Move):
    """An order in which a character rolls. These are the GM's judgements on that roll."""

    bonus: Annotated[
        Modifier,
        Field(title="Character's extra dice", description="For stunts, Charms and obstacles."),
        Mark.GM,
        Mark.LAST,
    ] = 0
    favoured: Annotated[
        Strength | None,
        Field(title="An Intimacy favours them", description="Besides any that names them."),
        Mark.GM,
        Mark.LAST,
    ] = None
    opposed: Annotated[
        Strength | None,
        Field(title="An Intimacy opposes them", description="Besides any that names them."),
        Mark.GM,
        Mark.LAST,
    ] = None


class Operate(Attempt):
    label = "Operate"
    hint = "Plan the season's roll: its ability, its Intimacies and who manages."
    action: Literal["operate"] = "operate"
    ability: Annotated[
        str | None, Field(description="Your largest activity will have to be of this ability.")
    ] = None
    manager: Annotated[
        str,
        Field(description="Adds dice. With nobody, the GM decides how the successes are spent."),
    ] = ""
    helps: Annotated[
        Intimacies,
        Field(
            title="Intimacies that help",
            description="Those that this season's work serves. The strongest counts.",
        ),
    ] = ()
    harms: Annotated[
        Intimacies,
        Field(
            title="Intimacies that harm",
            description="Those that this season's work goes against. The strongest counts.",
        ),
    ] = ()
    control: Annotated[
        bool,
        Field(
            title="Take control",
            description="The manager pays successes so that you, not the GM, say what is done.",
        ),
    ] = True
    spend_morale: Annotated[
        bool,
        Field(
            title="Spend 1 Morale",
            description="Adds 1 success. The org regains no Morale this season.",
        ),
    ] = False


class Activity(Model):
    name: Name
    ability: Annotated[str, Field(description="With none, its successes count half.")] = NO_ABILITY
    successes: Annotated[int, Field(ge=1, le=MAX_SUCCESSES)] = 1
    secret: bool = False


class Sharing(Move):
    activity: Annotated[
        Phrase,
        Field(
            title="Main activity",
            description="What you do with the rolled ability. It gets all that is left over.",
        ),
    ] = ""
    secret: Annotated[
        bool,
        Field(
            title="Keep it secret", description="Otherwise everyone hears its name and successes."
        ),
    ] = False
    maintenance: Annotated[
        Annotated[int, Field(ge=0, le=MAX_SUCCESSES)] | None,
        Field(description="Leave it empty to pay in full. Each success short costs 1 Morale."),
    ] = None
    others: Annotated[
        Rows[Activity],
        Field(
            title="Other activities", description="If the roll falls short, the last go without."
        ),
    ] = ()


class Allocate(Sharing):
    label = "Allocate"
    hint = "Share out the successes. Without control, these are wishes for the GM."
    action: Literal["allocate"] = "allocate"


class Decide(Sharing):
    label = "Decide for them"
    hint = "The GM shares out the successes of an org that nobody controls."
    action: Literal["decide"] = "decide"


class Audit(Attempt):
    label = "Audit"
    hint = "Look into an org, to see its sheet and ask the GM a question."
    action: Literal["audit"] = "audit"
    target: Annotated[OrgRef, Field(description="Each org can be audited once a season.")] = ""
    character: Annotated[str, Field(title="Who audits")]
    question: Annotated[Text, Field(description="The GM answers it, if you succeed.")] = ""
    authority: Annotated[
        bool,
        Field(description="Takes 2 from Secrecy and Size. A leader always has it at home."),
        Mark.GM,
    ] = False


Change = Literal["raise", "lower", "learn", "strengthen", "weaken", "instil", "other"]
CHANGES = (
    Choice("raise", "Raise an ability", "By 1."),
    Choice("lower", "Lower an ability", "By 1. At 0, it is lost."),
    Choice("learn", "New ability", "It starts at 1."),
    Choice("strengthen", "Strengthen an Intimacy", "Minor to major, or major to defining."),
    Choice("weaken", "Weaken an Intimacy", "By one step. A minor one is removed."),
    Choice("instil", "New Intimacy", "Something new to care about. It starts as minor."),
    Choice("other", "Something else", "The GM sets the goal."),
)


class Restructure(Attempt):
    label = "Restructure"
    hint = "Change an ability, an Intimacy or anything else, over many rolls."
    action: Literal["restructure"] = "restructure"
    change: Change
    name: Annotated[Name, Field(title="What")]
    character: Annotated[str, Field(title="Who leads it")]
    goal: Annotated[Goal | None, Field(description=GOAL_GUIDE), Mark.GM] = None

    @property
    def of_ability(self) -> bool:
        return self.change in ("raise", "lower", "learn")

    @property
    def of_intimacy(self) -> bool:
        return self.change in ("strengthen", "weaken", "instil")

    @property
    def is_new(self) -> bool:
        return self.change in ("learn", "instil")

    @property
    def direction(self) -> int:
        return -1 if self.change in ("lower", "weaken") else 1


ORDERS = (Operate, Allocate, Decide, Audit, Restructure)


def long_work(orders: Orders) -> dict[str, Move]:
    """The orders in the numbered slots, in the order in which they begin."""
    return {slot: orders[slot] for slot in sorted(filter(str.isdecimal, orders), key=int)}
