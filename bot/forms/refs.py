"""The requests that open forms, and the digests that tell when a button is out of date."""

import secrets

from bot.model.requests import PROMPT, Open
from engine.api.facts import OrgId, Prompt
from engine.base.model import Refusal, remembered
from engine.base.names import digest
from engine.forms.form import Form
from engine.play.campaign import Campaign
from engine.play.filed import Filed

PICK = len(digest(""))
"""How many characters each of a request's `picks` takes."""


@remembered
def moment(campaign: Campaign) -> str:
    """Made from the turn and step, which are public. A revision would betray secret acts."""
    return digest(campaign.world.turn, campaign.world.step)


def check_moment(campaign: Campaign, stamp: str) -> None:
    if stamp != moment(campaign):
        raise Refusal(f"That button is out of date: it is now {campaign.now}. Use the new panel.")


def fingerprint(filed: Filed | None) -> str:
    return digest(filed.order.model_dump_json()) if filed else ""


def single_use() -> str:
    return secrets.token_urlsafe(6)


def order_ref(campaign: Campaign, org: OrgId, slot: str, form: Form) -> Open:
    picks = "".join(digest(choice.value) for _, choice in form.picked)
    over = fingerprint(campaign.filed(org).get(slot))
    return Open(slot=slot, form=digest(form.key), picks=picks, stamp=moment(campaign), mark=over)


def act_ref(form: Form) -> Open:
    return Open(form=digest(form.key), mark=single_use())


def answer_ref(prompt: Prompt, number: int) -> Open:
    return Open(slot=PROMPT + prompt.id, form=str(number))
