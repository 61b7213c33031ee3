"""What the suite needs to know about Ledger. `tests.engine.suite.kits` explains each part."""

from collections import Counter

from engine.rulesets.ledger.events import Built, FlareUp, Trouble
from engine.rulesets.ledger.orders import MAX_HEALTH, MAX_PRICE, MAX_UNITS, SLOT
from engine.rulesets.ledger.org import MAX_WEALTH
from tests.engine.rulesets.ledger.promises import PROMISES, check_promises
from tests.engine.rulesets.ledger.table import CROWN, KINGDOM, start
from tests.engine.suite.kits import OddsCase
from tests.engine.table import LONG_NAME, crowded, long_rows

__all__ = ["PROMISES", "check_promises"]

MEASURE = "10 × total happiness + 5 × share of health + 5 × share of a season's costs saved"
SECRET_ACTIONS = ()
"""Every budget is private, but no budget is a secret that hides its public results."""


def worth(org):
    """A point of happiness outweighs any treasury, so starving a faction never pays."""
    full = sum(each.max_health for each in org.infrastructure)
    health = sum(each.health for each in org.infrastructure) / full if full else 1
    saved = min(org.wealth / org.costs, 1) if org.costs else 1
    return round(10 * sum(each.happiness for each in org.factions) + 5 * health + 5 * saved, 1)


def finishes(event):
    return isinstance(event, Built)


def habits(budgets, org):
    """Every order is a budget, so temperaments differ in what they pay, and in who is happy."""
    given = Counter()
    for budget in (each for each in budgets if each.action == "budget"):
        for faction in org.factions:
            paid = budget.pay.get(faction.name, faction.cost)
            given["Double payments"] += paid > faction.cost
            given["Short payments"] += paid < faction.cost
    first, *others = (each.happiness for each in org.factions)
    ends = {"First faction's happiness": first, "Others' happiness": sum(others) / len(others)}
    return given, ends


def largest():
    sheet = {
        "wealth": MAX_WEALTH,
        "resources": long_rows("Resource", amount=MAX_UNITS, value=1000, worked_by=LONG_NAME),
        "factions": long_rows("Faction", amount=MAX_UNITS, happiness=4, streak=100),
        "infrastructure": long_rows("Work", cost=MAX_PRICE, health=1, max_health=MAX_HEALTH),
        "problems": long_rows("Problem", rating=1),
        "foundings": long_rows("Founding", price=MAX_PRICE, amount=MAX_UNITS, value=1000),
    }
    return crowded("ledger", sheet)


def is_secret(order):
    return False


def entitled(before, org, order, done):
    return ()


def _heard(kind, **fields):
    def heard(_, step):
        events = (fact.event for fact in step.facts if fact.public)
        return any(isinstance(each, kind) and each == each.but(**fields) for each in events)

    return heard


def odds_cases():
    claims = {
        r"causes trouble: (\d+%)": _heard(Trouble),
        r"Peasants (\d+%)": _heard(Trouble, faction="Peasants"),
        r"flares up: (\d+%)": _heard(FlareUp),
        r"Monsters (\d+%)": _heard(FlareUp, problem="Monsters"),
    }
    wine = {"resource": "Lumber", "units": 2, "line": "Peasants"}
    budgets = [{}, {"pay": {"Peasants": 20, "Soldiers": 0}, "in_kind": [wine]}]
    return [
        OddsCase(start(KINGDOM).file(**budget).allowed().campaign, CROWN, SLOT, claims)
        for budget in budgets
    ]
