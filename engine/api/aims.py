"""What a rival on autopilot wants, and how a ruleset tells it what each order would be worth.

A ruleset only values its options. `engine.play.policy` adds the org's aims, and chooses.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import Field, model_validator

from engine.api.dice import Chance
from engine.api.facts import OrgId
from engine.api.world import Known, World
from engine.base.model import Model
from engine.forms.fields import Phrase, Rows, Text
from engine.forms.form import Move

K = TypeVar("K", bound=Known[Any, Any])

Stance = Literal["friend", "neutral", "enemy"]


class Aim(Model):
    """One thing that an org wants: a project built, a rating raised, or one taken from a rival."""

    build: Annotated[
        Phrase, Field(description="A project's name. Give only one of Build, Raise and Take.")
    ] = ""
    raises: Annotated[str, Field(alias="raise", description="A rating of its own.")] = ""
    to: Annotated[
        int | None, Field(ge=1, title="Raise to", description="Blank is as high as it will go.")
    ] = None
    take: Annotated[str, Field(description="A rival's rating.")] = ""
    rival: Annotated[
        OrgId, Field(alias="from", title="Take from", description="Blank is any rival.")
    ] = ""
    points: Annotated[int | None, Field(ge=1, description="The size of the project.")] = None

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        kinds = {"build": self.build, "raise": self.raises, "take": self.take}
        given = [kind for kind, value in kinds.items() if value]
        if not given:
            raise ValueError("needs one of build, raise or take")
        if len(given) > 1:
            raise ValueError(f"has both {given[0]} and {given[1]}. Make each an aim of its own")
        details = {"build": ("points", self.points), "raise": ("to", self.to)}
        for kind, (key, value) in (details | {"take": ("from", self.rival)}).items():
            if value and kind not in given:
                raise ValueError(f"has “{key}”, which goes only with {kind}. Remove it")
        return self


class Aims(Model):
    """For the GM alone. They are no part of the org's sheet, or of what it knows."""

    notes: Text = ""
    stances: dict[OrgId, Stance] = Field(default_factory=dict)
    """As the GM set them. What the org remembers moves them for a while."""
    agenda: Rows[Aim] = ()

    def unmet(self, balances: Mapping[str, int]) -> list[Aim]:
        """A finished project stays among them, and gives way when no option builds it."""
        return [a for a in self.agenda if a.to is None or balances.get(a.raises, 0) < a.to]

    def relinked(self, org: OrgId, world: World[Any, Any]) -> Self:
        """What it felt for an org that has left passes to that org's heir, if there is one."""
        named = (*self.stances, *(aim.rival for aim in self.agenda))
        heirs = {each: heir for each in named if (heir := world.heir_of(each)) and heir != org}
        inherited = {heirs[each]: stance for each, stance in self.stances.items() if each in heirs}
        own = {each: stance for each, stance in self.stances.items() if each in world.orgs}
        kept = (aim for aim in self.agenda if not aim.rival or aim.rival in heirs)
        agenda = tuple(aim.but(rival=heirs.get(aim.rival, "")) for aim in kept)
        return self.but(stances=inherited | own, agenda=agenda)


@dataclass(frozen=True, kw_only=True)
class Pursuits:
    """The aims that a ruleset's options can serve. An agenda with any other is refused."""

    raises: Collection[str] = ()
    takes: Collection[str] = ()
    """Both are booked ratings."""
    builds: bool = False
    points: int | None = None
    """The most that a project can have, if there is a limit."""

    @property
    def kinds(self) -> list[str]:
        can = {"build": self.builds, "raise": self.raises, "take": self.takes}
        return [kind for kind in can if can[kind]]


@dataclass(frozen=True)
class Outlook(Generic[K]):
    """What a ruleset needs to list an org's options."""

    known: K
    agenda: Sequence[Aim]
    """So that it can offer to start a project. The aims themselves need no valuing."""
    targets: Sequence[OrgId]
    """The few rivals that it would consider attacking now."""
    chance: Chance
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
    attacks: OrgId = ""
    """The victim of a house action, which its order alone cannot tell."""

    @property
    def victims(self) -> tuple[OrgId, ...]:
        if self.attacks:
            return (self.attacks,)
        return self.order.victims if self.order else ()
