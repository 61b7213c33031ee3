"""The three temperaments."""

from engine.api.dice import Dice
from engine.play import autopilot
from engine.rulesets.operations.orders import ALLOCATION, PLAN
from tests.engine.rulesets.operations.table import CARAVAN, ILSA, Table, org

ADEPT = ILSA | {"intelligence": 5, "bureaucracy": 5}


def piloted(temperament, **sheet):
    table = Table(org(temperament=temperament, characters=[ADEPT], **sheet), org())
    return autopilot.pilot(table.campaign, CARAVAN, Dice("")).orders_of(CARAVAN)


def long_work(filed):
    return [order.action for slot, order in filed.items() if slot.isdecimal()]


def test_the_cautious_put_everything_into_one_ability_and_one_reform():
    filed = piloted("cautious")
    assert (filed[PLAN].control, filed[PLAN].spend_morale, filed[ALLOCATION].others) == (0, 0, ())
    assert long_work(filed) == ["restructure"]


def test_the_expansionist_spread_out():
    filed = piloted("expansionist")
    assert [(each.ability, each.secret) for each in filed[ALLOCATION].others] == [("Travel", False)]
    assert long_work(filed) == ["restructure"] * 2


def test_the_aggressive_spend_morale_keep_secrets_and_audit():
    filed = piloted("aggressive")
    assert filed[PLAN].spend_morale
    assert filed[ALLOCATION].others[0].secret
    assert long_work(filed) == ["restructure", "audit"]


def test_it_starts_nothing_hopeless_or_endless():
    assert long_work(piloted("expansionist", resistance=20)) == []
    assert long_work(piloted("expansionist", size=6)) == []
