from dataclasses import replace

import pytest

from engine.play import autopilot
from engine.rulesets.ledger.autopilot import WEIGHTS
from engine.rulesets.ledger.orders import SLOT
from tests.engine.rulesets.ledger.kit import worth
from tests.engine.rulesets.ledger.table import CROWN, FREE_PORT, KINGDOM, RED_BANNER, kingdom, start


def piloted(game):
    return replace(game, campaign=autopilot.set_piloted(game.campaign, [CROWN], game.dice))


def budget(game):
    return piloted(game).campaign.orders_of(CROWN)[SLOT]


def year(game):
    for _ in range(12):
        game = game.season()
    return worth(game.crown)


def test_with_wealth_to_spare_it_pays_double_to_the_unhappiest_and_repairs():
    assert (budget(kingdom()).pay, budget(kingdom()).repair) == (
        {"Peasants": 80},
        {"City Walls": 1},
    )


def test_with_too_little_it_leaves_no_faction_under_half_pay():
    game = piloted(kingdom(wealth=55, resources=[])).season()
    assert (game.happiness, game.health) == ([2, 3, 5], [5, 2])


def test_the_temperaments_spend_the_same_treasury_differently():
    budgets = {
        each: budget(start(FREE_PORT | {"wealth": 55, "temperament": each})) for each in WEIGHTS
    }
    assert len({each.model_dump_json() for each in budgets.values()}) == len(WEIGHTS)
    assert [name for name, each in budgets.items() if each.found] == ["expansionist"]


def test_it_follows_a_kept_budget():
    assert budget(kingdom().season(pay={"Nobles": 15}, keep=True)).pay == {"Nobles": 15}


@pytest.mark.parametrize("sheet", [KINGDOM, FREE_PORT, RED_BANNER], ids=lambda each: each["name"])
def test_it_ends_a_year_better_off_than_with_no_orders(sheet):
    assert year(piloted(start(sheet))) > year(start(sheet))


@pytest.mark.parametrize("faction", KINGDOM["factions"], ids=lambda each: each["name"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_the_measure_does_not_reward_starving_a_faction(faction, share):
    pay = {faction["name"]: int(faction["amount"] * 10 * share)}
    assert year(kingdom(wealth=0).file(pay=pay, keep=True)) < year(kingdom(wealth=0))
