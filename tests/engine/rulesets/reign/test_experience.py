import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.reign.table import ABBEY, WOLVES, Table, company
from tests.engine.table import order


def drill(table):
    return table.act(WOLVES, "buy_level", quality="might", narration="We drill all winter")


def ask_for(table, name):
    return table.act(WOLVES, "buy_asset", name=name, circumstance="At sea", dice=2)


@pytest.mark.parametrize(
    ("rules", "costs"),
    [
        ({}, [5_000, 10_000, 25_000, 60_000, 150_000, 500_000]),
        ({"xp_costs": "linear"}, [1_000, 2_000, 3_000, 4_000, 5_000, 6_000]),
    ],
)
def test_each_level_has_its_cost_up_to_6(rules, costs):
    table = Table(company(might=0), **rules)
    for level in range(1, 7):
        assert drill(table)[WOLVES].might == level - 1
        table.press(GM, "Approve")
        assert (table[WOLVES].might, table[WOLVES].xp_spent) == (level, sum(costs[:level]))
    assert not table.told(PUBLIC)
    with pytest.raises(Refusal, match="Quality cannot be"):
        drill(table)


def test_a_level_needs_a_reason_in_the_fiction():
    with pytest.raises(Refusal, match="How the characters do it is missing"):
        Table(company()).act(WOLVES, "buy_level", quality="might")


def test_a_declined_request_costs_nothing_and_the_company_is_told():
    table = drill(Table(company())).press(GM, "Decline", reason="No drillmaster")
    assert (table[WOLVES].might, table[WOLVES].xp_spent) == (3, 0)
    assert "No drillmaster" in table.told(WOLVES)


def test_a_request_cannot_be_approved_at_a_price_that_no_longer_holds():
    with pytest.raises(Refusal, match="from Might 3 to 4, and now has 4"):
        drill(drill(Table(company()))).press(GM, "Approve").press(GM, "Approve")
    table = ask_for(ask_for(Table(company()), "Fleet"), "Charts").press(GM, "Approve")
    with pytest.raises(Refusal, match="offered 2,500 XP, and its next asset now costs 5,000"):
        table.press(GM, "Approve")


def test_assets_cost_2500_and_then_5000_for_each_one_held():
    table = Table(company())
    names = ("Fleet", "Charts", "Pilots")
    totals = [ask_for(table, name).press(GM, "Approve")[WOLVES].xp_spent for name in names]
    assert totals == [2_500, 7_500, 17_500]
    with pytest.raises(Refusal, match="already has"):
        ask_for(table, "fleet")


def test_an_asset_adds_its_dice_when_named_and_the_gm_is_shown_its_circumstance():
    table = ask_for(Table(company(), company()), "Fleet").press(GM, "Approve")
    table.file(WOLVES, order("raid", ABBEY, asset="Fleet"), order("raid", ABBEY)).step()
    assert "with Fleet (At sea)" in table.told(GM)
    assert table.step().pools() == [(8,), (4,)]
