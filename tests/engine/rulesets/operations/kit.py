"""What the suite needs to know about this ruleset. `tests.engine.suite.kits` explains each part."""

from collections import Counter

from engine.rulesets.operations.orders import ALLOCATION, PLAN
from engine.rulesets.operations.traits import MODIFIED
from tests.engine.rulesets.operations import promises
from tests.engine.rulesets.operations.table import CARAVAN, CITY, ILSA, Table, activity, org
from tests.engine.suite.kits import OddsCase
from tests.engine.table import LONG_NAME, crowded, long_names, long_rows

SECRET_ACTIONS = ("audit", "restructure")
PROMISES = promises.KINDS
check_promises = promises.check


def largest():
    sheet = {
        "size": 2,
        "maintenance": 3,
        "abilities": dict.fromkeys(long_names("Ability"), 4),
        "intimacies": long_rows("Intimacy", strength="major", favours=LONG_NAME, opposes=LONG_NAME),
        "characters": long_rows("Character", **ILSA),
        "merits": long_rows("Merit", notes=LONG_NAME, **dict.fromkeys(MODIFIED, 10)),
        "flaws": long_rows("Flaw", notes=LONG_NAME, **dict.fromkeys(MODIFIED, -10)),
    }
    return crowded("operations", sheet)


def is_secret(order):
    return order.action in SECRET_ACTIONS


def habits(given, sheet):
    plans = [each for each in given if each.action == "operate"]
    others = [other for each in given for other in getattr(each, "others", ())]
    details = {
        "Rolls of its most rolled ability": max(Counter(e.ability for e in plans).values()),
        "Morale spent": sum(each.spend_morale for each in plans),
        "Other activities": len(others),
        "Secret activities": sum(each.secret for each in others),
    }
    return details, {"Abilities": sum(sheet.abilities.values()), "Dossiers": len(sheet.dossiers)}


def entitled(before, org, order, done):
    """Starting rolls nothing. `test_secrecy.py` here follows long work to its end."""
    return ()


def _after(step):
    return step.campaign.world.orgs[CARAVAN]


def _planning():
    table = Table(org(size=0, resistance=2, maintenance=3), morale_averts_botch=False)
    table.file("operate", manager="Ilsa", spend_morale=True)
    claims = {
        r"([\d.]+) successes on average": lambda _, step: _after(step).rolled.successes,
        r"(\d+%) to roll enough for Maintenance": lambda _, step: (
            _after(step).rolled.successes >= 3
        ),
        r"(\d+%) to take control": lambda _, step: _after(step).rolled.control,
    }
    return OddsCase(table.campaign, CARAVAN, PLAN, claims)


def _allocating():
    table = Table(org(maintenance=1)).file("allocate", others=[activity("Scout", "Travel", 1)])
    claims = {r"(\d+%) to roll enough": lambda _, step: _after(step).rolled.successes >= 3}
    return OddsCase(table.campaign, CARAVAN, ALLOCATION, claims)


def _auditing():
    table = Table(org(), org(secrecy=3)).audit(CITY)
    claims = {
        r"(\d+%) to succeed if their Secrecy is 3": lambda _, step: CITY in _after(step).dossiers
    }
    return OddsCase(table.campaign, CARAVAN, "1", claims, steps=2)


def _restructuring():
    table = Table(org(size=0, resistance=1)).restructure(name="Travel", goal=15)
    claims = {r"(\d+%) to finish": lambda _, step: _after(step).abilities["Travel"] == 3}
    return OddsCase(table.campaign, CARAVAN, "1", claims, steps=2)


def odds_cases():
    return [_planning(), _allocating(), _auditing(), _restructuring()]
