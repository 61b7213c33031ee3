"""What every ruleset's org has, and what the shared rules ask of it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from engine.api.facts import OrgId, RatingChange, moved
from engine.api.house.actions import Pool
from engine.api.house.tracks import Track
from engine.base.model import Model
from engine.forms.fields import Choice, Mark, Name, Text, questions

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
    core_traits: ClassVar[tuple[str, ...]] = ()
    """The `trait_names` that every org has."""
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

    @classmethod
    def as_tracks(cls, rules: Any) -> Mapping[str, Track]:
        """The `booked` ratings that house actions can use, with their ranges and who sees them."""
        return {}

    @classmethod
    def usual_roll(cls, rules: Any) -> Pool | None:
        """The ruleset's own kind of roll, which ready-made house actions start with."""
        return None

    @property
    def trait_names(self) -> Iterable[str]:
        """Other numbers that a house action can roll, but not change."""
        return ()

    def traits(self, names: Sequence[str], order: Any = None) -> Mapping[str, int]:
        """Those of these that it would roll for an order of its own, or else at its best."""
        return {}

    @property
    def particulars(self) -> Sequence[str]:
        """What a spy learns of it, besides its ratings. They must name no org."""
        return ()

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
