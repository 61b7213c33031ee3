import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.ledger.table import CROWN, KINGDOM, goods, kingdom, start

TOWER = {"name": "Tower", "max_health": 8, "cost": 3}
RUIN = {"name": "Mill", "cost": 2, "health": 0, "max_health": 6}


@pytest.mark.parametrize("price", [1, 5])
def test_repair_and_building_cost_the_build_price_for_each_point(price):
    game = start(KINGDOM, build_price=price).season(repair={"City Walls": 1}, build=[TOWER])
    assert (game.crown.wealth, game.health) == (105 - 9 * price, [6, 4, 8])


def test_a_building_is_announced_and_its_upkeep_starts_next_season():
    game = kingdom().season(build=[TOWER])
    assert "Kingdom builds Tower" in game.told(PUBLIC)
    assert (game.crown.wealth, game.season().crown.wealth) == (97, 99)


def test_a_ruin_can_be_repaired_and_unpaid_upkeep_then_still_counts():
    game = kingdom(infrastructure=[RUIN])
    assert game.season(repair={"Mill": 6}).health == [6]
    assert game.season(repair={"Mill": 6}, pay={"Mill": 0}).health == [4]


def test_with_money_lost_since_filing_a_repair_is_done_in_part_and_a_building_not_at_all():
    game = kingdom(infrastructure=[RUIN]).file(repair={"Mill": 6}, build=[TOWER])
    game = game.rule("edit", wealth=106, resources=[]).season()
    assert (game.crown.wealth, game.health) == (0, [4])
    assert "Mill: 4 of 6 health repaired\nTower: not built" in game.told(CROWN)


@pytest.mark.parametrize(
    ("budget", "why"),
    [
        ({"repair": {"City Walls": 2}}, "lacks 1 health, so it cannot regain 2"),
        ({"build": [TOWER | {"name": "nobles"}]}, "already something called nobles"),
        ({"build": [TOWER | {"name": f"Tower {n}"} for n in range(24)]}, "no room for Tower 23"),
        ({"in_kind": [goods("Lumber", "Castle", repair=True)]}, "no repair of Castle"),
        ({"in_kind": [goods("Lumber", "Tower")]}, "cannot be “Tower”"),
        (
            {"in_kind": [goods("Lumber", "Castle", 2), goods("Lumber", "Nobles")]},
            "uses 3 units of Lumber, and Kingdom has 2 free",
        ),
        ({"build": [7, {"name": 7}]}, "must be a table"),
    ],
)
def test_an_impossible_budget_is_refused_with_its_numbers(budget, why):
    with pytest.raises(Refusal, match=why):
        kingdom().file(**budget)


def test_a_unit_in_kind_pays_double_yields_nothing_and_gives_no_change():
    game = kingdom().file(in_kind=[goods("Lumber", "Castle")]).allowed()
    assert "Pays 40 in kind, of which 30 is wasted" in game.notes
    game = game.season()
    assert (game.crown.wealth, game.health) == (105 - 20 + 10, [6, 3])
    assert "1 Lumber for Castle" in game.told(GM)


def test_wealth_makes_up_a_line_paid_in_kind_unless_its_payment_is_set():
    game = kingdom(resources=[{"name": "Wine", "amount": 1}], wealth=200)
    wine = [goods("Wine", "Nobles")]
    assert game.season(in_kind=wine).crown.wealth == 200 - 115 + 20
    paid = [game.season(in_kind=wine, pay={"Nobles": n}).happiness[1] for n in (0, 10, 40)]
    assert paid == [3, 5, 6]


def test_units_can_pay_for_a_repair_and_for_a_building_in_the_same_budget():
    in_kind = [goods("Lumber", "City Walls", repair=True), goods("Lumber", "tower")]
    game = start(KINGDOM, build_price=10)
    game = game.season(repair={"City Walls": 1}, build=[TOWER], in_kind=in_kind)
    assert (game.crown.wealth, game.health) == (105 - 40 - (80 - 40), [6, 4, 8])


def test_a_resource_is_proposed_priced_paid_for_and_yields_from_the_next_season():
    game = kingdom().act(CROWN, "propose", name="Engineers", kind="resource")
    assert game.told(PUBLIC) == ""
    game = game.press(GM, "Set a price", "asks to found", price=50, amount=2).season(
        found=["Engineers"]
    )
    assert "Kingdom founds Engineers" in game.told(PUBLIC)
    assert (game.crown.wealth, game.season().crown.wealth, game.crown.foundings) == (55, 80, ())


def test_a_faction_can_be_founded_in_kind_and_starts_at_seven():
    game = kingdom().rule("price", kind="faction", name="Wizards", price=50)
    game = game.season(found=["Wizards"], in_kind=[goods("Lumber", "Wizards")])
    assert (game.crown.wealth, game.happiness[-1], game.crown.costs) == (75, 7, 125)


def test_a_new_price_replaces_the_old_one():
    game = kingdom().rule("price", name="Mint", price=50).rule("price", name="mint", price=9)
    assert [each.price for each in game.crown.foundings] == [9]


def test_nothing_is_founded_without_a_price_or_under_a_name_in_use():
    with pytest.raises(Refusal, match="cannot be “Mint”"):
        kingdom().file(found=["Mint"])
    with pytest.raises(Refusal, match="already has something called Castle"):
        kingdom().act(CROWN, "propose", name="Castle")
