"""The question that a botch, neglect and a finished restructuring all put to the GM."""

from engine.api.facts import DISMISS, GM, OrgId, Prompt
from engine.api.rulings import rulings_on


def consequence(org: OrgId, *, free_form: bool = False) -> Prompt:
    return Prompt(seat=GM, answers=(*rulings_on(org), DISMISS), lasts=1, free_form=free_form)
