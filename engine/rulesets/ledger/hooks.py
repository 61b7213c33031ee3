"""Plot hooks: what goes wrong, put to the GM. None of it changes a number."""

from engine.api.facts import DISMISS, GM, Answer, Fact, Prompt, public
from engine.api.rulings import rulings_on

from .events import FlareUp, Ruined, Trouble
from .org import Faction, Infrastructure, Org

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
    event = Trouble(target=org.id, faction=faction.name, streak=faction.streak)
    return public(event, section=TROUBLE, prompt=question(org))


def flare_up(org: Org, problem: str) -> Fact:
    event = FlareUp(target=org.id, problem=problem)
    return public(event, section=FLARE_UPS, prompt=question(org, problem))


def ruin(org: Org, ruined: Infrastructure) -> Fact:
    event = Ruined(target=org.id, infrastructure=ruined.name)
    return public(event, section=FAILURES, prompt=question(org))
