"""What a rival on autopilot wants, and how a ruleset tells it what each order would be worth.

A ruleset only values its options. `engine.play.autopilot` adds the org's aims, and chooses.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from engine.api.facts import OrgId
from engine.api.world import Known
from engine.base.model import Model
from engine.forms.fields import Phrase, Rows, Text
from engine.forms.form import Move

K = TypeVar("K", bound=Known[Any, Any])

Stance = Literal["friend", "neutral", "enemy"]


class Aim(Model):
    """One thing that an org wants: a project built, a rating raised, or one taken from a rival."""

    build: Phrase = ""
    points: Annotated[int, Field(ge=1)] | None = None
    raises: str = Field("", alias="raise")
    to: int | None = None
    take: str = ""
    rival: OrgId = Field("", alias="from")
    """With none, it takes from anyone whom it may attack."""


class Aims(Model):
    """For the GM alone. They are no part of the org's sheet, or of what it knows."""

    notes: Text = ""
    stances: dict[OrgId, Stance] = Field(default_factory=dict)
    agenda: Rows[Aim] = ()


@dataclass(frozen=True)
class Outlook(Generic[K]):
    """What a ruleset needs to list an org's options."""

    known: K
    agenda: Sequence[Aim]
    """So that it can offer to start a project. The aims themselves need no valuing."""
    targets: Sequence[OrgId]
    """The few rivals that it would consider attacking now."""
    chance: Random
    """For details that are not worth an option each, such as whether to act covertly."""


@dataclass(frozen=True)
class Option:
    """A legal order, and what the org expects of it."""

    order: Move | None
    """None leaves the slot empty."""
    worth: float
    """To an org of its temperament with no aims. Doing nothing is 0, and a good order about 1."""
    why: str
    """For the GM, in a few words, such as "it needs the income"."""
    raises: Mapping[str, float] = field(default_factory=dict)
    """Its expected gain in, or progress towards, each of its booked ratings."""
    harms: Mapping[str, float] = field(default_factory=dict)
    """The expected loss to the order's victims, by booked rating."""
    builds: str = ""
    """The project that it advances."""
