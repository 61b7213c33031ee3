import pytest

from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.play import forecast, orders, scenario
from engine.play.forecast import Fate


def founded(*orgs):
    written = scenario.Scenario(ruleset="etherole", name="Test", org=orgs)
    return scenario.found(written).campaign


RICH = {"name": "Rich", "material": 10, "human": 4, "territory": 6}
BROKE = {"name": "Broke", "material": 0, "human": 2, "territory": 0}


def test_an_org_with_no_way_out_of_bankruptcy_collapses():
    future = forecast.future(founded(RICH, BROKE), 1, Dice("a"))
    assert [fate.fell for fate in future.values()] == [False, True]


def test_orders_that_a_player_has_filed_stand():
    guard = {"name": "Guard", "head": "Marshal", "mental": 5, "social": 5, "leadership": 5}
    campaign = passed = founded(RICH | {"departments": [guard]})
    for slot in orders.owed(campaign.but(pace="turn"), "org_1"):
        passed = orders.file(passed, "org_1", slot.key, "pass", {}, by="1", gm=False)
    after_upkeep = {"Material Resources": 8, "Human Resources": 4, "Territory": 6}

    assert forecast.future(passed, 1, Dice("a"))["org_1"].ratings == after_upkeep
    assert forecast.future(campaign, 1, Dice("a"))["org_1"].ratings != after_upkeep


def test_the_summary_gives_the_median_and_the_middle_eight_in_ten_with_growers_first():
    futures = [
        {"org_1": Fate(n, n <= 5, {"Territory": n}), "org_2": Fate(9, False, {})}
        for n in range(20, 0, -1)
    ]
    grower, rich = forecast.summarise(founded(RICH, BROKE), 12, futures).prospects

    assert (grower.name, grower.falls) == ("Broke", 0)
    assert (rich.now, rich.low, rich.median, rich.high, rich.falls) == (20, 3, 10, 18, 0.25)
    assert rich.ratings["Territory"] == (6, 10)


def test_a_campaign_without_orgs_has_no_future():
    with pytest.raises(Refusal, match="Add one"):
        forecast.future(founded(), 1, Dice("a"))
