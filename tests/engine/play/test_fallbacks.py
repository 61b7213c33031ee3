"""A fallback lasts as long as its order, through all that can happen to one."""

from dataclasses import replace

import pytest

from engine.api.facts import GM
from engine.api.ruleset import Upgrade
from engine.base.model import Refusal
from engine.base.text import plain
from engine.play import absence, autopilot, orders, undo
from engine.play.upgrades import Upgrader
from engine.rulesets import RULESETS
from tests.engine.play.test_undo import Deed
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, PASS, attack, org
from tests.engine.rulesets.etherole.test_fallbacks import (
    EXTRACT,
    RECRUIT,
    STRIKE_BACK,
    deeds,
    guarded,
    three,
)

NEWCOMER = "org_4"


def filed(table):
    return {key: each.order.action for key, each in table.campaign.filed(HAND).items()}


def changed(table, change, *args, **options):
    return replace(table, campaign=change(table.campaign, HAND, *args, **options))


def undone(now, before, after):
    entries = [Deed(before.campaign, after.campaign)]
    change = undo.take_back(now.campaign, entries, (PACT, HAND, MILL), now.dice, reroll=False)
    return replace(now, campaign=change.campaign, facts=change.facts)


def test_it_stays_when_its_order_is_replaced_and_goes_when_that_is_withdrawn():
    table = three().file(HAND, PASS, guarded()).file(HAND, None, EXTRACT)
    assert filed(table) == {"round1": "pass", "round2": "extract", "round2+": "warfare"}
    assert filed(changed(table, orders.withdraw, "round2", gm=False)) == {"round1": "pass"}
    assert list(filed(changed(table, orders.withdraw, "round2+", gm=False))) == ["round1", "round2"]


def test_it_moves_with_its_order_but_never_into_the_first_round():
    table = three(action_points=3).file(HAND, PASS, EXTRACT, guarded())
    table = changed(table, orders.move_earlier, "round3")
    rounds = {"round1": "pass", "round2": "recruit", "round2+": "warfare", "round3": "extract"}
    assert filed(table) == rounds
    table = changed(table, orders.move_earlier, "round2")
    assert filed(table) == rounds | {"round1": "recruit", "round2": "pass"}


def test_the_autopilot_leaves_an_order_that_a_person_has_given_a_fallback():
    table = three()
    campaign = autopilot.set_piloted(table.campaign, [HAND], table.dice)
    campaign = orders.file_fallback(campaign, HAND, "round2", STRIKE_BACK, by=1, gm=True)
    assert list(autopilot.unpilot(campaign, HAND).filed(HAND)) == ["round2", "round2+"]


def test_a_standing_order_holds_its_fallback_as_a_scenario_writes_it_and_uses_it():
    table = changed(three().file(HAND, PASS, guarded()), absence.keep_filed).month()
    standing = table.campaign.policies[HAND].standing["round2"]
    assert standing["if_attacked"].items() >= STRIKE_BACK.items()
    words = plain("\n".join(absence.in_words(table.campaign, HAND, "round2", standing)))
    assert "If attacked: Warfare\nTarget: Whoever attacks us\nStrike at: Material" in words
    assert deeds(table.month_with_defaults()) == [("recruit", "")]
    assert deeds(table.file(PACT, attack()).month_with_defaults()) == [("warfare", PACT)]


def test_a_standing_order_is_played_though_its_fallback_is_skipped():
    table = three().file(HAND, PASS, guarded(fallback=attack(target=MILL)))
    table = changed(table, absence.keep_filed).month().act(GM, "retire", org=MILL)
    standing = table.campaign.policies[HAND].standing["round2"]
    assert "Target: Old Mill" in absence.in_words(table.campaign, HAND, "round2", standing)
    table = table.month_with_defaults()
    assert deeds(table) == [("recruit", "")]
    assert "Round 2 fallback was skipped" in table.told(HAND)


def test_an_undo_brings_it_back_locked_and_defers_the_next_months():
    before = three().file(PACT, attack()).file(HAND, PASS, guarded()).passing()
    after = before.month()
    now = after.file(HAND, PASS, guarded(fallback=EXTRACT))
    back = undone(now, before, after)
    assert "Pass, Recruit and Extract fallback" in back.told(HAND)
    with pytest.raises(Refusal, match="locked"):
        changed(back, orders.withdraw, "round2+", gm=False)

    again = back.month_with_defaults()
    assert deeds(again) == [("warfare", PACT)]
    assert filed(again) == filed(now)


def test_an_exposure_cannot_change_a_locked_round_and_an_undone_one_is_forgotten():
    table = three(mill=8).file(PACT, attack(covert=True)).file(HAND, PASS, guarded())
    before = table.round().passing()
    exposed, after = before.press(MILL, "Expose"), before.round()
    assert undone(exposed, before, exposed).campaign.world.attacked == {HAND: ("",)}
    assert deeds(undone(after, before, after).press(MILL, "Expose").round()) == deeds(after)


def test_an_undone_founding_takes_only_the_fallback_that_names_the_org():
    before = three(action_points=3)
    after = before.act(GM, "found", name="Newcomer", **org())
    now = after.file(HAND, PASS, guarded(RECRUIT, attack(target=NEWCOMER)), guarded(EXTRACT))
    back = undone(changed(now, absence.keep_filed), before, after)

    assert list(filed(back)) == ["round1", "round2", "round3", "round3+"]
    assert "Warfare fallback order is withdrawn" in back.told(HAND)
    standing = back.campaign.policies[HAND].standing.values()
    assert ["if_attacked" in each for each in standing] == [False, False, True]


def test_an_undone_founding_that_takes_an_order_takes_its_fallback_and_says_so():
    before = three()
    after = before.act(GM, "found", name="Newcomer", **org())
    back = undone(after.file(HAND, PASS, guarded(attack(target=NEWCOMER), RECRUIT)), before, after)
    assert filed(back) == {"round1": "pass"}
    assert "Recruit fallback order is withdrawn" in back.told(HAND)


def test_a_rulesets_upgrade_reaches_filed_and_standing_fallbacks(monkeypatch):
    table = changed(three().file(HAND, PASS, guarded()), absence.keep_filed)
    stored = table.campaign.model_dump(mode="json")
    shouting = Upgrade(order=lambda order: {"action": order["action"].upper()})
    monkeypatch.setitem(RULESETS, "etherole", replace(RULESETS["etherole"], upgrades=[shouting]))
    Upgrader(stored)
    assert stored["orders"][HAND]["round2+"]["order"] == {"action": "WARFARE"}
    standing = stored["covers"][HAND]["standing"]["round2"]
    assert standing == {"action": "RECRUIT", "if_attacked": {"action": "WARFARE"}}
