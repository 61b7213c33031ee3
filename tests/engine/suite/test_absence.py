"""An absent org is given the orders that it would have filed, in every ruleset."""

from engine.api.dice import Dice
from engine.api.facts import GM
from engine.play import absence, autopilot, orders, scenario, turns
from engine.play.filed import AbsencePolicy

DICE = Dice("cover")


def absent_and_present(ruleset):
    absent = scenario.found(scenario.sample(ruleset)).campaign
    org = next(iter(absent.world.orgs))
    return org, absent, autopilot.pilot(absent, org, DICE)


def test_standing_orders_play_as_the_same_orders_filed_by_hand(ruleset):
    org, absent, present = absent_and_present(ruleset)
    kept = absent.but(policies=absence.keep_filed(present, org).policies)
    played = turns.step(kept, DICE)
    assert played.campaign.world == turns.step(present, DICE).campaign.world
    assert played.facts[0].audience == (org, GM)


def test_the_autopilot_covers_an_org_that_has_not_filed_and_only_that(ruleset):
    org, absent, present = absent_and_present(ruleset)
    flown = AbsencePolicy(autopilot=True)
    expected = turns.step(present, DICE)
    assert (
        turns.step(absence.with_policy(absent, org, flown), DICE).campaign.world
        == expected.campaign.world
    )
    assert turns.step(absence.with_policy(present, org, flown), DICE).facts == expected.facts


def test_a_standing_order_that_has_become_illegal_is_skipped_and_its_org_told(ruleset):
    org, absent, _ = absent_and_present(ruleset)
    stale = AbsencePolicy(standing={orders.slots(absent, org)[0].key: {"action": "gone"}})
    played = turns.step(absence.with_policy(absent, org, stale), DICE)
    assert "was skipped" in played.campaign.words(played.facts[0]).lines[1]
    assert played.campaign.world == turns.step(absent, DICE).campaign.world
