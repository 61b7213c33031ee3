"""What can happen to tracks and house actions themselves. They are named by key."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.facts import Event, Weight
from engine.api.house_orders.events import Shifted
from engine.base.model import Model


class Definition(Model):
    key: str
    what: Literal["track", "action"]
    how: Literal["added", "changed", "renamed", "removed"]
    once_called: str = ""
    parts: tuple[str, ...] = ()
    """The labels of the fields that changed."""


class Defined(Event, kind="house_definitions", weight=Weight.HEADLINE):
    """The tracks and actions that are now different, as far as its audience can tell."""

    definitions: Annotated[tuple[Definition, ...], Field(min_length=1)]


class Refitted(Event, kind="track_refitted", weight=Weight.DETAIL):
    """A new range or start has moved a value."""

    shifts: tuple[Shifted, ...]


User = Literal["order", "standing order", "offer"]


class Affected(Event, kind="house_notice"):
    """Something of its actor's uses a track or an action that has changed."""

    key: str
    use: User
    removed: bool = False


class Ticked(Event, kind="each_turn", weight=Weight.DETAIL):
    """What the turn's end added to an org's tracks."""

    amounts: dict[str, int]


class Advanced(Event, kind="world_turn"):
    """What the turn's end added to a track of the world's."""

    track: str
    by: int
    value: int
    low: int
    high: int


class Filled(Event, kind="track_full", weight=Weight.HEADLINE):
    track: str


class Due(Event, kind="track_question"):
    """Asks the GM what happens, now that a track is full."""

    track: str
    note: str
