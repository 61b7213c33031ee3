"""What every ruleset's world has, and what one org may know of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import Field

from engine.api.facts import GM, OrgId, RatingChange, Seat, moved
from engine.api.pacts import Pact
from engine.base.model import Model, Refusal, remembered
from engine.base.names import ORG_ID, fold
from engine.forms.fields import Choice, Mark, Name, Text, questions

MAX_ORGS = 25

Temperament = Literal["cautious", "expansionist", "aggressive"]


class Good(NamedTuple):
    """Something that an org can give in a deal, with the range that its sheet allows."""

    label: str
    held: int
    low: int | None
    high: int | None


class Org(Model):
    booked: ClassVar[tuple[str, ...]] = ()
    """The scenario keys of the ratings whose every change is accounted for."""
    tradeable: ClassVar[tuple[str, ...]] = ()
    """Those of them that can change hands in a deal."""
    prices: ClassVar[Mapping[str, int]] = {}
    """What the autopilot thinks a point of each is worth in a deal, where that is not 1."""

    id: Annotated[OrgId, Mark.KEPT] = ""
    name: Name
    description: Annotated[
        Text, Field(description="Its business and its ground. Everyone can read this.")
    ] = ""
    temperament: Annotated[
        Temperament,
        Field(description="How the autopilot plays it while nobody is seated."),
        Choice("cautious", "Cautious", "Keeps a reserve and seldom fights."),
        Choice("expansionist", "Expansionist", "Spends to grow."),
        Choice("aggressive", "Aggressive", "Looks for a fight."),
    ] = "cautious"

    @property
    def ratings(self) -> dict[str, int]:
        """The numbers at the head of its sheet, by name."""
        return {}

    @property
    def built(self) -> tuple[str, ...]:
        """The names of the projects that it has finished."""
        return ()

    @property
    def balances(self) -> dict[str, int]:
        """The `booked` ratings, without wear or temporary raises."""
        return {key: getattr(self, key) for key in self.booked}

    @property
    def goods(self) -> dict[str, Good]:
        """All that deals know of a sheet. They change it only by `gaining`."""
        asked = (each for each in questions(type(self)) if each.key in self.tradeable)
        return {q.key: Good(q.label, getattr(self, q.key), q.low, q.high) for q in asked}

    def gaining(self, amounts: Mapping[str, int]) -> Self:
        return self.but(**{key: getattr(self, key) + by for key, by in amounts.items()})

    def changes_to(self, after: Self, cause: str = "") -> list[RatingChange]:
        was = self.balances
        return moved(self.id, cause, **{k: n - was.get(k, 0) for k, n in after.balances.items()})

    def unlinked(self, gone: OrgId) -> Self:
        """A copy in which no field names the org that has left."""
        changes = {}
        for link in questions(type(self)):
            value = getattr(self, link.key)
            if Mark.ORG in link.marks and isinstance(value, tuple):
                changes[link.key] = tuple(each for each in value if each != gone)
            elif Mark.ORG in link.marks and value == gone:
                changes[link.key] = link.default
        return self.but(**changes)


class Retired(Model):
    name: Name
    heir: OrgId | None = None
    """The org that it merged into, which its players now play."""


R = TypeVar("R", bound=Model)
O = TypeVar("O", bound=Org)  # noqa: E741


class World(Model, Generic[R, O]):
    rules: R
    orgs: dict[OrgId, O] = Field(default_factory=dict)
    retired: dict[OrgId, Retired] = Field(default_factory=dict)
    turn: Annotated[int, Field(ge=1)] = 1
    step: Annotated[int, Field(ge=0)] = 0
    attacked: dict[OrgId, tuple[OrgId, ...]] = Field(default_factory=dict)
    """The attacks that each org knows it has met in this turn, by attacker, or "" if unknown."""
    pacts: tuple[Pact, ...] = ()

    def name_of(self, org: OrgId) -> str:
        return (self.orgs.get(org) or self.retired[org]).name

    def heir_of(self, org: OrgId) -> OrgId | None:
        """The org itself, what it has merged into, or nothing if it is gone."""
        if org in self.orgs:
            return org
        heir = self.retired[org].heir if org in self.retired else None
        return self.heir_of(heir) if heir else None

    def choices(self, *, besides: OrgId = "") -> list[Choice]:
        return [choice for choice in self._choices() if choice.value != besides]

    @remembered
    def _choices(self) -> list[Choice]:
        return [Choice(org.id, org.name) for org in self.orgs.values()]

    def with_org(self, *orgs: O) -> Self:
        return self.but(orgs=self.orgs | {org.id: org for org in orgs})

    def with_pact(self, pact: Pact) -> Self:
        """It lengthens a standing pact of the same orgs, unless only one of the two is secret."""
        for old in self.pacts:
            if old.is_between(*pact.orgs) and old.secret == pact.secret and old.stands_for(GM):
                longer = old.but(until=max(old.until, pact.until))
                return self.but(pacts=tuple(longer if each is old else each for each in self.pacts))
        return self.but(pacts=(*self.pacts, pact))

    def pacts_of(self, org: OrgId, seat: Seat) -> dict[OrgId, Pact]:
        """An org's longest pact with each partner, as a seat knows them."""
        known = (each for each in self.pacts if org in each.orgs and each.stands_for(seat))
        in_order = sorted(known, key=lambda each: each.until)
        return {each.partner_of(org): each.but(witnesses={}) for each in in_order}

    def founding(self, org: O) -> Self:
        """A copy with a new org, which comes last in `orgs`."""
        if len(self.orgs) >= MAX_ORGS:
            raise Refusal(f"A campaign holds at most {MAX_ORGS} orgs. Retire one first.")
        self.check_name(org.name)
        return self.with_org(org.but(id=f"{ORG_ID}{len(self.orgs) + len(self.retired) + 1}"))

    def retiring(self, org: OrgId, heir: OrgId | None = None) -> Self:
        return self.but(
            orgs={key: each.unlinked(org) for key, each in self.orgs.items() if key != org},
            retired=self.retired | {org: Retired(name=self.name_of(org), heir=heir)},
            pacts=tuple(pact for pact in self.pacts if org not in pact.orgs),
        )

    def check_name(self, name: str, *, besides: OrgId = "") -> None:
        for org in self.orgs.values():
            if org.id != besides and fold(org.name) == fold(name):
                raise Refusal(f"There is already an org called {org.name}. Choose another name.")

    def next_step(self) -> Self:
        return self.but(step=self.step + 1)

    def next_turn(self) -> Self:
        return self.but(turn=self.turn + 1, step=0)


