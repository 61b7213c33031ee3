"""What happened, and who may know."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from engine.api.dice import Faces
from engine.base.model import Model, Values

OrgId = Annotated[str, Field(pattern=r"^(org_[0-9]+)?$")]
Seat = str
"""Who is looking or acting: an org's id, `GM` or `PUBLIC`."""

GM: Seat = "gm"
PUBLIC: Seat = "public"


class Answer(Model):
    """One button of a prompt: an act with some fields filled in. With no act, it dismisses."""

    label: str
    action: str = ""
    values: Values = Field(default_factory=dict)


DISMISS = Answer(label="Dismiss")


class Prompt(Model):
    """A decision that waits for one seat."""

    seat: Seat
    answers: Annotated[tuple[Answer, ...], Field(min_length=1, max_length=5)]
    lasts: int | None = 3
    """How many turns it stays open after the one in which it arose. None is for ever."""
    topic: str = ""
    """Acting on one prompt closes all others with its topic."""
    id: str = ""
    turn: int = 0
    """The campaign sets `id` and `turn` when it opens the prompt."""


class Fact(Model):
    audience: Annotated[tuple[Seat, ...], Field(min_length=1)]
    """Exactly who learns it. The GM is not implied, as one event can have several tellings."""
    lines: tuple[str, ...]
    section: str = ""
    """A heading shared with neighbouring facts, such as "Round 1"."""
    actor: OrgId | None = None
    """Who did it, if the whole audience may know."""
    dice: tuple[Faces, ...] = ()
    details: tuple[str, ...] = ()
    """Lines for the history that would swamp a report."""
    prompt: Prompt | None = None

    @property
    def public(self) -> bool:
        return PUBLIC in self.audience


def public(lines: Iterable[str], **rest: Any) -> Fact:
    return Fact(audience=(PUBLIC,), lines=tuple(lines), **rest)


def private(org: OrgId, lines: Iterable[str], **rest: Any) -> Fact:
    """A fact for one org and the GM."""
    return Fact(audience=(org, GM), lines=tuple(lines), **rest)


def under(section: str, facts: Iterable[Fact]) -> list[Fact]:
    return [fact.but(section=section) for fact in facts]


def seen_by(seat: Seat, facts: Iterable[Fact]) -> list[Fact]:
    """The one filter on facts that leave the engine."""
    return [
        fact if not fact.prompt or seat in (GM, fact.prompt.seat) else fact.but(prompt=None)
        for fact in facts
        if seat in fact.audience or fact.public
    ]
