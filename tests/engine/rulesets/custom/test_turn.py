"""Costs, repeats, rounds, and orders that are given ahead."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import absence, orders, turns
from engine.play.filed import fallback_key
from tests.engine.rulesets.custom.table import COURT, MILL, SAILS, deed, gain, raid, start

BUY = deed({"own": {"Skill": 1}}, name="Buy", cost={"Gold": 6})
EARN = deed(gain(1), name="Earn")
GAMBLE = deed(gain(9, at_least=6), name="Gamble", roll={"dice": 1})


def actors(table):
    return [fact.actor for fact in table.facts if fact.event.kind == "house_action"]


def test_a_cost_that_cannot_be_paid_warns_and_then_looks_to_others_like_a_pass():
    table = start(BUY).file(COURT, "Buy")
    assert "Costs 6 Gold. You have 5." in table.receipt(COURT)
    assert "too little Gold to pay, so it would come to nothing" in table.receipt(COURT)
    table.turn()
    assert (table.value(COURT), table.value(COURT, "Skill")) == (5, 3)
    assert "Buy comes to nothing: there is too little Gold" in table.told(COURT)
    assert table.told(SAILS) == start(BUY).turn().told(SAILS)


def test_a_cost_is_paid_at_its_moment_from_what_the_org_then_has():
    table = start(BUY, EARN, raid(), skills=(3, 9, 0), orders=2)
    table.file(COURT, "Earn").file(COURT, "Buy", slot=2)
    assert not orders.review(table.campaign, COURT, "round2").warnings
    planned = table.campaign
    assert (table.turn().value(COURT), table.value(COURT, "Skill")) == (0, 4)
    table.campaign = planned
    assert table.file(SAILS, "Raid", COURT).turn().value(COURT, "Skill") == 3


def test_a_cost_can_take_a_track_to_its_lowest_value_and_no_further():
    tracks = [{"name": "Credit", "min": -2, "max": 5}]
    table = start(deed(gain(1), cost={"Credit": 2}), tracks=tracks)
    table.file(COURT, "Deed").turn().file(COURT, "Deed").turn()
    assert (table.value(COURT), table.value(COURT, "Credit")) == (6, -2)


def test_the_cost_is_paid_before_the_roll():
    action = deed({"own": {"Skill": 1}, "per": 1}, cost={"Gold": 2}, roll={"add": ["Gold"]})
    assert start(action).file(COURT, "Deed").turn().value(COURT, "Skill") == 3 + 3


@pytest.mark.parametrize(
    ("outcomes", "warnings"),
    [
        ([gain(9, at_least=6)], ["You can pay only if an earlier order goes well."]),
        ([gain(9, at_least=6), gain(1)], []),
    ],
)
def test_a_receipt_warns_only_if_an_earlier_roll_can_leave_too_little(outcomes, warnings):
    table = start(BUY, GAMBLE | {"outcomes": outcomes}, orders=2)
    table.file(COURT, "Gamble").file(COURT, "Buy", slot=2)
    assert orders.review(table.campaign, COURT, "round2").warnings == warnings


def test_an_earlier_order_that_may_not_be_paid_for_is_not_counted_as_spent():
    both = deed(name="Both", cost={"Gold": 6, "Fame": 2})
    table = start(GAMBLE, both, deed(gain(1), cost={"Fame": 2}), orders=3)
    table.file(COURT, "Gamble").file(COURT, "Both", slot=2).file(COURT, "Deed", slot=3)
    assert "You can pay only if" in table.receipt(COURT, 3)
    assert table.turn().value(COURT) == 6


def test_the_odds_say_when_an_earlier_order_may_change_them():
    table = start(BUY, EARN, raid(), orders=2).file(COURT, "Raid", SAILS, slot=2)
    assert "may change these odds" in table.file(COURT, "Buy").receipt(COURT, 2)
    assert "may change these odds" not in table.file(COURT, "Earn").receipt(COURT, 2)


def test_an_action_is_once_a_turn_unless_it_repeats():
    table = start(EARN, orders=2).file(COURT, "Earn")
    with pytest.raises(Refusal, match="only once a turn"):
        table.file(COURT, "Earn", slot=2)
    with pytest.raises(Refusal, match="only once a turn"):
        table.round().file(COURT, "Earn", slot=2)
    assert table.round().file(COURT, "Earn").turn().value(COURT) == 7

    twice = start(EARN | {"repeats": True}, orders=2).file(COURT, "Earn")
    assert twice.file(COURT, "Earn", slot=2).turn().value(COURT) == 7


@pytest.mark.parametrize(
    ("action", "answers", "problem"),
    [
        ("Raid", {}, "[Tt]arget"),
        ("Raid", {"target": COURT}, "[Tt]arget"),
        ("Earn", {"target": SAILS}, "not aimed at a rival"),
        ("Earn", {"covert": True}, "cannot be done covertly"),
    ],
)
def test_an_order_that_does_not_fit_its_action_is_refused(action, answers, problem):
    with pytest.raises(Refusal, match=problem):
        start(EARN, raid()).file(COURT, action, **answers)


@pytest.mark.parametrize(
    ("ruling", "why"),
    [
        ({"action": "remove", "which": "Raid"}, "no longer in the house rules"),
        ({"action": "change_action", "which": "Raid", "covert": "never"}, "no longer fits it"),
        ({"action": "retire", "org": SAILS}, "its target has left the game"),
    ],
)
def test_a_covert_order_that_the_gm_has_spoiled_comes_to_nothing_in_secret(ruling, why):
    table = start(raid(cost={"Gold": 1})).file(COURT, "Raid", SAILS, covert=True)
    table.act(GM, **ruling).turn()
    assert why in table.told(COURT)
    assert table.value(COURT) == 5
    assert "Raid" not in table.told(MILL)


def all_earning(rounds):
    table = start(EARN | {"repeats": True}, orders=rounds)
    for org in (COURT, SAILS, MILL):
        for slot in range(rounds):
            table.file(org, "Earn", slot=slot + 1)
    return table


def test_every_round_is_played_in_the_order_drawn_for_the_turn():
    table, drawn = all_earning(2), set()
    for seed in range(30):
        change = turns.resolve(table.campaign, Dice(str(seed)))
        assert change.facts[0].public
        assert actors(change) == [*change.facts[0].event.orgs] * 2
        drawn.add(change.facts[0].event.orgs)
    assert len(drawn) == 6


def test_rerolling_a_later_round_keeps_the_drawn_order():
    for dice in map(Dice, "abcdef"):
        first = turns.step(all_earning(2).campaign, dice)
        rerolled = first.campaign.but(rerolls=(first.campaign.moment,))
        assert actors(turns.step(rerolled, dice)) == actors(first)


def test_all_that_is_added_each_turn_is_read_first_and_added_once():
    tracks = [
        {"name": "Mills", "max": 9, "start": 2, "each_turn": 1},
        {"name": "Flour", "max": 9, "each_turn": "Mills"},
    ]
    table = start(tracks=tracks, orders=3).turn()
    assert (table.value(COURT, "Mills"), table.value(COURT, "Flour")) == (3, 2)


def test_an_attack_brings_a_fallback_into_play_and_a_gift_does_not():
    gift = deed({"theirs": {"Gold": 1}}, name="Gift", target=True)
    for action, gold in ("Raid", 3), ("Gift", 5):
        table = start(EARN, gift, raid(), skills=(0, 3, 0), orders=2).file(COURT, action, SAILS)
        strike_back = {"action": "Raid", "target": "attacker"}
        table.file(SAILS, "Earn", slot=2, if_attacked=strike_back)
        assert "weak / average / strong" in table.receipt(SAILS, fallback_key("2"))
        assert table.turn().value(COURT) == gold


def test_a_covert_attack_brings_a_fallback_into_play_without_naming_the_attacker():
    for fallback, gold in ({"action": "Earn"}, 4), ({"action": "Raid", "target": "attacker"}, 3):
        table = start(EARN, raid(), orders=2).file(COURT, "Raid", SAILS, covert=True)
        table.file(SAILS, "pass", slot=2, if_attacked=fallback).turn()
        assert table.value(SAILS) == gold
        assert SAILS not in actors(table) or fallback["action"] == "Earn"


def test_a_standing_order_follows_a_new_name_and_is_skipped_once_its_action_is_removed():
    table = start(raid(), EARN).file(COURT, "Raid", SAILS)
    table.campaign = absence.keep_filed(table.campaign, COURT)
    table.turn().act(GM, "change_action", which="Raid", name="Plunder").turn()
    assert table.value(SAILS) == 1
    assert "Amber Court uses Plunder on Black Sails" in table.told(PUBLIC)
    assert "was skipped" in table.act(GM, "remove", which="Plunder").turn().told(COURT)
    assert table.value(SAILS) == 1


def test_a_receipt_says_when_a_gain_would_be_wasted():
    table = start(deed(gain(1)), deed(gain(2), name="Trade", cost={"Gold": 1}))
    table.act(GM, "edit", org=COURT, tracks={"Gold": 20})
    assert "Your Gold is already at its highest" in table.file(COURT, "Deed").receipt(COURT)
    assert "already" not in table.file(COURT, "Trade").receipt(COURT)
