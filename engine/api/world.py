"""What every ruleset's world has, and what one org may know of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.api.house.system import House
from engine.api.house.tracks import WORLD, Holder
from engine.api.org import Good, Org
from engine.api.pacts import Pact
from engine.base.model import Model, Refusal, remembered
from engine.base.names import ORG_ID, fold
from engine.forms.fields import Choice, Name

MAX_ORGS = 25
_NO_HOUSE = House()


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
    house: House = Field(default_factory=House)
    tracks: dict[Holder, dict[str, int]] = Field(default_factory=dict)
    """The value of every track. They are kept off the orgs, which may not see all of their own."""
    performed: dict[OrgId, tuple[str, ...]] = Field(default_factory=dict)
    """The once-a-turn house actions that each org has taken in this turn."""

    @model_validator(mode="after")
    def _tracks_in_range(self) -> Self:
        owners = {"", WORLD, *self.orgs, *self.retired}
        if any(track.owner not in owners for track in self.house.tracks.values()):
            raise ValueError("has a track whose owner is not an org of this campaign")
        if self.tracks != self._fitted(self.house):
            raise ValueError("must have a value within its range for each track, and no others")
        return self

    @property
    def is_setting_up(self) -> bool:
        """Whether nothing has been resolved yet."""
        return (self.turn, self.step) == (1, 0)

    def with_house(self, house: House) -> Self:
        """A new track has its starting value, and an old one is brought within its range."""
        return self.but(house=house, tracks=self._fitted(house))

    def _fitted(self, house: House) -> dict[Holder, dict[str, int]]:
        fitted = {
            holder: {
                key: track.clamped(self.tracks.get(holder, {}).get(key, track.start))
                for key, track in house.tracks.items()
                if track.holder_for(holder) == holder
            }
            for holder in (("", *self.orgs) if house.tracks else ())
        }
        return {holder: values for holder, values in fitted.items() if values}

    def tracks_of(self, holder: Holder, seat: Seat) -> dict[str, int]:
        """The values that a seat can see."""
        held, tracks = self.tracks.get(holder, {}), self.house.tracks
        return {
            key: held[key] for key, e in tracks.items() if key in held and e.shows(holder, seat)
        }

    def balances(self, org: OrgId) -> dict[str, int]:
        """All that is in an org's books: its `booked` ratings, and the tracks that it can see."""
        own = self.orgs[org].balances
        return own | self.tracks_of(org, org) if self.tracks else own

    def goods(self, org: OrgId) -> dict[str, Good]:
        tradeable = ((key, each) for key, each in self.house.tracks.items() if each.tradeable)
        return self.orgs[org].goods | {
            key: Good(each.name, self.tracks[org][key], each.min, each.max)
            for key, each in tradeable
        }

    def gaining(self, holder: Holder, amounts: Mapping[str, int]) -> Self:
        """Adds to ratings and tracks alike. The caller keeps them in range."""
        world, held = self, self.tracks.get(holder, {})
        if totals := {key: held[key] + by for key, by in amounts.items() if key in held}:
            world = self.but(tracks=self.tracks | {holder: held | totals})
        ratings = {key: by for key, by in amounts.items() if key not in held}
        return world.with_org(self.orgs[holder].gaining(ratings)) if ratings else world

    def watchers(self, holder: Holder, key: str) -> tuple[Seat, ...]:
        """The audience for a fact that shows a track's value. A rating is the org's alone."""
        if not (track := self.house.tracks.get(key)):
            return holder, GM
        if track.seen_by == "public":
            return (PUBLIC,)
        return tuple(seat for seat in (*self.orgs, GM) if track.shows(holder, seat))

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
        founded = org.but(id=f"{ORG_ID}{len(self.orgs) + len(self.retired) + 1}")
        return self.with_org(founded).with_house(self.house)

    def retiring(self, org: OrgId, heir: OrgId | None = None) -> Self:
        return self.but(
            orgs={key: each.unlinked(org) for key, each in self.orgs.items() if key != org},
            retired=self.retired | {org: Retired(name=self.name_of(org), heir=heir)},
            pacts=tuple(pact for pact in self.pacts if org not in pact.orgs),
            tracks={holder: each for holder, each in self.tracks.items() if holder != org},
        )

    def check_name(self, name: str, *, besides: OrgId = "") -> None:
        for org in self.orgs.values():
            if org.id != besides and fold(org.name) == fold(name):
                raise Refusal(f"There is already an org called {org.name}. Choose another name.")

    def next_step(self) -> Self:
        return self.but(step=self.step + 1)

    def next_turn(self) -> Self:
        return self.but(turn=self.turn + 1, step=0, performed={})


AnyWorld = World[Any, Any]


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
    house: House = field(default_factory=lambda: _NO_HOUSE, kw_only=True)
    tracks: Mapping[Holder, Mapping[str, int]] = field(default_factory=dict, kw_only=True)
    performed: tuple[str, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(
        cls, world: World[R, O], org: OrgId, seen: Callable[[OrgId], Profile], **more: Any
    ) -> Self:
        """The house rules, its own sheet, each rival as `seen`, and a subclass's own fields."""
        rivals = {rival: seen(rival) for rival in world.orgs if rival != org}
        more["pacts"] = world.pacts_of(org, org)
        if world.house.tracks or world.house.actions:
            own = {holder: world.tracks_of(holder, org) for holder in ("", org)}
            more["tracks"] = _public_tracks(world) | own
            more |= {"house": world.house.known_to(org), "performed": world.performed.get(org, ())}
        return cls(world.rules, world.orgs[org], rivals, world.turn, world.step, **more)


@remembered
def _public_tracks(world: World[Any, Any]) -> dict[Holder, Mapping[str, int]]:
    return {org: world.tracks_of(org, PUBLIC) for org in world.orgs}
