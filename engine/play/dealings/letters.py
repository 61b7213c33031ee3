"""Writing a letter. It is no move: it changes nothing in the campaign, and is kept outside it."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import Field

from engine.api.facts import OrgId
from engine.api.world import MAX_ORGS
from engine.base.model import Model, Refusal
from engine.forms.fields import OrgRef, Text
from engine.forms.form import Form, Move
from engine.play.campaign import Campaign
from engine.play.events import Hidden

MAX_LETTERS = 30
"""From one org in one turn. A letter to several orgs counts once."""

Body = Annotated[Text, Field(title="Letter", min_length=1)]
_UNNAMED = "It arrives with the next reports. Only the GM can see who wrote it."


class Write(Move):
    label = "Send a letter"
    hint = "Only its readers and the GM see it. It costs no order."
    dealing = True
    action: Literal["write"] = "write"
    to: Annotated[
        tuple[OrgRef, ...], Field(min_length=1, description="No reader learns who else gets it.")
    ]
    text: Body
    anonymous: Annotated[bool, Field(description=_UNNAMED)] = False


class Reply(Move):
    """To an anonymous letter, or to a reply to one. Whoever was unnamed stays so."""

    label = "Reply"
    hint = "It arrives with the next reports. Whoever wrote anonymously stays anonymous."
    action: Literal["reply"] = "reply"
    text: Body


class Letter(Model):
    turn: Annotated[int, Field(ge=1)]
    writer: OrgId
    readers: Annotated[tuple[OrgId, ...], Field(max_length=MAX_ORGS)]
    """The `hidden` side is empty if its founding was undone."""
    text: Body
    hidden: Hidden = ""
    reported: bool = False
    """Whether it is past the reports that bring it to the GM, and to its readers if it waits."""
    token: Annotated[str, Field(pattern="^[0-9a-f]*$", max_length=16)] = ""
    """What a reply names it by. It is random, so it says nothing of its writer."""

    @property
    def is_waiting(self) -> bool:
        """The moment at which it was sent could give away whoever is hidden."""
        return bool(self.hidden) and not self.reported

    def without(self, gone: Collection[OrgId]) -> "Letter | None":
        """What is left once these orgs' foundings are undone, as new orgs will take their ids.

        What an org has seen of an anonymous exchange stays. If it went too, that would unmask.
        """
        writer = "" if self.writer in gone else self.writer
        readers = tuple(org for org in self.readers if org not in gone)
        if self.hidden == "reader":
            stays = bool(writer)
        else:
            stays = bool(readers and (writer or (self.hidden and self.reported)))
        return self.but(writer=writer, readers=readers) if stays else None


def form(campaign: Campaign, org: OrgId, to: OrgId = "", *, signed: bool = False) -> Form:
    """One that is `signed` does not offer to leave the writer's name off."""
    reader = campaign.world.heir_of(to)
    return Form(
        Write,
        values={"to": [reader]} if reader else {},
        hidden=("anonymous",) if signed else (),
        closed=why_not(campaign, org) or (_why_not_to(campaign, org, to) if to else ""),
        orgs=campaign.rivals(org),
    )


def reply_form(campaign: Campaign, org: OrgId) -> Form:
    """It is the same whatever the letter, so it can tell nothing of the writer."""
    return Form(Reply, note=Reply.hint, closed=why_not(campaign, org))


def why_not(campaign: Campaign, org: OrgId) -> str:
    """Empty if the org can write."""
    if not campaign.allowed.letters:
        return "The GM has turned letters off in this campaign."
    if org not in campaign.world.orgs:
        return "Only an org that is still in the game can write. Use /declare for your panel."
    return "" if campaign.rivals(org) else "There is no other org to write to."


def write(campaign: Campaign, org: OrgId, move: Write, *, sent: int) -> Letter:
    """`sent` is how many letters the org has sent in this turn."""
    hidden: Hidden = "writer" if move.anonymous else ""
    return _letter(campaign, org, tuple(dict.fromkeys(move.to)), move.text, hidden, sent)


def reply(campaign: Campaign, org: OrgId, move: Reply, to: Letter | None, *, sent: int) -> Letter:
    """A reply to a hidden writer is taken even if it has left the game, or that would name it."""
    if not (to and to.hidden and org in map(campaign.world.heir_of, to.readers)):
        raise Refusal("That letter can no longer be answered. Send a new one from Dealings.")
    if to.hidden == "writer":
        return _letter(campaign, org, (to.writer,) if to.writer else (), move.text, "reader", sent)
    if problem := _why_not_to(campaign, org, to.writer):
        raise Refusal(problem)
    reader = campaign.world.heir_of(to.writer)
    return _letter(campaign, org, (reader,), move.text, "writer", sent)


def _why_not_to(campaign: Campaign, org: OrgId, reader: OrgId) -> str:
    is_there = campaign.world.heir_of(reader) not in (None, org)
    return "" if is_there else "That org has left the game, so a letter cannot reach it."


def _letter(
    campaign: Campaign, org: OrgId, readers: tuple[OrgId, ...], text: str, hidden: Hidden, sent: int
) -> Letter:
    if hidden == "writer" and not campaign.allowed.anonymous_letters:
        raise Refusal("The GM has turned anonymous letters off. Only a signed one can be sent.")
    if sent >= MAX_LETTERS:
        raise Refusal(
            f"{campaign.world.name_of(org)} has sent {MAX_LETTERS} letters in "
            f"{campaign.phase.turn}, which is the limit. Send this one in the next turn."
        )
    return Letter(turn=campaign.world.turn, writer=org, readers=readers, text=text, hidden=hidden)
