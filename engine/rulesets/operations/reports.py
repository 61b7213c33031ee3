"""The shape that this ruleset's private facts share."""

from collections.abc import Iterable

from engine.api.facts import DISMISS, GM, Fact, Prompt, private
from engine.api.rulings import rulings_on

from .org import Org


def report(org: Org, lines: Iterable[str], *, asks: bool = False) -> Fact:
    """For the org and the GM. If it `asks`, the GM is prompted to say what comes of it."""
    prompt = Prompt(seat=GM, answers=(*rulings_on(org.id), DISMISS), lasts=1) if asks else None
    return private(org.id, lines, actor=org.id, prompt=prompt)
