"""What a company must ask the GM for."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.facts import GM, Answer, Event, Fact, OrgId, Prompt, private
from engine.api.forms import Move, Text


class Decline(Move):
    """This act is made only from a request's prompt."""

    label = "Decline a request"
    hint = "The company is told, and loses nothing."
    gm_only = True
    action: Literal["decline"] = "decline"
    org: OrgId
    request: str
    spoils: Annotated[int, Field(ge=0, le=2)]
    """Points of conquest that go back to the company, to be chosen again."""
    reason: Annotated[Text, Field(description="Shown to the company.")] = ""


def ask(event: Event, request: str, approve: Answer, spoils: int = 0) -> list[Fact]:
    """`request` names what is asked for, in case it is declined."""
    values = {"org": event.actor, "request": request, "spoils": spoils}
    answers = (approve, Answer(label="Decline", action="decline", values=values))
    return [private(event.actor, event, prompt=Prompt(seat=GM, answers=answers, lasts=None))]
