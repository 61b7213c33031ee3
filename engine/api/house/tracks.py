"""A track: a number in a range, which serves as a rating, a goal or a clock."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.base.model import Model
from engine.base.text import clean
from engine.forms.fields import Choice, Name, Text

MAX_TRACKS = 25
MAX_AMOUNT = 1_000_000

WORLD = "world"
"""The `owner` of a track that belongs to no org."""
Holder = OrgId
"""Who has a track's value: an org, or "" for the world."""

Amount = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


def _number_or_name(value: object) -> object:
    return value if type(value) is int else clean(str(value))


class Track(Model):
    name: Name
    max: Annotated[Amount, Field(title="Highest value")]
    min: Annotated[Amount, Field(title="Lowest value")] = 0
    start: Annotated[
        Amount,
        Field(title="Starts at", description="Once play has begun, a ruling changes its value."),
    ] = 0
    each_turn: Annotated[
        int | str,
        BeforeValidator(_number_or_name),
        Field(
            title="Added each turn",
            description="A number, such as 1 or -1, or the name of a track whose value is added.",
        ),
    ] = 0
    owner: Annotated[str, Field(title="Who has it", description="If empty, every org.")] = ""
    seen_by: Annotated[
        Literal["org", "public", "gm"],
        Field(title="Who sees it"),
        Choice("org", "The org", "Its rivals see what open actions do to it, but not its value."),
        Choice("public", "Everyone", "Covert changes show too, though not who made them."),
        Choice("gm", "Only the GM", "No player learns of it. It cannot be in a cost or a roll."),
    ] = "org"
    more_is: Annotated[
        Literal["good", "bad", "neither"],
        Field(title="Having more is", description="Rivals on autopilot play by this."),
        Choice("good", "Good", "Such as wealth or influence."),
        Choice("bad", "Bad", "Such as debt or unrest."),
        Choice("neither", "Neither", "Such as the days until winter."),
    ] = "good"
    when_full: Annotated[
        Text,
        Field(description="A note for you alone. When it fills, you are asked what happens."),
    ] = ""
    tradeable: Annotated[bool, Field(description="Orgs can give and trade it in deals.")] = False

    @model_validator(mode="before")
    @classmethod
    def _usual(cls, values: Any) -> Any:
        if isinstance(values, dict) and values.get("owner") == WORLD:
            return {"seen_by": "public", "more_is": "neither"} | values
        return values

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.min >= self.max:
            raise ValueError(
                f"Its lowest value (min), {self.min}, must be below its highest (max), {self.max}"
            )
        # The default of 0 stands for the nearest value in the range.
        if self.start and self.start != self.clamped(self.start):
            raise ValueError(f"It cannot start at {self.start}. Choose {self.min} to {self.max}")
        if self.tradeable and (self.owner or self.is_secret):
            raise ValueError("Only a track that every org has, and can see, can be tradeable")
        return self

    @property
    def is_secret(self) -> bool:
        return self.seen_by == "gm"

    @property
    def sign(self) -> int:
        return {"good": 1, "bad": -1, "neither": 0}[self.more_is]

    def clamped(self, value: int) -> int:
        return min(max(value, self.min), self.max)

    def is_harmed_by(self, amount: float) -> bool:
        return amount > 0 if self.more_is == "bad" else amount < 0

    def holder_for(self, org: OrgId) -> Holder | None:
        """Whose value an org means by this track. None if the org lacks it."""
        if self.owner == WORLD:
            return ""
        return org if org and self.owner in ("", org) else None

    def shows(self, holder: Holder, seat: Seat) -> bool:
        """For a track of the world's, "org" means every org."""
        if seat == GM or self.seen_by == "public":
            return True
        return self.seen_by == "org" and (seat == holder if holder else seat != PUBLIC)
