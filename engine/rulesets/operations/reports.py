"""The shape and the words that this ruleset's private facts share."""

from collections.abc import Iterable

from engine.api.exalted.dice import Roll
from engine.api.facts import DISMISS, GM, Fact, Prompt, private
from engine.api.rulings import rulings_on
from engine.api.text import counted
from engine.rulesets.operations.org import Org

LONG_WORK = "Long work"


def report(org: Org, lines: Iterable[str], section: str = "", *, asks: bool = False) -> Fact:
    """For the org and the GM. If it `asks`, the GM is prompted to say what comes of it."""
    prompt = Prompt(seat=GM, answers=(*rulings_on(org.id), DISMISS), lasts=1) if asks else None
    return private(org.id, lines, section=section, actor=org.id, prompt=prompt)


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def thrown(roll: Roll) -> str:
    """Its faces, and what they come to."""
    noun = "success" if roll.successes == 1 else "successes"
    return str(roll) if roll.botch else f"{roll} {noun}"
