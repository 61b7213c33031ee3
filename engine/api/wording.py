"""Turning events into words. That is done as they are shown, so a renamed org reads right."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, get_type_hints

from engine.api.facts import Event, OrgId, RatingChange
from engine.api.world import World
from engine.base.text import bold, quotation


@dataclass(frozen=True)
class Words:
    lines: Sequence[str]
    """The event in full, with its dice. The first line says what it is."""
    brief: Sequence[str] = ()
    """What a report says: usually one line, with the result and no faces. By default, `lines`."""
    phrase: str = ""
    """For a routine deed, what follows its actor's name in a list, such as "extracts +3"."""
    details: Sequence[str] = ()
    """Small print under `lines`."""
    causes: Mapping[str, str] = field(default_factory=dict)
    """For the books, by a change's `cause`, such as "raided by Red Hand"."""
    narration: Sequence[str] = ()
    """The narrator sets this, and adds it to `lines` and `brief`."""

    def cause_of(self, change: RatingChange) -> str:
        return self.causes.get(change.cause) or change.cause or "other"


Worder = Callable[[Any, "Narrator"], Words]
W = TypeVar("W", bound=Worder)


class Wording:
    """A ruleset's events, each with the function that words it."""

    def __init__(self) -> None:
        self.worders: dict[type[Event], Worder] = {}

    def of(self, worder: W) -> W:
        """Marks a function as wording the kind of event that its `event` is annotated with."""
        self.worders[get_type_hints(worder)["event"]] = worder
        return worder

    def __or__(self, other: "Wording") -> "Wording":
        both = Wording()
        both.worders = self.worders | other.worders
        return both

    @property
    def kinds(self) -> dict[str, type[Event]]:
        return {event.kind: event for event in self.worders}


class Narrator:
    """Gives a wording names, and nothing else of the world, so it can leak nothing."""

    def __init__(
        self,
        world: World[Any, Any],
        wording: Wording,
        turn: Callable[[int], str],
        rating: Callable[[str], str],
    ) -> None:
        self._wording = wording
        self.name: Callable[[OrgId], str] = world.name_of
        self.action = world.house.name
        """A house action's name, from its key. Any other text is given back as it is."""
        self.turn = turn
        """A turn's name, such as "Month 3"."""
        self.rating = rating
        """A rating's name, from its key."""

    def org(self, org: OrgId) -> str:
        """An org's name, in bold."""
        return bold(self.name(org))

    def words(self, event: Event) -> Words:
        words = self._wording.worders[type(event)](event, self)
        if not event.narration:
            return words if words.brief else replace(words, brief=words.lines)
        (first, *rest), said = words.lines, quotation(event.narration)
        brief = (*(words.brief or words.lines), *said)
        return replace(words, lines=(first, *said, *rest), brief=brief, narration=said)
