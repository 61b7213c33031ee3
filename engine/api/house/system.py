"""A campaign's tracks and actions together, and the order that plays one of those actions."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from engine.api.facts import OrgId, Seat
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
        action = self._open_actions().get(key)
        return any(
            self.tracks[name].is_harmed_by(amount) if name in self.tracks else amount < 0
            for outcome in (action.outcomes if action else ())
            for name, amount in outcome.theirs.items()
        )

    @remembered
    def known_to(self, seat: Seat) -> Self:
        """What an org, or the public, knows of it.

        A track that only one org has and sees is known to others only if an action names it.
        """
        actions, named = self._open_actions(), self._named()
        tracks = {
            key: track.but(when_full="")
            for key, track in self.tracks.items()
            if not track.is_secret
            and (track.seen_by == "public" or track.owner in ("", WORLD, seat) or key in named)
        }
        unknown = self.tracks.keys() - tracks.keys()
        tracks |= {k: e.but(each_turn=0) for k, e in tracks.items() if e.each_turn in unknown}
        return self.but(tracks=tracks, actions=actions, former={})

    @remembered
    def _open_actions(self) -> dict[str, Action]:
        hidden = {key: track for key, track in self.tracks.items() if track.is_secret}
        return {key: action.without(hidden) for key, action in self.actions.items()}

    @remembered
    def _named(self) -> set[str]:
        return {key for action in self.actions.values() for key in action.names()}
