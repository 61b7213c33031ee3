from dataclasses import dataclass

import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.play import acts, autopilot, orders, turns, undo
from engine.play.campaign import Campaign
from engine.play.filed import AUTOPILOT, AbsencePolicy
from tests.engine.every_feature import BAKERS, DICE, MASONS, TANNERS, coins
from tests.engine.moves import act, file, rule, told

NEWCOMER = "org_4"


@dataclass
class Deed:
    before: Campaign
    after: Campaign


@pytest.fixture
def town(town):
    return autopilot.set_piloted(town, [TANNERS], DICE)


def played(campaign):
    return Deed(campaign, turns.resolve(campaign, DICE).campaign)


def back(now, *deeds, reroll=False, seated=(BAKERS, MASONS)):
    change = undo.take_back(now, deeds, seated, DICE, reroll=reroll)
    assert Campaign.model_validate_json(change.campaign.model_dump_json()) == change.campaign
    return change


def test_orders_are_locked_to_players_until_the_step_is_played_again(town):
    day = played(file(town, "work"))
    undone = back(day.after, day).campaign
    with pytest.raises(Refusal, match="locked"):
        file(undone, "pass")
    with pytest.raises(Refusal, match="locked"):
        orders.withdraw(undone, BAKERS, "day", gm=False)
    amended = played(file(undone, "work", gm=True, bonus=2)).after
    assert coins(amended)[0] == 8
    assert file(amended, "pass").filed(BAKERS)


def test_a_reroll_unlocks_the_orders_and_leaves_earlier_dice_alone(town):
    first = played(town)
    second = played(first.after)
    rerolled = back(second.after, second, reroll=True).campaign
    assert not rerolled.locked
    assert rerolled.step_dice(DICE) != DICE
    assert back(rerolled, first).campaign.step_dice(DICE) == DICE


def test_two_undone_turns_both_keep_their_orders_and_their_locks(town):
    first = played(file(town, "work"))
    second = played(file(first.after, "steal", target=MASONS))
    now = file(second.after, "pass")
    undone = back(back(now, second).campaign, first).campaign
    once = played(undone).after
    assert once.locked
    assert played(once).after == now


def test_next_turns_orders_survive_being_undone_twice(town):
    day = played(town)
    now = file(day.after, "steal", target=MASONS)
    undone = back(now, day)
    assert "set aside: Steal" in told(BAKERS, undone)
    assert told(MASONS, undone) == ""
    again = played(undone.campaign)
    assert played(back(again.after, again).campaign).after == now


def test_an_order_that_waited_is_checked_when_its_turn_opens_again(town):
    day = played(file(town, "work"))
    undone = back(file(day.after, "steal", target=MASONS, bribe=6), day).campaign
    replayed = turns.resolve(file(undone, "pass", gm=True), DICE)
    assert "will not work as filed. You have only 5 coins" in told(BAKERS, replayed)
    assert replayed.campaign.orders_of(BAKERS)["day"].bribe == 6


def test_an_order_that_waited_gives_way_to_a_newer_one(town):
    day = played(town.but(pace="step"))
    undone = back(file(day.after, "work", slot="night"), day, reroll=True).campaign
    replayed = turns.resolve(file(undone, "pass", slot="night"), DICE)
    assert replayed.campaign.orders_of(BAKERS)["night"].action == "pass"
    assert "a newer order has its place" in told(BAKERS, replayed)


def test_the_name_pace_and_covers_survive_but_a_new_cover_waits_for_unseen_dice(town):
    day = played(town)
    covers = {BAKERS: AbsencePolicy(autopilot=True)}
    undone = back(day.after.but(name="New", pace="step", policies=covers), day).campaign
    assert (undone.name, undone.pace, undone.policies) == ("New", "step", covers)
    assert played(undone.but(pace="turn")).after.world == day.after.world


@pytest.mark.parametrize("reroll", [False, True])
def test_the_autopilot_plays_whoever_is_unseated_now(town, reroll):
    day = played(town)
    undone = back(day.after, day, seated=[BAKERS, TANNERS], reroll=reroll).campaign
    assert undone.piloted == (MASONS,)
    flown = [org for org, filed in undone.orders.items() if filed["day"].by == AUTOPILOT]
    assert flown == [MASONS if reroll else TANNERS]


def test_undoing_an_act_rechecks_orders_filed_since(town):
    gift = Deed(town, rule(town, "edit", org=BAKERS, coins=50).campaign)
    undone = back(file(gift.after, "steal", target=MASONS, bribe=20), gift)
    assert "will not work as filed" in told(BAKERS, undone)
    assert not undone.campaign.locked
    assert undone.campaign.orders_of(BAKERS)["day"].bribe == 20


def test_undoing_an_act_brings_back_the_orders_that_it_withdrew(town):
    town = file(town, "work", slot="night")
    for change in (rule(town, "edit", org=BAKERS, hands=1), rule(town, "retire", org=BAKERS)):
        assert not change.campaign.filed(BAKERS)
        assert back(change.campaign, Deed(town, change.campaign)).campaign == town


@pytest.mark.parametrize("reroll", [False, True])
def test_an_act_rolls_the_same_again_unless_it_is_rerolled(town, reroll):
    prayer = act(town, BAKERS, "pray")
    undone = back(prayer.campaign, Deed(town, prayer.campaign), reroll=reroll).campaign
    assert (act(undone, BAKERS, "pray").facts[0].dice != prayer.facts[0].dice) == reroll


def test_an_answered_prompt_reopens_and_a_dismissed_one_does_not(town):
    town = act(town, BAKERS, "offer", to=MASONS, coins=1).campaign
    town = act(town, MASONS, "offer", to=BAKERS, coins=1).campaign
    taken, dismissed = town.prompts
    deed = Deed(town, acts.answer(town, MASONS, taken, 0, {}, DICE, gm=False).campaign)
    now = acts.answer(deed.after, BAKERS, dismissed, 1, {}, DICE, gm=False).campaign
    assert list(back(now, deed).campaign.prompts) == [taken]


def test_nothing_aimed_at_an_unfounded_org_passes_to_the_next(town):
    founding = Deed(town, act(town, GM, "found", preset="Rich", name="Dyers").campaign)
    standing = AbsencePolicy(standing={"day": {"action": "steal", "target": NEWCOMER}})
    now = file(founding.after, "steal", target=NEWCOMER)
    undone = back(
        now.but(policies={NEWCOMER: AbsencePolicy(autopilot=True), MASONS: standing}), founding
    )
    assert NEWCOMER not in undone.campaign.model_dump_json()
    assert "Steal order is withdrawn" in told(BAKERS, undone)
    assert "standing order is withdrawn" in told(MASONS, undone)


def test_an_org_is_named_by_its_id_at_any_depth_and_not_by_a_mention_in_text():
    assert undo.names_any({"rows": [{"target": NEWCOMER}]}, {NEWCOMER})
    assert undo.names_any((BAKERS, {"shares": {NEWCOMER: 2}}), {NEWCOMER})
    assert not undo.names_any({"plan": f"Avoid {NEWCOMER}", "target": "org_40"}, {NEWCOMER})
