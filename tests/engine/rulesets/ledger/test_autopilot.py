from dataclasses import replace

import pytest

from engine.play import autopilot
from engine.rulesets.ledger.orders import SLOT
from engine.rulesets.ledger.temperaments import WEIGHTS
from tests.engine.rulesets.ledger.kit import worth
from tests.engine.rulesets.ledger.table import CROWN, FREE_PORT, KINGDOM, RED_BANNER, kingdom, start

TOWER = {"build": "Tower", "points": 4}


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
        {"Peasants": 80, "Nobles": 60},
        {"City Walls": 1},
    )


def test_with_too_little_it_leaves_no_faction_under_half_pay():
    game = piloted(kingdom(wealth=55, resources=[])).season()
    assert (game.happiness, game.health) == ([2, 3, 5], [5, 3])


def port(temperament):
    factions = [each | {"happiness": 6} for each in FREE_PORT["factions"]]
    dear = FREE_PORT["foundings"][1:]
    return start(FREE_PORT | {"temperament": temperament, "factions": factions, "foundings": dear})


def test_the_temperaments_spend_the_same_treasury_differently():
    assert {each: budget(port(each)).pay for each in WEIGHTS} == {
        "cautious": {},
        "expansionist": {"Dockers": 15, "Merchants": 15},
        "aggressive": {"Merchants": 15},
    }


def test_it_says_whose_pay_it_cuts_and_for_what():
    game = piloted(port("aggressive"))
    assert game.campaign.filed(CROWN)[SLOT].why == "half pay for Merchants saves for Spice fleet"


def built(game):
    return [each.name for each in game.crown.infrastructure[2:]]


def test_it_builds_what_its_agenda_names_once_and_asks_the_gm_nothing():
    game = piloted(kingdom(agenda=[TOWER]))
    assert not game.asked
    game = game.resolve().resolve()
    assert built(game) == ["Tower"]
    assert (game.crown.infrastructure[2].health, game.crown.infrastructure[2].cost) == (4, 4)


def test_a_project_waits_for_the_aim_of_wealth_before_it():
    game = piloted(kingdom(agenda=[{"raise": "wealth", "to": 110}, TOWER]))
    while game.crown.wealth < 110 and game.campaign.world.turn < 12:
        game = game.resolve()
        assert not built(game)
    assert built(game.resolve()) == ["Tower"]


def test_an_aim_to_build_can_name_a_founding():
    foundings = [{"name": "Scribes", "kind": "faction", "price": 10}]
    assert not budget(kingdom(foundings=foundings)).found
    assert budget(kingdom(foundings=foundings, agenda=[{"build": "scribes"}])).found == ("Scribes",)


def test_it_gives_up_a_building_that_the_gm_forbids():
    game = piloted(kingdom(agenda=[TOWER])).judge("Tower", "forbid").resolve()
    assert not built(game)
    assert not game.campaign.orders_of(CROWN)[SLOT].build


def test_it_leaves_to_the_gm_a_building_that_is_not_on_its_agenda():
    game = kingdom(agenda=[TOWER]).file(build=[{"name": "Tower", "max_health": 20}])
    assert len(piloted(game).asked) == 1


def test_an_org_that_cannot_keep_its_factions_content_is_doomed():
    def doom(wealth):
        farm = {"name": "Farm", "amount": 6}
        return kingdom(wealth=wealth, resources=[farm]).campaign.sheet(CROWN).doomed

    assert "It earns 60 a season and its factions cost 100" in doom(20)
    assert not doom(100)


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
