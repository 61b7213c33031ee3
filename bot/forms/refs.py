"""Where a person is in a form. It travels in a custom id, so it survives a restart."""

import secrets
from dataclasses import dataclass

from bot.model.address import Address
from engine.api.facts import OrgId, Prompt
from engine.base.model import remembered
from engine.base.names import digest
from engine.forms.form import Form
from engine.play.campaign import Campaign, Filed

PROMPT = "?"
PICK = len(digest(""))


@dataclass(frozen=True)
class FormRef:
    slot: str = ""
    """An order's slot, `PROMPT` and a prompt's id, or nothing for an act."""
    form: str = ""
    """A digest of the form's key, or the number of a prompt's answer.

    A draft that was set aside has a number after its digest.
    """
    picks: str = ""
    """Digests of the form's first choices."""
    stamp: str = ""
    """What the person was looking at, to notice when it has moved on."""
    mark: str = ""
    """For an order, a digest of the one it should replace. For an act, a single-use key."""
    at: str = ""
    """The part of the form."""

    @classmethod
    def of(cls, address: Address) -> "FormRef":
        return cls(*address.args[:6])

    @property
    def is_order(self) -> bool:
        return bool(self.slot) and not self.slot.startswith(PROMPT)

    @property
    def prompt(self) -> str:
        return self.slot[1:] if self.slot.startswith(PROMPT) else ""

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.slot, self.form, self.picks

    def address(self, home: Address, verb: str, **changes: str) -> Address:
        return home.to(verb, *(vars(self) | changes).values())


@remembered
def moment(campaign: Campaign) -> str:
    """Turns and steps are public, so this betrays nothing, as a revision would."""
    return digest(campaign.world.turn, campaign.world.step)


def fingerprint(filed: Filed | None) -> str:
    return digest(filed.order.model_dump_json()) if filed else ""


def single_use() -> str:
    return secrets.token_urlsafe(6)


def order_ref(campaign: Campaign, org: OrgId, slot: str, form: Form) -> FormRef:
    picks = "".join(digest(choice.value) for _, choice in form.picked)
    over = fingerprint(campaign.filed(org).get(slot))
    return FormRef(slot, digest(form.key), picks, moment(campaign), over)


def act_ref(form: Form) -> FormRef:
    return FormRef(form=digest(form.key), mark=single_use())


def answer_ref(prompt: Prompt, number: int) -> FormRef:
    return FormRef(PROMPT + prompt.id, str(number))
