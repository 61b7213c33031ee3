"""What a ruleset builds its own rulings from."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.api.facts import GM, PUBLIC, Answer, Event, Fact, OrgId, RatingChange, told
from engine.forms.fields import Choice, Mark, OrgRef, Text
from engine.forms.form import Move


class Ruling(Move):
    """A GM's act on one org, with a reason and an audience."""

    gm_only = True
    org: OrgRef
    reason: Annotated[Text, Field(description="Shown to those who are told."), Mark.LAST] = ""
    audience: Annotated[
        Literal["org", "public", "gm"],
        Field(title="Who is told"),
        Mark.LAST,
        Choice("org", "The org"),
        Choice("public", "Everyone"),
        Choice("gm", "Nobody"),
    ] = "org"

    def fact(self, event: Event, *changes: RatingChange) -> Fact:
        """Tells the audience of an event, with the reason as its narration."""
        audience = {"org": (self.org, GM), "public": (PUBLIC,), "gm": (GM,)}[self.audience]
        return told(audience, event.but(narration=self.reason), *changes)


class UsualAnswers(NamedTuple):
    tell: Answer
    edit: Answer


def rulings_on(org: OrgId) -> UsualAnswers:
    """The usual answers to a question for the GM."""
    return UsualAnswers(
        tell=Answer(label="Tell what happens", action="narrate", values={"org": org}),
        edit=Answer(label="Edit the sheet", action="edit", values={"org": org}),
    )
