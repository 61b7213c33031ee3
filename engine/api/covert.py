"""Covert actions: who detects one, and who is then told. The ruleset supplies the rolls."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from engine.api.dice import Faces, Roll
from engine.api.facts import (
    DISMISS,
    EXPOSE,
    GM,
    Event,
    Fact,
    OrgId,
    Prompt,
    Retelling,
    Seat,
    Weight,
    public,
    told,
)
from engine.api.world import World
from engine.forms.fields import Choice

TURNS_TO_EXPOSE = 12

Reveals = Annotated[
    Literal["finder", "public"],
    Field(
        title="Discovered secrets", description="Who hears when a rival detects a covert action."
    ),
    Choice(
        "finder", "Only the finder", "It chooses whether to expose the secret, share it or keep it."
    ),
    Choice("public", "Everyone", "The secret goes straight to the channel."),
]
"""The house rule `reveals`, which every ruleset with covert actions has."""


class Covert(Retelling, kind="covert_action"):
    """A secret deed, as its actor and the GM know it."""

    @property
    def weight(self) -> Weight:
        return self.deed.weight

    @property
    def dice(self) -> tuple[Faces, ...]:
        return self.deed.dice


class Searched(Event, kind="detection"):
    """Every rival's roll against a secret."""

    label: str
    """The order's, or the key of a house action."""
    hiding: int
    searches: dict[OrgId, Roll]
    finders: tuple[OrgId, ...] = ()

    @property
    def weight(self) -> Weight:
        return Weight.HEADLINE if self.finders else Weight.DETAIL

    @property
    def dice(self) -> tuple[Faces, ...]:
        return tuple(search.faces for search in self.searches.values())


class Uncovered(Retelling, kind="secret_found"):
    finder: OrgId
    search: Roll
    hiding: int | None = None
    """The total that it beat, unless that would show it a hidden rating."""
    posted: bool = False
    """Whether everyone is told as well."""

    @property
    def weight(self) -> Weight:
        return Weight.DETAIL if self.posted else Weight.HEADLINE

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.search.faces, *(() if self.posted else self.deed.dice))


class SecretOut(Retelling, kind="secret_out", weight=Weight.HEADLINE):
    @property
    def doer(self) -> OrgId:
        return ""

    @property
    def dice(self) -> tuple[Faces, ...]:
        return self.deed.dice


class Detection(NamedTuple):
    facts: list[Fact]
    aware: set[Seat]
    """The rivals that now know the secret."""


def detects(search: int, hiding: int) -> bool:
    """A rival must beat the action's roll, not only match it."""
    return search > hiding


def detection(
    world: World[Any, Any],
    deed: Event,
    label: str,
    hiding: int,
    searches: Mapping[OrgId, Roll],
    *,
    shows_roll: bool = True,
) -> Detection:
    """`searches` has every rival's roll. One that fails is not even told that it rolled."""
    finders = tuple(org for org, search in searches.items() if detects(search.total, hiding))
    searched = Searched(
        actor=deed.actor, label=label, hiding=hiding, searches=dict(searches), finders=finders
    )
    posted = bool(finders) and (world.rules.reveals == "public" or len(finders) == len(searches))
    facts, beaten = [told([GM], searched)], hiding if shows_roll else None
    for org in finders:
        found = Uncovered.of(deed, finder=org, search=searches[org], hiding=beaten, posted=posted)
        facts.append(told([org], found, prompt=None if posted else _exposing(world, org, deed)))
    if posted:
        return Detection([*facts, public(SecretOut.of(deed))], set(searches))
    return Detection(facts, set(finders))


def _exposing(world: World[Any, Any], finder: Seat, deed: Event) -> Prompt:
    topic = f"secret {world.turn} {world.step} {deed.actor}"
    return Prompt(
        seat=finder, answers=(EXPOSE, DISMISS), lasts=TURNS_TO_EXPOSE, topic=topic, secret=deed
    )
