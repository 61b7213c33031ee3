"""What happened, and who may know."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo

from engine.api.dice import Faces
from engine.base.model import Model, Values

OrgId = Annotated[str, Field(pattern=r"^(org_[0-9]+)?$")]
Seat = str
"""Who is looking or acting: an org's id, `GM` or `PUBLIC`."""
Hostilities = tuple[tuple[OrgId, OrgId], ...]
"""The attacker and the victim of each attack. An attacker of "" is unknown."""

GM: Seat = "gm"
PUBLIC: Seat = "public"


class Weight(IntEnum):
    """How much room a report gives an event."""

    DETAIL = 0
    """None. It is in the history, with every roll."""
    ROUTINE = 1
    HEADLINE = 2
    PREFACE = 3


class Event(Model):
    """What happened, as data. It holds ids and numbers, and only what its whole audience may know.

    Events are stored without the fields that have their defaults, so a default must never change.
    """

    kind: ClassVar[str]
    usual_weight: ClassVar[Weight] = Weight.ROUTINE
    foretells: ClassVar[bool] = False
    """Whether it announces what a later step does, and so is no news once the turn is over."""

    actor: OrgId = ""
    """Who did it."""
    target: OrgId = ""
    """Whom it was done to, or befell."""
    action: str = ""
    """The key of the order or act. For an act, the campaign sets it."""
    narration: str = ""
    """What a person wrote about it. It is always shown, so its wording need not."""

    def __init_subclass__(cls, kind: str = "", weight: Weight | None = None, **config: Any) -> None:
        super().__init_subclass__(**config)
        cls.kind, cls.usual_weight = kind, cls.usual_weight if weight is None else weight

    @property
    def weight(self) -> Weight:
        return self.usual_weight

    @property
    def hostilities(self) -> Hostilities:
        """The attacks that it is or tells of. They break pacts, and bring fallbacks into play."""
        return ()

    @property
    def made_at(self) -> tuple[int, int] | None:
        """The turn and step of the deed, if it tells of an earlier one."""
        return None

    @property
    def ratings_seen(self) -> Mapping[str, int]:
        """Its actor's ratings by name, if it is a secret that shows them."""
        return {}

    @property
    def doer(self) -> OrgId:
        """Who brought it about. When a secret comes out, that is not the secret's actor."""
        return self.actor

    @property
    def about(self) -> tuple[OrgId, ...]:
        """Whom it concerns besides its actor."""
        return (self.target,) if self.target else ()

    @property
    def dice(self) -> tuple[Faces, ...]:
        return ()


def _typed(stored: Any, info: ValidationInfo) -> Event:
    """Reading a stored event needs, as the context, its ruleset's events by kind."""
    if isinstance(stored, Event):
        return stored
    fields = dict(stored) if isinstance(stored, dict) else {}
    kinds: dict[str, type[Event]] = info.context or {}
    if not isinstance(kind := fields.pop("kind", None), str) or kind not in kinds:
        raise ValueError("must have the kind of one of this ruleset's events")
    return kinds[kind].model_validate(fields, context=kinds)


def _stored(event: Event) -> Values:
    return {"kind": event.kind, **event.model_dump(mode="json", exclude_defaults=True)}


AnyEvent = Annotated[Event, PlainValidator(_typed), PlainSerializer(_stored)]
"""A field that holds an event of any kind."""


class Retelling(Event):
    """An event that tells of another, such as the discovery of a secret deed."""

    deed: AnyEvent

    @classmethod
    def of(cls, deed: Event, **fields: Any) -> Self:
        return cls(deed=deed, actor=deed.actor, target=deed.target, action=deed.action, **fields)

    @property
    def hostilities(self) -> Hostilities:
        return self.deed.hostilities


class RatingChange(Model):
    org: OrgId
    rating: str
    """One of the keys of the org's `balances`."""
    by: int
    cause: str = ""
    """A word for it in the books, such as "upkeep", or a key of its wording's `causes`."""


def moved(org: OrgId, cause: str = "", /, **amounts: int) -> list[RatingChange]:
    """The changes to an org's ratings, leaving out those of 0."""
    each = amounts.items()
    return [RatingChange(org=org, rating=rating, by=by, cause=cause) for rating, by in each if by]


class Answer(Model):
    """One button of a prompt: an act with some fields filled in. With no act, it dismisses."""

    label: str
    action: str = ""
    values: Values = Field(default_factory=dict)


DISMISS = Answer(label="Dismiss")
EXPOSE = Answer(label="Expose", action="expose")


class Prompt(Model):
    """A decision that waits for one seat."""

    seat: Seat
    answers: Annotated[tuple[Answer, ...], Field(min_length=1, max_length=5)]
    lasts: int | None = 3
    """How many turns it stays open after the one in which it arose. None is for ever."""
    topic: str = ""
    """Acting on one prompt closes all others with its topic."""
    secret: AnyEvent | None = None
    """What its seat can share, and what an `EXPOSE` answer makes public."""
    shared_with: tuple[OrgId, ...] = ()
    """The orgs to which its seat has passed that secret."""
    waits: bool = True
    """If not, it asks nothing and has no buttons. It only holds its secret."""
    free_form: bool = False
    """Whether it asks the GM what comes of an order that the rules do not settle."""
    id: str = ""
    turn: int = 0
    step: int = 0
    """The campaign sets these three when it opens it. A secret passed on keeps its moment."""


def finding(org: OrgId, secret: Event) -> Prompt:
    """Lets an org share what it found out, where the rules give it no way to expose that."""
    return Prompt(seat=org, answers=(DISMISS,), secret=secret, waits=False)


class Fact(Model):
    audience: Annotated[tuple[Seat, ...], Field(min_length=1)]
    """Exactly who learns it. The GM is not implied, as one event can have several tellings."""
    event: AnyEvent
    changes: tuple[RatingChange, ...] = ()
    """An org, and the GM, each learn of a change in exactly one fact. A retelling has none."""
    section: str = ""
    """A heading shared with neighbouring facts, such as "Round 1"."""
    prompt: Prompt | None = None

    @property
    def public(self) -> bool:
        return PUBLIC in self.audience

    @property
    def actor(self) -> OrgId | None:
        return self.event.actor or None

    @property
    def about(self) -> tuple[OrgId, ...]:
        return self.event.about

    @property
    def dice(self) -> tuple[Faces, ...]:
        return self.event.dice

    def involves(self, org: OrgId) -> bool:
        return org in (self.actor, *self.about, *(change.org for change in self.changes))


def told(audience: Iterable[Seat], event: Event, *changes: RatingChange, **rest: Any) -> Fact:
    return Fact(audience=tuple(audience), event=event, changes=changes, **rest)


def public(event: Event, *changes: RatingChange, **rest: Any) -> Fact:
    return told([PUBLIC], event, *changes, **rest)


def private(org: OrgId, event: Event, *changes: RatingChange, **rest: Any) -> Fact:
    """A fact for one org and the GM."""
    return told([org, GM], event, *changes, **rest)


def under(section: str, facts: Iterable[Fact]) -> list[Fact]:
    return [fact.but(section=section) for fact in facts]


def seen_by(seat: Seat, facts: Iterable[Fact]) -> list[Fact]:
    """The one filter on facts that leave the engine."""
    return [
        fact if not fact.prompt or seat in (GM, fact.prompt.seat) else fact.but(prompt=None)
        for fact in facts
        if seat in fact.audience or fact.public
    ]
