from engine.api.dice import Dice
from engine.api.facts import GM
from engine.play import autopilot
from tests.engine.rulesets.mandate.table import CULT, GUILD, Table, org


def plans(table):
    campaign = autopilot.set_piloted(table.campaign, [GUILD], Dice(""))
    return [order.action for order in campaign.orders_of(GUILD).values()]


def test_each_temperament_meets_an_attack_in_its_own_way():
    def attacked(temperament):
        table = Table(org(temperament=temperament), org())
        return plans(table.file(CULT, "attack_asset", target=GUILD, asset="size").turn())

    assert attacked("cautious") == ["protect", "grow"]
    assert attacked("expansionist") == ["grow", "grow", "grow"]
    assert attacked("aggressive") == ["attack_asset", "grow", "grow"]


def test_it_replenishes_what_it_has_lost():
    assert plans(Table(org(capital=0))) == ["replenish"]


def test_it_makes_up_a_shortfall_and_halts_hopeless_work():
    def after(**complication):
        table = Table(org()).file(GUILD, "grow", asset="size").turn()
        return plans(table.act(GM, "complicate", org=GUILD, project="Grow Size", **complication))

    assert (after(cost=2)[0], after(dice=-9)[0]) == ("fund", "halt")


def test_it_starts_nothing_that_its_leader_could_not_finish():
    assert plans(Table(org(leaders=[{"name": "Fool"}]))) == ["pass"]
