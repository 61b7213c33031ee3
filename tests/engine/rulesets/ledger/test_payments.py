import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders
from engine.rulesets.ledger.orders import SLOT
from engine.rulesets.ledger.org import MAX_WEALTH
from tests.engine.rulesets.ledger.table import CROWN, KINGDOM, goods, kingdom, start


def test_the_example_kingdom_gains_five_a_season():
    game = kingdom()
    assert game.campaign.sheet(CROWN).ratings == {"Wealth": 100, "Net income": 5}
    assert [(game := game.season()).crown.wealth for _ in range(3)] == [105, 110, 115]


def test_a_unit_yields_ten_unless_it_has_its_own_value_or_is_idle():
    resources = [
        {"name": "Fields", "amount": 3},
        {"name": "Mine", "amount": 2, "value": 25},
        {"name": "Silk", "amount": 9, "idle": True},
    ]
    assert start({"name": "Farm", "resources": resources}).season().crown.wealth == 80


@pytest.mark.parametrize(
    ("before", "paid", "after"),
    [
        *[(3, 60, 5), (3, 99, 5), (7, 60, 9), (9, 60, 10)],
        *[(3, 59, 4), (6, 30, 7), (7, 30, 7), (9, 30, 8)],
        *[(9, 29, 8), (5, 15, 4), (0, 15, 0)],
        *[(5, 14, 3), (5, 1, 3), (1, 1, 0)],
        *[(5, 0, 2), (2, 0, 0)],
    ],
)
def test_happiness_follows_the_share_of_thirty_that_is_paid(before, paid, after):
    game = kingdom(factions=[{"name": "Nobles", "amount": 3, "happiness": before}])
    assert game.season(pay={"Nobles": paid}).happiness == [after]


@pytest.mark.parametrize("paid", [0, 5])
def test_a_faction_that_costs_nothing_counts_as_paid_and_never_as_paid_double(paid):
    game = kingdom(factions=[{"name": "Ghosts", "amount": 0, "happiness": 3}])
    assert game.season(pay={"Ghosts": paid}).happiness == [4]


@pytest.mark.parametrize(
    ("cost", "before", "paid", "after"),
    [(5, 3, 10, 3), (5, 3, 5, 3), (5, 3, 4, 2), (5, 3, 0, 1), (5, 1, 0, 0), (0, 3, 0, 3)],
)
def test_health_falls_with_underpayment_and_pay_never_heals(cost, before, paid, after):
    walls = {"name": "Walls", "cost": cost, "health": before, "max_health": 4}
    assert kingdom(infrastructure=[walls]).season(pay={"Walls": paid}).health == [after]


def test_the_treasury_can_be_spent_to_its_last_coin_and_no_further():
    assert kingdom().season(pay={"Peasants": 145}).crown.wealth == 0
    with pytest.raises(Refusal, match=r"costs 221, and Kingdom has 220: 100 saved .* Cut 1"):
        kingdom().file(pay={"Peasants": 146})


def test_a_full_treasury_says_that_it_overflows():
    game = kingdom(wealth=MAX_WEALTH).season()
    assert game.crown.wealth == MAX_WEALTH
    assert "The rest is lost" in game.told(CROWN)


def test_a_shortfall_pays_down_the_sheet_and_tells_only_the_org_and_the_gm():
    game = kingdom(wealth=55, resources=[]).season()
    assert (game.crown.wealth, game.happiness, game.health) == (0, [4, 3, 3], [4, 1])
    for seat in CROWN, GM:
        assert "runs 60 wealth short\nNobles: paid 15 of 30\nSoldiers: paid 0 of 30" in game.told(
            seat
        )
    assert "short" not in game.told(PUBLIC)


def test_an_org_that_is_short_can_file_what_it_can_pay_but_not_full_pay():
    game = kingdom(wealth=55, resources=[])
    assert game.campaign.sheet(CROWN).alerts == ["Full pay costs 115, and there is only 55."]
    with pytest.raises(Refusal, match="Cut 60"):
        game.file("Pay everyone in full")
    assert game.file("Pay what we can").season().crown == game.season().crown


def test_a_budget_shows_its_balance_and_what_each_payment_will_do():
    assert kingdom().file(pay={"Peasants": 80, "Nobles": 15, "City Walls": 0}).notes == [
        "💰 85 wealth left (−15)",
        "100 saved + 120 income − 135 spent",
        "Peasants paid 80 of 40 · happiness 3→5",
        "Nobles paid 15 of 30 · happiness 4→3",
        "Soldiers paid 30 of 30 · happiness 6→7",
        "Castle paid 10 of 10 · health 6",
        "City Walls paid 0 of 5 · health 3→1",
    ]


def test_a_filed_budget_that_an_edit_spoils_is_flagged_and_then_paid_as_far_as_it_can_be():
    game = kingdom().file(pay={"Peasants": 80}).rule("edit", wealth=0)
    assert "will not work as filed. That costs 155" in game.told(CROWN)
    assert game.season().happiness == [5, 5, 4]


def test_a_payment_to_a_line_that_has_gone_is_reported_and_costs_nothing():
    game = kingdom().file(pay={"Peasants": 80}).rule("edit", factions=KINGDOM["factions"][1:])
    game = game.season()
    assert game.crown.wealth == 145
    assert "Peasants is no longer on the sheet" in game.told(CROWN)


@pytest.fixture
def kept():
    budget = {"pay": {"Nobles": 15}, "in_kind": [goods("Lumber", "Peasants")]}
    return kingdom().season(**budget, build=[{"name": "Hut", "max_health": 4}], keep=True)


def test_a_kept_budget_repeats_its_payments_and_nothing_else(kept):
    game = kept.season()
    assert (kept.crown.wealth, game.crown.wealth) == (136, 176)
    assert (game.happiness, game.health) == ([5, 2, 7], [6, 3, 4])
    assert kept.file("Pay as kept").season().crown == game.crown


def test_a_new_budget_starts_from_the_kept_one(kept):
    assert orders.forms(kept.campaign, CROWN, SLOT)[-1].values["pay"] == {"Nobles": 15}


def test_a_kept_budget_outlasts_one_season_of_full_pay_until_it_is_replaced(kept):
    assert kept.file("Pay everyone in full").season().season().happiness[1] == 3
    assert kept.file("Full pay from now on").season().season().happiness[1] == 5


def test_wealth_stands_in_for_a_kept_payment_in_kind_whose_resource_is_idle(kept):
    game = kept.rule("idle", resource="Lumber").season()
    assert (game.crown.wealth, game.happiness[0]) == (116, 5)
    assert "Lumber is idle" in game.told(CROWN)


def test_a_kept_budget_lets_go_of_a_line_that_is_removed(kept):
    game = kept.rule("edit", factions=KINGDOM["factions"][:1])
    assert "It no longer names Nobles" in game.told(CROWN)
    assert game.crown.kept.pay == {}


@pytest.mark.parametrize(
    ("action", "answers"), [("idle", {"resource": "Lumber"}), ("edit", {"resources": []})]
)
def test_a_faction_kept_on_goods_alone_is_not_starved_when_they_fail(action, answers):
    game = kingdom().season(pay={"Nobles": 0}, in_kind=[goods("Lumber", "Nobles")], keep=True)
    assert "Nobles: paid 30 of 30" in game.rule(action, **answers).season().told(CROWN)
