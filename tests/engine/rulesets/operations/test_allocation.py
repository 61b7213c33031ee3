"""The Allocate step: who decides, the two limits, and Morale."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders, turns
from engine.rulesets.operations.allocation import allocate, cost
from engine.rulesets.operations.orders import ALLOCATION, DECISION, Activity, Allocate
from engine.rulesets.operations.org import Org
from tests.engine.rulesets.operations.table import CARAVAN, Table, activity, loaded, org
from tests.engine.table import hits

SCOUT = activity("Scout", "Travel", 2)


def seen(table):
    lines = table.told(PUBLIC).partition("Caravan\n")[2].splitlines()
    return [line.partition(" success")[0] for line in lines]


def test_the_default_pays_maintenance_and_puts_the_rest_on_the_rolled_ability():
    table = Table(org(maintenance=2)).season(hits(5))
    assert seen(table) == ["Trade · 3"]
    assert "Maintenance · 2 of 2" in table.told(CARAVAN)


def test_with_control_the_players_allocate():
    table = Table(org()).controlled(5).file("allocate", gm=False, activity="Fair", others=[SCOUT])
    assert [slot.key for slot in orders.slots(table.campaign, CARAVAN)] == [ALLOCATION]
    assert seen(table.step()) == ["Fair · 3", "Scout · 2"]


def test_without_control_wishes_are_shown_to_the_gm_and_change_nothing():
    table = Table(org()).step(operation=hits(5)).file("allocate", gm=False, others=[SCOUT])
    assert "2 on Scout" in table.forms(DECISION)["Grant their wishes"].note
    with pytest.raises(Refusal, match="the GM's to decide"):
        table.file("decide", gm=False)
    assert seen(table.step()) == ["Trade · 4"]
    assert "wished to spend 2 on Scout" in table.told(GM)


def test_without_control_the_gm_allocates():
    table = Table(org()).step(operation=hits(3)).file("allocate", others=[activity("Go", "", 1)])
    table.file("decide", activity="Graft")
    assert "They wish to spend 1 on Go" in table.receipt(CARAVAN, DECISION)
    assert seen(table.step()) == ["Graft · 3"]


def test_wishes_filed_ahead_are_granted_as_far_as_the_roll_goes():
    table = Table(org()).file("allocate", others=[SCOUT]).step(operation=hits(3))
    assert table.forms(DECISION)["Grant their wishes"].fill({}).others[0].successes == 1


def test_a_house_rule_lets_wishes_stand_unless_the_gm_decides():
    def wishing():
        return Table(org(), wishes_stand=True).file("allocate", activity="Fair")

    assert seen(wishing().season(hits(2))) == ["Fair · 2"]
    assert seen(wishing().file("decide", activity="Graft").season(hits(2))) == ["Graft · 2"]


@pytest.mark.parametrize(("management", "done"), [(2, "Fair · 2"), (1, "Graft · 2")])
def test_at_turn_pace_both_are_filed_ahead_and_control_picks_one(management, done):
    table = Table(org(resistance=2)).file("operate", manager="Ilsa")
    table.file("allocate", gm=False, activity="Fair").file("decide", activity="Graft")
    dice = loaded(hits(management), hits(2))
    assert seen(table._after(turns.resolve(table.campaign.but(pace="turn"), dice))) == [done]


def test_an_allocation_filed_ahead_is_cut_from_its_last_activity():
    table = Table(org(maintenance=1))
    table.file("allocate", others=[SCOUT, activity("Map", "Travel", 2)]).controlled(5).step()
    assert seen(table) == ["Trade · 2", "Scout · 2"]
    assert "Cut to fit" in table.told(CARAVAN)


def test_an_overspent_allocation_is_refused_with_the_numbers():
    with pytest.raises(
        Refusal, match=r"ask for 5 successes, and the roll of 4 leaves 3 .* Take off 2"
    ):
        Table(org(maintenance=1)).controlled(4).file("allocate", others=[activity("A", "Trade", 5)])


def test_no_activity_may_get_more_than_the_largest_of_the_rolled_ability():
    with pytest.raises(
        Refusal, match=r"Scout has 2, and the main activity would have 1.* must use Trade"
    ):
        Table(org()).controlled(3).file("allocate", others=[SCOUT])
    table = Table(org()).controlled(4).file("allocate", others=[SCOUT, activity("B", "Trade", 2)])
    assert seen(table.step()) == ["Scout · 2", "B · 2"]


def test_maintenance_is_not_an_activity_and_may_be_the_largest():
    table = Table(org(maintenance=4, morale=1)).controlled(5).step()
    assert (seen(table), table[CARAVAN].morale) == (["Trade · 1"], 2)


@pytest.mark.parametrize(("successes", "effect"), [(3, 3), (4, 3), (5, 4), (9, 6)])
def test_successes_beyond_the_rating_count_half_rounded_down(successes, effect):
    assert seen(Table(org()).season(hits(successes))) == [f"Trade · {effect}"]


def test_the_half_is_summed_over_an_abilitys_activities_and_no_ability_is_rating_0():
    others = [SCOUT, activity("Map", "Travel", 2), activity("Feast", "", 3)]
    table = Table(org()).controlled(10).file("allocate", others=others).step()
    assert seen(table) == ["Trade · 3", "Scout · 2", "Map · 1", "Feast · 1"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    rows=st.lists(st.tuples(st.sampled_from(["Trade", "Travel", ""]), st.integers(1, 9))),
    successes=st.integers(0, 25),
    maintenance=st.none() | st.integers(0, 4),
)
def test_any_order_on_any_roll_spends_every_success_within_the_limits(rows, successes, maintenance):
    sheet = Org(name="Caravan", **org(maintenance=2))
    others = [Activity(**activity(str(n), *row)) for n, row in enumerate(rows[:25])]
    order = Allocate(maintenance=maintenance, others=others)
    shared = allocate(sheet, order, "Trade", successes)
    shares = [shared.main, *shared.others]
    assert shared.maintenance + sum(each.successes for each in shares) == successes
    assert min(each.successes for each in shares) >= 0
    largest = max(each.successes for each in shares)
    assert any(each.successes == largest for each in shares if each.activity.ability == "Trade")
    if cost(sheet, order, "Trade") <= successes:
        assert [each.activity for each in shared.others] == others


@pytest.mark.parametrize(("before", "after"), [(2, 3), (5, 5)])
def test_maintenance_met_restores_1_morale_up_to_the_maximum(before, after):
    assert Table(org(maintenance=1, morale=before)).season(hits(1))[CARAVAN].morale == after


def test_no_morale_returns_in_a_season_when_it_was_spent():
    assert Table(org(morale=3)).file("operate", spend_morale=True).season()[CARAVAN].morale == 2


def test_each_missing_success_costs_1_morale_and_prompts_the_gm():
    table = Table(org(maintenance=3, morale=2)).controlled(4).file("allocate", maintenance=1).step()
    assert (table[CARAVAN].morale, table[CARAVAN].collapsed) == (0, False)
    assert len(table.prompts(GM)) == 1


def test_below_0_it_collapses_in_public_and_does_nothing_until_revived():
    table = Table(org(maintenance=3, morale=2)).restructure().step()
    assert "it will collapse" in table.sheet(CARAVAN)
    assert "Caravan collapses" in table.step().told(PUBLIC)
    assert not orders.slots(table.campaign, CARAVAN)
    assert not table[CARAVAN].restructurings
    assert table.step().pools() == []
    assert "rises again" in table.press(GM, "Revive it", morale=2).told(PUBLIC)
    assert (table.step()[CARAVAN].morale, table[CARAVAN].collapsed) == (2, False)
    assert table.step().pools() == [(5,)]


def test_morale_cannot_be_set_above_its_maximum():
    with pytest.raises(Refusal, match="Morale 5, but its maximum is 3"):
        Table(org(max_morale=3))


def test_an_allocation_is_cut_only_until_it_fits():
    """Once Scout is down to Haggle's 5, Haggle leads and the main activity needs nothing."""
    others = [activity("Haggle", "Trade", 5), activity("Scout", "Travel", 6)]
    shared = allocate(Org(name="Caravan", **org()), Allocate(others=others), "Trade", 10)
    assert [each.successes for each in (shared.main, *shared.others)] == [0, 5, 5]


def test_an_allocation_that_the_roll_cannot_pay_for_says_that_it_will_be_cut():
    table = Table(org(maintenance=1))
    table.file("allocate", others=[SCOUT, activity("Map", "Travel", 2)]).controlled(5)
    review = orders.review(table.campaign, CARAVAN, ALLOCATION)
    assert not review.problem
    assert review.warnings == ["The roll of 5 is too low for all of it, so it is cut to fit."]
    receipt = table.receipt(CARAVAN, ALLOCATION)
    assert "Scout" in receipt
    assert "Map" not in receipt
    with pytest.raises(Refusal, match="Take off 1"):
        table.file("allocate", others=[SCOUT, activity("Map", "Travel", 3)])
