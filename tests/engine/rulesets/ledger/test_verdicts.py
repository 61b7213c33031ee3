from dataclasses import replace

import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import absence, autopilot, orders
from engine.rulesets.ledger.orders import SLOT
from tests.engine.rulesets.ledger.table import CROWN, goods, kingdom

PALACE = {"name": "Palace", "max_health": 20}
LUMBER = [goods("Lumber", "Nobles")]
PAYING, BUILDING = "Paying for Nobles with Lumber", "Building Palace (health 20, upkeep 0)"


def warnings(game):
    return orders.review(game.campaign, CROWN, SLOT).warnings


def test_the_gm_is_asked_once_about_each_building_and_pairing_and_nothing_else():
    assert kingdom().file(build=[PALACE], in_kind=LUMBER * 2).asked == [BUILDING, PAYING]
    assert kingdom().file(pay={"Nobles": 60}, repair={"City Walls": 1}).asked == []


def test_with_no_answer_wealth_pays_and_nothing_is_built_as_the_receipt_warned():
    game = kingdom().file(build=[PALACE], in_kind=LUMBER)
    assert warnings(game) == [
        f"{BUILDING} waits for the GM. With no answer, it is not built.",
        f"{PAYING} waits for the GM. With no answer, wealth pays instead.",
    ]
    assert "💰 105 wealth left (+5)" in game.notes
    assert f"allows it all, {game.season().crown.wealth} wealth is left" in "".join(game.notes)
    game = game.resolve()
    assert (game.crown.wealth, game.happiness, game.health) == (105, [4, 5, 7], [6, 3])
    assert all(f"{PAYING} had no answer" in game.told(seat) for seat in (CROWN, GM))
    assert "Palace" not in game.told(PUBLIC)


@pytest.mark.parametrize(("pay", "paid"), [(0, 30), (10, 30), (45, 45)])
def test_wealth_stands_in_beside_a_set_payment_as_far_as_full_pay(pay, paid):
    game = kingdom().file(in_kind=LUMBER, pay={"Nobles": pay}).resolve()
    assert f"Nobles: paid {paid} of 30" in game.told(CROWN)


def test_a_receipt_says_what_a_yes_would_change():
    notes = kingdom().file(in_kind=LUMBER * 2).notes
    assert "Nobles paid 30 of 30 · happiness 4→5. If allowed: happiness 4→6" in notes


def test_a_budget_that_needs_a_yes_to_be_afforded_is_filed_with_a_warning():
    game = kingdom(wealth=0).file(in_kind=LUMBER, pay={"Peasants": 55})
    assert "With no answer, this is 10 wealth short." in warnings(game)
    assert warnings(game.allowed()) == []


def test_units_meant_for_a_building_that_is_not_allowed_still_yield():
    game = kingdom().file(build=[PALACE], in_kind=[goods("Lumber", "Palace")])
    game = game.judge("with Lumber", "allow").judge("Building", "forbid").resolve()
    assert (game.crown.wealth, game.health) == (105, [6, 3])


@pytest.mark.parametrize(("verdict", "gain"), [("allow", 15), ("forbid", 5)])
def test_a_verdict_is_remembered(verdict, gain):
    first = kingdom().file(in_kind=LUMBER).judge(PAYING, verdict).resolve()
    again = first.resolve().file(in_kind=LUMBER)
    assert again.asked == []
    assert bool(warnings(again)) == (verdict == "forbid")
    assert again.resolve().crown.wealth - again.crown.wealth == gain


def test_the_gm_can_change_a_remembered_verdict():
    game = kingdom().season(in_kind=LUMBER, keep=True).judge(PAYING, "forbid").resolve()
    assert f"{PAYING}: forbidden" in game.sheet(CROWN)
    assert game.resolve().crown.wealth == 115 + 5 + 5


@pytest.mark.parametrize("change", [{"cost": 0}, {"max_health": 100}, {"name": "Fortress"}])
def test_a_yes_does_not_cover_a_building_that_was_changed_afterwards(change):
    game = kingdom().file(build=[PALACE | {"cost": 9}]).allowed()
    game = game.file(build=[PALACE | {"cost": 9} | change])
    assert len(game.asked) == 1
    assert game.resolve().health == [6, 3]


def test_a_yes_covers_its_own_pairing_whatever_else_changes():
    game = kingdom().file(in_kind=LUMBER).allowed()
    game = game.file(in_kind=[goods("Lumber", "Soldiers"), *LUMBER], pay={"Peasants": 20})
    assert game.asked == ["Paying for Soldiers with Lumber"]
    assert "Paid 1 Lumber for Nobles" in game.resolve().told(CROWN)
    assert "Lumber for Soldiers" not in game.resolve().told(CROWN)


def test_the_gm_can_allow_a_building_at_another_upkeep():
    game = kingdom().file(build=[PALACE]).judge(BUILDING, "Set its upkeep", upkeep=15)
    assert warnings(game) == ["The GM set the upkeep of Palace at 15, not 0."]
    game = game.resolve()
    assert (game.crown.infrastructure[-1].cost, game.crown.precedents) == (15, ())
    assert "is allowed, at an upkeep of 15" in game.told(CROWN)


def test_a_payment_has_no_upkeep_to_set():
    with pytest.raises(Refusal, match="Only a building"):
        kingdom().file(in_kind=LUMBER).judge(PAYING, "allow", upkeep=3)


def test_a_player_cannot_give_the_verdict():
    campaign = kingdom().file(in_kind=LUMBER).campaign
    (slot,) = orders.owed(campaign, CROWN)
    with pytest.raises(Refusal, match="the GM's to decide"):
        orders.file(campaign, CROWN, slot.key, "allow", {}, by=1, gm=False)


def test_the_autopilot_gives_no_verdict_on_a_kept_budget():
    game = kingdom().file(in_kind=LUMBER, keep=True).resolve()
    game = replace(game, campaign=autopilot.set_piloted(game.campaign, [CROWN], game.dice))
    assert game.asked == [PAYING]


def test_an_unanswered_standing_order_is_put_to_the_gm_again():
    game = kingdom().file(in_kind=LUMBER)
    game = replace(game, campaign=absence.keep_filed(game.campaign, CROWN)).resolve()
    assert game.asked == [PAYING]
    assert "Paid 1 Lumber for Nobles" in game.season().told(CROWN)