class Sighting(NamedTuple):
    """A rival's ratings, by name, as they were when they were spied out."""

    turn: int
    ratings: Mapping[str, int]


@dataclass(frozen=True)
class Profile:
    """An org as another seat sees it."""

    id: OrgId
    name: str
    description: str
    ratings: Mapping[str, int] = field(default_factory=dict)
    lines: tuple[str, ...] = ()
    seen: Sighting | None = None

    @classmethod
    def of(
        cls, org: Org, seat: Seat, lines: Iterable[str] = (), seen: Sighting | None = None
    ) -> Self:
        """Only the org itself and the GM are shown its ratings."""
        ratings = org.ratings if seat in (GM, org.id) else {}
        return cls(org.id, org.name, org.description, ratings, tuple(lines), seen)


@dataclass(frozen=True)
class Known(Generic[R, O]):
    """All that one org knows. It is built field by field, so a new secret is hidden by default."""

    rules: R
    own: O
    rivals: Mapping[OrgId, Profile]
    turn: int
    step: int
    pacts: Mapping[OrgId, Pact] = field(default_factory=dict, kw_only=True)
    """Its own, by partner."""

    @classmethod
    def of(
        cls, world: World[R, O], org: OrgId, seen: Callable[[OrgId], Profile], **more: Any
    ) -> Self:
        """The house rules, its own sheet, each rival as `seen`, and a subclass's own fields."""
        rivals = {rival: seen(rival) for rival in world.orgs if rival != org}
        more["pacts"] = world.pacts_of(org, org)
        return cls(world.rules, world.orgs[org], rivals, world.turn, world.step, **more)
