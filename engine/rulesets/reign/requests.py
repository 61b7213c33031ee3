"""What a company must ask the GM for."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.facts import GM, Answer, Fact, OrgId, Prompt, private
from engine.api.forms import Move, Text
from engine.api.text import bold

from .org import Org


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


def ask(org: Org, request: str, approve: Answer, *lines: str, spoils: int = 0) -> list[Fact]:
    values = {"org": org.id, "request": request, "spoils": spoils}
    answers = (approve, Answer(label="Decline", action="decline", values=values))
    prompt = Prompt(seat=GM, answers=answers, lasts=None)
    lines = (f"🙋 {bold(org.name)} asks the GM", request, *lines)
    return [private(org.id, lines, actor=org.id, prompt=prompt)]
