import pytest

from engine.base.model import Refusal
from engine.play import autopilot, orders
from engine.play.filed import AUTOPILOT
from tests.engine.every_feature import BAKERS, DICE, MASONS, TANNERS, Steal, Work
from tests.engine.moves import file, rule


def owed(campaign):
    return [slot.key for slot in orders.owed(campaign, BAKERS)]


def filers(campaign, org=BAKERS):
    return {slot: filed.by for slot, filed in campaign.filed(org).items()}


def test_an_order_replaces_the_one_in_its_slot(town):
    town = file(file(town, "steal", target="Tanners"), "work")
    assert town.orders_of(BAKERS) == {"day": Work()}


def test_a_withdrawn_order_leaves_no_trace(town):
    assert orders.withdraw(file(town, "work"), BAKERS, "day", gm=False) == town


def test_a_pass_counts_as_filed(town):
    assert owed(town) == ["day", "night"]
    assert owed(file(town, "pass")) == ["night"]


def test_at_step_pace_only_this_steps_orders_are_owed(town):
    assert owed(town.but(pace="step")) == ["day"]


@pytest.mark.parametrize(
    ("action", "answers", "message"),
    [
        ("dance", {}, "“dance” cannot be done here. Choose work, steal or pass"),
        ("work", {"slot": "dawn"}, "no longer open"),
        ("work", {"org": "org_9"}, "has left the game"),
        ("steal", {"target": "Bakers"}, "Choose Masons' Lodge or Tanners"),
        ("steal", {"target": "Tanners", "bribe": 6}, "only 5 coins"),
        ("work", {"bonus": 1}, "Only the GM can set Bonus"),
    ],
)
def test_an_illegal_order_is_refused_with_the_reason(town, action, answers, message):
    with pytest.raises(Refusal, match=message):
        file(town, action, **answers)


@pytest.mark.parametrize("resent", [{}, {"bonus": 0}, {"bonus": -2}])
def test_a_player_who_changes_an_order_keeps_the_gms_penalty(town, resent):
    town = file(town, "steal", target="Tanners", bonus=-2, gm=True)
    town = file(town, "steal", target="Tanners", bribe=1, **resent)
    assert town.orders_of(BAKERS)["day"] == Steal(target=TANNERS, bribe=1, bonus=-2)


def test_the_gms_bonus_does_not_follow_a_player_to_another_target_or_action(town):
    town = file(town, "steal", target="Tanners", bonus=3, gm=True)
    assert file(town, "steal", target=MASONS).orders_of(BAKERS)["day"].bonus == 0
    assert file(town, "work").orders_of(BAKERS)["day"].bonus == 0


def test_a_player_can_neither_fill_nor_empty_the_gms_slot(town):
    town = file(rule(town, "rules", curfew=True).campaign, "work", slot="night", gm=True)
    with pytest.raises(Refusal, match="Night is the GM's to decide"):
        file(town, "pass", slot="night")
    with pytest.raises(Refusal, match="Night is the GM's to decide"):
        orders.withdraw(town, BAKERS, "night", gm=False)


def test_a_summary_names_the_target_as_it_is_now_called(town):
    town = file(town, "steal", target="Tanners", bribe=2)
    town = rule(town, "edit", org="Tanners", name="Dyers").campaign
    assert orders.summary(town, BAKERS, "day") == ["Steal", "Target: Dyers", "Bribe: 2"]


def test_the_autopilot_fills_only_empty_slots_of_its_own_orgs(town):
    town = autopilot.set_piloted(file(town, "pass"), [BAKERS], DICE)
    assert filers(town) == {"day": 1, "night": AUTOPILOT}
    assert filers(town, MASONS) == {}


def test_seating_a_player_withdraws_only_the_autopilots_orders(town):
    town = file(town, "pass")
    assert autopilot.set_piloted(autopilot.set_piloted(town, [BAKERS], DICE), [], DICE) == town
