"""A campaign's tracks and actions together, and the order that plays one of those actions."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from engine.api.facts import PUBLIC, OrgId, Seat
from engine.api.house.actions import MAX_ACTIONS, Action
from engine.api.house.tracks import MAX_TRACKS, WORLD, Track
from engine.base.model import Model, remembered
from engine.base.names import HOUSE_KEY, digest
from engine.forms.fields import Name, OrgRef, Text
from engine.forms.form import Move

Key = Annotated[str, Field(pattern=f"^{HOUSE_KEY}[a-z2-7]+$")]


class HouseOrder(Move):
    """A ruleset that lists this among its orders, or a subclass, can have house actions."""

    label = "House action"
    hint = "One of the actions that the GM has added."
    named_by = "which"
    action: Literal["house"] = "house"
    which: Annotated[str, Field(title="This action")]
    target: OrgRef = ""
    covert: Annotated[
        bool, Field(description="Only the GM hears of it, unless a rival detects it.")
    ] = False
    narration: Annotated[Text, Field(description="Read by everyone who learns of this.")] = ""


H = TypeVar("H", bound=HouseOrder)


class House(Model):
    """Everything names a track or an action by its key, so renaming one changes nothing else."""

    tracks: Annotated[dict[Key, Track], Field(max_length=MAX_TRACKS)] = Field(default_factory=dict)
    actions: Annotated[dict[Key, Action], Field(max_length=MAX_ACTIONS)] = Field(
        default_factory=dict
    )
    former: dict[Key, Name] = Field(default_factory=dict)
    """The last names of those that were removed, for the history."""
    successors: dict[Key, Key] = Field(default_factory=dict)
    """The new key of each track that was given one when it was hidden from someone."""

    def new_key(self, name: str) -> str:
        """It comes from the name, because a count would betray the hidden tracks."""
        key = HOUSE_KEY + digest(name)
        while key in self.tracks or key in self.actions or key in self.former:
            key = HOUSE_KEY + digest(key)
        return key

    def name(self, key: str) -> str:
        """Any other text is given back as it is."""
        if found := self.tracks.get(key) or self.actions.get(key):
            return found.name
        return self.former.get(key, "Undone action") if key.startswith(HOUSE_KEY) else key

    def latest(self, key: str) -> str:
        """The key that a track has now."""
        for old, new in self.successors.items():
            key = new if key == old else key
        return key

    def label_of(self, order: Move) -> str:
        return self.name(order.which) if isinstance(order, HouseOrder) else order.label

    def as_played(self, order: H) -> H:
        """An action that is always covert is so, whatever its order says."""
        action = self.actions.get(order.which)
        return order.but(covert=True) if action and action.covert == "always" else order

    def victims(self, order: Move) -> tuple[OrgId, ...]:
        """The orgs that any order attacks."""
        if isinstance(order, HouseOrder):
            return (order.target,) if order.target and self.is_attack(order.which) else ()
        return order.victims

    @remembered
    def is_attack(self, key: str) -> bool:
        """Whether an action can harm its target in a way that the two could know of."""
        action, unknown = self.actions.get(key), self.unknown_to(PUBLIC)
        return any(
            self.tracks[name].is_harmed_by(amount) if name in self.tracks else amount < 0
            for outcome in (action.outcomes if action else ())
            for name, amount in outcome.theirs.items()
            if name not in unknown
        )

    @remembered
    def unknown_to(self, seat: Seat) -> frozenset[str]:
        """The tracks that an org, or the public, does not know to exist.

        One that a single org has and sees is its secret, unless an action pays or rolls with it.
        """
        reckoned = {key for action in self.actions.values() for key in action.inputs()}

        def is_known(key: str, track: Track) -> bool:
            is_shared = track.seen_by == "public" or track.owner in ("", WORLD, seat)
            return not track.is_secret and (is_shared or key in reckoned)

        return frozenset(key for key, track in self.tracks.items() if not is_known(key, track))

    @remembered
    def known_to(self, seat: Seat) -> Self:
        """What an org, or the public, knows of it."""
        unknown = self.unknown_to(seat)
        tracks = {
            key: track.but(
                when_full="", each_turn=0 if track.each_turn in unknown else track.each_turn
            )
            for key, track in self.tracks.items()
            if key not in unknown
        }
        return self.but(
            tracks=tracks, actions=self._actions_without(unknown), former={}, successors={}
        )

    @remembered
    def _actions_without(self, unknown: frozenset[str]) -> dict[str, Action]:
        """Most seats know the same, and so share this."""
        return {key: action.without(unknown) for key, action in self.actions.items()}

    def between(self, action: Action, org: OrgId, target: OrgId) -> Action:
        """An action without its changes to tracks that these two lack."""
        ours, theirs = (
            {key for key, each in self.tracks.items() if each.holder_for(side) is None}
            for side in (org, target)
        )

        def held(amounts: dict[str, int], lacked: set[str]) -> dict[str, int]:
            return {key: amount for key, amount in amounts.items() if key not in lacked}

        outcomes = (
            e.but(own=held(e.own, ours), theirs=held(e.theirs, theirs)) for e in action.outcomes
        )
        return action.but(outcomes=tuple(outcomes))
