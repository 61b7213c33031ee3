"""Plot hooks: what goes wrong, put to the GM. None of it changes a number."""

from engine.api.facts import DISMISS, GM, Answer, Fact, Prompt, public
from engine.api.rulings import rulings_on
from engine.api.text import aside, bold

from .org import Faction, Infrastructure, Org, Problem

TROUBLE, FLARE_UPS, FAILURES = "Trouble", "Flare-ups", "Failures"


def question(org: Org, problem: str = "") -> Prompt:
    """Asks the GM what follows. An answer may raise `problem` or, given none, any of the org's."""
    tell, edit = rulings_on(org.id)
    add = Answer(label="New problem", action="add_problem", values={"org": org.id})
    worsen = Answer(label="Raise one", action="raise_problem", values={"org": org.id})
    if problem:
        worsen = worsen.but(label="Raise it", values=worsen.values | {"problem": problem})
    return Prompt(seat=GM, answers=(tell, add, worsen if org.problems else edit, DISMISS), lasts=1)


def trouble(org: Org, faction: Faction) -> Fact:
    lines = [f"🔥 Trouble from {bold(faction.name)}"]
    if faction.streak > 1:
        lines.append(f"{faction.streak} seasons in a row: it gets worse")
    return _public(org, TROUBLE, lines)


def flare_up(org: Org, problem: Problem) -> Fact:
    return _public(org, FLARE_UPS, [f"⚡ Flaring up: {bold(problem.name)}"], problem.name)


def ruin(org: Org, ruined: Infrastructure) -> Fact:
    return _public(org, FAILURES, [f"🏚️ In ruins: {bold(ruined.name)}"])


def _public(org: Org, section: str, lines: list[str], problem: str = "") -> Fact:
    """The fact has no dice, as they would reveal a happiness or a rating."""
    told, prompt = (*lines, aside(org.name)), question(org, problem)
    return public(told, section=section, actor=org.id, prompt=prompt)
