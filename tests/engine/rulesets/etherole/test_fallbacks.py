"""When a fallback takes its order's place, and what the rules make of it."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, PASS, attack, head, org, start

EXTRACT, RECRUIT = {"action": "extract"}, {"action": "recruit"}
STRIKE_BACK = attack("material", "attacker")


def guarded(order=RECRUIT, fallback=STRIKE_BACK):
    return order | {"if_attacked": fallback}


def three(*, mill=2, **hand):
    """Red Hand detects nobody. With a `mill` of 7 or more, Old Mill detects Iron Pact."""
    return start(org(heads=[head(mental=6)]), org(**hand), org(heads=[head(mental=mill)]))


def deeds(table, actor=HAND):
    """The action and the target of all that the channel saw an org do."""
    events = (fact.event for fact in table.facts if fact.public and fact.actor == actor)
    return [(event.action, event.target) for event in events]


def test_an_attacked_org_strikes_back_and_only_it_and_the_gm_know_that_it_was_a_fallback():
    table = three().file(PACT, attack())
    fell_back = table.file(HAND, PASS, guarded()).month()
    ordered = table.file(HAND, PASS, attack("material", PACT)).month()

    assert deeds(fell_back) == [("warfare", PACT)]
    assert fell_back.campaign == ordered.campaign
    for seat in (PUBLIC, PACT, MILL):
        assert fell_back.told(seat) == ordered.told(seat)
    for seat in (HAND, GM):
        assert "in Round 2 Warfare takes the place of Recruit" in fell_back.told(seat)


@pytest.mark.parametrize("raids", [(), (attack(target=MILL),), (PASS, attack())])
def test_without_an_earlier_attack_on_the_org_its_first_order_is_played(raids):
    assert deeds(three().file(PACT, *raids).file(HAND, PASS, guarded()).month()) == [
        ("recruit", "")
    ]


def test_an_attack_is_forgotten_when_the_month_ends():
    table = three().file(PACT, attack()).round()
    assert table.campaign.world.attacked == {HAND: (PACT,)}
    table = table.round()
    assert table.campaign.world.attacked == {}
    assert deeds(table.file(HAND, PASS, guarded()).month()) == [("recruit", "")]


def test_an_unseen_attacker_sets_off_a_fallback_but_cannot_be_its_target():
    table = three().file(PACT, attack(covert=True))
    assert deeds(table.file(HAND, PASS, guarded(fallback=EXTRACT)).month()) == [("extract", "")]
    blind = table.file(HAND, PASS, guarded()).month()
    assert deeds(blind) == [("recruit", "")]
    assert "has no attacker to aim at. In Round 2, Recruit stands" in blind.told(HAND)


def test_an_attacker_that_its_target_detects_is_struck():
    table = three(heads=[head(mental=8)]).file(PACT, attack(covert=True))
    assert deeds(table.file(HAND, PASS, guarded()).month()) == [("warfare", PACT)]


def test_the_target_is_the_last_attacker_that_can_be_named_and_is_still_in_the_game():
    table = three().file(HAND, PASS, guarded()).file(MILL, attack())
    assert deeds(table.file(PACT, attack(covert=True)).month()) == [("warfare", MILL)]

    table = table.file(PACT, attack()).round()
    first, last = (fact.actor for fact in table.facts if fact.event.hostilities)
    assert deeds(table.round()) == [("warfare", last)]
    assert deeds(table.act(GM, "retire", org=last).round()) == [("warfare", first)]


def test_a_name_that_is_exposed_or_shared_between_rounds_counts():
    table = three(mill=8).file(PACT, attack(covert=True)).file(HAND, PASS, guarded()).round()
    assert deeds(table.round()) == [("recruit", "")]
    assert deeds(table.press(MILL, "Expose").round()) == [("warfare", PACT)]
    assert deeds(table.act(MILL, "share", to=HAND).round()) == [("warfare", PACT)]
    assert deeds(table.act(MILL, "share", to=PACT).round()) == [("recruit", "")]


def test_a_secret_of_an_earlier_month_does_not_count():
    table = three(mill=8).file(PACT, attack(covert=True)).month()
    table = table.file(HAND, PASS, guarded()).round()
    for told in (table.press(MILL, "Expose"), table.act(MILL, "share", to=HAND)):
        assert deeds(told.round()) == [("recruit", "")]


def test_a_fallback_that_would_break_a_pact_is_warned_of():
    table = three().act(HAND, "offer", to=MILL, pact=2).press(MILL, "Accept")
    table = table.file(HAND, PASS, guarded(fallback=attack(target=MILL)))
    assert "If attacked: You have a pact with Old Mill" in table.notes(HAND, "round2")


def test_a_stake_is_cut_to_what_the_attack_has_left():
    all_in = guarded(fallback=STRIKE_BACK | {"risk_human": 4})
    table = three().file(PACT, attack("human")).file(HAND, PASS, all_in).month()
    assert deeds(table) == [("warfare", PACT)]
    assert [fact.event.human for fact in table.facts if fact.event.kind == "stake_cut"] == [2]


def test_a_fallback_whose_target_has_retired_is_warned_of_and_leaves_the_first_order():
    table = three().file(PACT, attack()).file(HAND, PASS, guarded(fallback=attack(target=MILL)))
    table = table.act(GM, "retire", org=MILL)
    assert "Its fallback will not work as filed. Target has left" in table.told(HAND)
    table = table.month()
    assert deeds(table) == [("recruit", "")]
    assert "Warfare, is no longer possible" in table.told(HAND)


def test_an_unused_fallback_holds_back_no_default_and_no_order():
    table = three(action_points=3).file(HAND, PASS, guarded(fallback=EXTRACT))
    both = [("recruit", ""), ("extract", "")]
    assert deeds(table.month_with_defaults()) == both
    assert deeds(table.file(HAND, None, None, EXTRACT).month()) == both


@pytest.mark.parametrize("first", [EXTRACT, None], ids=["ordered", "by default"])
def test_a_fallback_cannot_repeat_what_an_earlier_round_does_once_a_month(first):
    with pytest.raises(Refusal, match="only once a month, and does so in round 1"):
        three().file(HAND, first, guarded(fallback=EXTRACT))


def test_a_fallback_that_an_earlier_round_comes_to_repeat_leaves_the_first_order():
    table = three().file(PACT, attack()).file(HAND, PASS, guarded(fallback=EXTRACT))
    table = table.file(HAND, EXTRACT)
    assert "Its fallback will not work" in table.notes(HAND, "round2")
    assert deeds(table.month()) == [("extract", ""), ("recruit", "")]


def test_a_fallback_that_repeats_a_later_order_spoils_it_as_its_receipt_warns():
    table = three(action_points=3).file(PACT, attack())
    table = table.file(HAND, PASS, guarded(PASS, RECRUIT), RECRUIT)
    assert "If attacked: Round 3's order will then not work" in table.notes(HAND, "round2")
    played = [fact.event.kind for fact in table.month().facts if fact.public and fact.actor == HAND]
    assert played == ["recruitment", "failure"]


def test_once_a_fallback_has_replaced_the_extraction_a_later_empty_round_extracts():
    table = three(action_points=3).file(PACT, attack()).file(HAND, PASS, guarded(EXTRACT))
    assert "Round 3, if empty, then extracts" in table.notes(HAND, "round2+")
    assert deeds(table.month_with_defaults()) == [("warfare", PACT), ("extract", "")]


def test_a_fallback_can_take_up_the_action_that_an_earlier_one_displaces():
    table = three(action_points=3).file(HAND, PASS, guarded(EXTRACT), guarded(RECRUIT, EXTRACT))
    assert "relies on an earlier fallback" in table.notes(HAND, "round3")
    assert deeds(table.file(PACT, attack()).month()) == [("warfare", PACT), ("extract", "")]
    assert deeds(table.file(PACT, PASS, attack()).month()) == [("extract", ""), ("recruit", "")]


def test_a_fallback_has_the_odds_that_it_would_have_as_the_order():
    fallback = three().file(HAND, PASS, guarded()).campaign
    ordered = three().file(HAND, PASS, attack("material", PACT)).campaign
    assert orders.odds(fallback, HAND, "round2+") == orders.odds(ordered, HAND, "round2") != []


@pytest.mark.parametrize(
    ("filed", "problem"),
    [
        ([guarded()], "Round 1 cannot have a fallback. Give it to the order for Round 2"),
        ([PASS, guarded(fallback="warfare")], "if_attacked: It must be a table with an action"),
        ([PASS, guarded(fallback={"action": "warfare"})], "if_attacked: target is missing"),
        ([PASS, guarded(fallback=guarded())], "if_attacked: if_attacked is not a known key"),
        ([PASS, STRIKE_BACK], "Target cannot be “attacker”"),
    ],
)
def test_a_badly_written_fallback_is_refused(filed, problem):
    with pytest.raises(Refusal, match=problem):
        three().file(HAND, *filed)
