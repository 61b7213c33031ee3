"""Passing a secret that an org has found to one other org."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.facts import Event, OrgId, Prompt, private, told
from engine.base.model import Refusal
from engine.base.text import plain, shorten
from engine.forms.fields import MAX_ROWS, Choice, OrgRef
from engine.forms.form import Form, Move
from engine.play.campaign import Campaign, Change
from engine.play.events import Shared

_LABEL_LENGTH = 100


class Share(Move):
    label = "Share a secret"
    hint = "Pass something that you found out to one org. The bot confirms that it is true."
    dealing = look_first = True
    action: Literal["share"] = "share"
    to: OrgRef
    secret: Annotated[
        str, Field(description="If you choose none, the oldest that you have not shared with them.")
    ] = ""


def form(campaign: Campaign, org: OrgId) -> Form:
    choices = [
        Choice(prompt.id, _label(campaign, secret), campaign.turn_name(prompt.turn))
        for prompt, secret in reversed(_held(campaign, org)[-MAX_ROWS:])
    ]
    closed = "" if choices else f"{campaign.world.name_of(org)} has found no secret to share."
    return Form(Share, {"secret": choices}, closed=closed)


def share(campaign: Campaign, org: OrgId, move: Share) -> Change:
    """Both then hold it. The sharer is never told whether it was news."""
    prompt, secret = _chosen(campaign, org, move)
    shared = Shared.of(secret, by=org, to=move.to, turn=prompt.turn, step=prompt.step)
    shared = shared.but(action=move.action)
    theirs = ((each.turn, each.step, event) for each, event in _held(campaign, move.to))
    is_news = move.to != secret.actor and (prompt.turn, prompt.step, secret) not in theirs
    passed = prompt.but(seat=move.to, id="", shared_with=()) if is_news else None
    ours = prompt.but(shared_with=(*prompt.shared_with, move.to))
    prompts = campaign.prompts | {prompt.id: campaign.prompts[prompt.id].but(prompt=ours)}
    facts = [told([org], shared), private(move.to, shared, prompt=passed)]
    return Change(campaign.but(prompts=prompts), facts)


def _chosen(campaign: Campaign, org: OrgId, move: Share) -> tuple[Prompt, Event]:
    """An org passes a secret to another only once, or it could fill their DMs with it."""
    for prompt, secret in _held(campaign, org):
        if move.secret in ("", prompt.id) and move.to not in prompt.shared_with:
            return prompt, secret
    what = "that secret" if move.secret else "every secret that you hold"
    name = campaign.world.name_of(move.to)
    raise Refusal(f"You have already shared {what} with {name}. Choose another org.")


def _held(campaign: Campaign, org: OrgId) -> list[tuple[Prompt, Event]]:
    """Oldest first."""
    prompts = (fact.prompt for fact in campaign.prompts.values() if fact.prompt)
    return [(each, each.secret) for each in prompts if each.seat == org and each.secret]


def _label(campaign: Campaign, secret: Event) -> str:
    return shorten(plain(campaign.narrator().words(secret).brief[0]), _LABEL_LENGTH)
