"""What can come of a house action. Its key is each event's `action`."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from engine.api.dice import Faces, Roll
from engine.api.facts import Event, Hostilities, OrgId, Retelling, Weight
from engine.base.model import Model


class Performed(Event, kind="house_action"):
    """For everyone who learns of it. Its amounts are those of its rules, so they show no total."""

    roll: Roll | None = None
    against: Roll | None = None
    """A roll is here only if it shows no hidden rating."""
    cost: dict[str, int] = Field(default_factory=dict)
    own: dict[str, int] = Field(default_factory=dict)
    theirs: dict[str, int] = Field(default_factory=dict)
    text: str = ""
    learns: bool = False
    asks: bool = False
    attack: bool = False

    @property
    def weight(self) -> Weight:
        return Weight.HEADLINE if self.target or self.text else Weight.ROUTINE

    @property
    def hostilities(self) -> Hostilities:
        return ((self.actor, self.target),) if self.attack else ()

    @property
    def dice(self) -> tuple[Faces, ...]:
        return tuple(each.faces for each in (self.roll, self.against) if each and each.faces)


class Rolled(Event, kind="house_roll"):
    """A roll that shows a hidden rating. A defence has a target and no actor."""

    roll: Roll

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.roll.faces,) if self.roll.faces else ()


class Felt(Event, kind="house_action_felt"):
    """What the target of a covert action is told. It has an actor if it found that out."""

    theirs: dict[str, int] = Field(default_factory=dict)
    attack: bool = False

    @property
    def weight(self) -> Weight:
        return Weight.DETAIL if self.actor else Weight.HEADLINE

    @property
    def hostilities(self) -> Hostilities:
        return (("", self.target),) if self.attack and not self.actor else ()


class Limited(Event, kind="range_reached"):
    """A change was cut short at the end of a range."""

    rating: str
    value: int
    at_top: bool


class Concealed(Event, kind="private_change"):
    """A change to a track that only its target knows of. It does not say who made it."""

    rating: str
    by: int
    cause: str = ""
    """The house action, unless it was a ruling."""


class Shifted(Model):
    org: OrgId = ""
    """Empty for the world."""
    rating: str
    by: int


class Unseen(Event, kind="hidden_change"):
    """Changes to tracks that only the GM sees."""

    shifts: tuple[Shifted, ...]

    @property
    def about(self) -> tuple[OrgId, ...]:
        return tuple(dict.fromkeys(filter(None, (self.target, *(e.org for e in self.shifts)))))


class Glimpse(Event, kind="sheet"):
    """Its actor's sheet, as the actor knew it."""

    ratings: dict[str, int] = Field(default_factory=dict)
    """By name, or a track by its key."""
    lines: tuple[str, ...] = ()

    @property
    def ratings_seen(self) -> Mapping[str, int]:
        return self.ratings


class Spied(Retelling, kind="sheet_seen", weight=Weight.HEADLINE): ...


class Referred(Event, kind="house_question"):
    """Asks the GM what else comes of an action."""

    text: str = ""
    covert: bool = False


Cause = Literal["removed", "changed", "repeated", "target_gone", "cost"]


class Hindered(Event, kind="house_obstacle"):
    """Why an order came to nothing."""

    cause: Cause
    rating: str = ""
    """What it could not pay."""
