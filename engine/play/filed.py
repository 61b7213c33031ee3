"""Orders as they are kept: who filed each, standing orders, and those that an undo holds."""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, NewType

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    SerializeAsAny,
    TypeAdapter,
    create_model,
)

from engine.api.facts import OrgId
from engine.base.model import Model, Values
from engine.forms.form import Move
from engine.rulesets import RULESETS

StandIn = NewType("StandIn", str)
AUTOPILOT = StandIn("autopilot")
STANDING = StandIn("standing")
SOMEONE = StandIn("someone")
"""A person whose id is not stored."""

Person = Annotated[int, PlainSerializer(str)]
Filer = Annotated[Person | StandIn, Field(union_mode="left_to_right")]
"""Both are stored as text, so digits are tried as a person's id first."""

Moment = tuple[int, int]
"""A turn and a step."""

_FALLBACK = "+"


def fallback_key(slot: str) -> str:
    """The key under which the fallback of a slot's order is filed."""
    return slot + _FALLBACK


def is_fallback(key: str) -> bool:
    return key.endswith(_FALLBACK)


def slot_key(key: str) -> str:
    """The slot of the order or the fallback that is filed under this key."""
    return key.removesuffix(_FALLBACK)


class Filed(Model):
    order: SerializeAsAny[Move]
    by: Filer
    why: str = ""
    """The autopilot's reason, for the GM alone."""

    @property
    def person(self) -> int | None:
        """The id of whoever filed it, unless a stand-in did or they have been forgotten."""
        return self.by if isinstance(self.by, int) else None


class AbsencePolicy(Model):
    """What fills the slots that an org's players leave empty. Without one, the defaults do."""

    autopilot: bool = False
    standing: dict[str, Values] = Field(default_factory=dict)
    """Standing orders by slot. They are form answers, checked each time they are filed."""


class Lock(Model):
    """Stops players from changing orders after an undo that kept dice which they have seen."""

    until: Moment
    policies: dict[OrgId, AbsencePolicy] = Field(alias="covers")


class DeferredOrders(Model):
    """Orders filed for a step before an undo went back past it, kept until it opens again."""

    at: Moment
    opened: dict[OrgId, dict[str, Any]]
    """The orders that the step began with, to tell which were filed or withdrawn in it."""
    filed: dict[OrgId, dict[str, Any]]


@cache
def orders_adapter(system: str) -> TypeAdapter[Any]:
    """Reads each stored order as the ruleset's model for its action."""
    order: Any = Annotated[reduce(or_, RULESETS[system].orders), Field(discriminator="action")]
    filed: Any = create_model("Filed", __base__=Filed, order=(order, ...))

    def untyped(typed: Filed) -> Filed:
        return Filed(order=typed.order, by=typed.by, why=typed.why)

    return TypeAdapter(dict[OrgId, dict[str, Annotated[filed, AfterValidator(untyped)]]])
