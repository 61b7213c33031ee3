from collections import Counter
from functools import cache

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM
from engine.play import autopilot, orders, scenario, turns
from engine.rulesets.etherole import RULESET
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, attack, head, org, start

YEARS = 8


@cache
def years_of_the_sample(temperament=None):
    """Each month's campaign before it resolves. A temperament replaces the first org's."""
    months = []
    for seed in range(YEARS):
        dice, campaign = Dice(str(seed)), scenario.found(scenario.sample(RULESET)).campaign
        if temperament:
            changed = campaign.world.orgs[PACT].but(temperament=temperament)
            campaign = campaign.but(world=campaign.world.with_org(changed))
        campaign = autopilot.set_piloted(campaign, campaign.world.orgs, dice)
        for _ in range(12):
            months.append(campaign)
            campaign = turns.resolve(campaign, dice).campaign
    return months


def habits(temperament):
    """How often in a year the first org does each thing."""
    done = Counter()
    for month in years_of_the_sample(temperament):
        for each in month.orders_of(PACT).values():
            done[each.action] += 1 / YEARS
            if each.action == "warfare":
                done["capture" if each.capture else "destroy"] += 1 / YEARS
    return done


def test_the_sample_stays_alive_on_autopilot():
    decembers = [month for month in years_of_the_sample() if month.world.turn == 12]
    alive = [each.human > 0 for month in decembers for each in month.world.orgs.values()]
    assert sum(alive) >= 0.9 * len(alive)


def test_the_autopilot_files_only_orders_that_a_player_could():
    for month in years_of_the_sample():
        for each in month.world.orgs:
            problems = [orders.review(month, each, slot).problem for slot in month.filed(each)]
            assert problems == ["", ""]


def test_the_cautious_seldom_fight_the_expansionist_capture_and_the_aggressive_destroy():
    cautious, expansionist, aggressive = map(habits, ("cautious", "expansionist", "aggressive"))
    assert cautious["warfare"] < expansionist["warfare"] / 3
    assert expansionist["capture"] > 2 > expansionist["destroy"]
    assert aggressive["destroy"] > 2
    assert aggressive["warfare"] > expansionist["warfare"]
    assert expansionist["recruit"] > 2 * cautious["recruit"]


@pytest.mark.parametrize("temperament", ["cautious", "expansionist", "aggressive"])
def test_a_bankrupt_org_extracts_before_anything_else(temperament):
    table = start(org(0, temperament=temperament), org())
    assert (
        autopilot.pilot(table.campaign, PACT, table.dice).orders_of(PACT)["round1"].action
        == "extract"
    )


def test_the_autopilot_mostly_strikes_back_at_its_last_open_attacker():
    angry = org(12, 8, heads=[head(mental=16)], temperament="aggressive")
    campaign = start(angry, org(), org()).file(MILL, attack(target=PACT)).month().campaign
    filed = (autopilot.pilot(campaign, PACT, Dice(str(seed))).orders_of(PACT) for seed in range(40))
    targets = Counter(
        each.target for both in filed for each in both.values() if each.action == "warfare"
    )
    assert targets[MILL] > 1.5 * targets[HAND] > 0


def test_the_autopilot_works_round_an_order_whose_target_has_left():
    table = start(org(), org()).file(PACT, attack()).act(GM, "retire", org=HAND)
    assert "round2" in autopilot.pilot(table.campaign, PACT, table.dice).filed(PACT)
