from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from engine.api.aims import Aim, Aims
from engine.api.dice import Dice
from engine.api.facts import GM
from engine.play import autopilot, orders, scenario, turns
from engine.rulesets.etherole import RULESET
from engine.rulesets.etherole.org import Shown
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, attack, head, org, start

YEARS = 8


@cache
def years_of_the_sample():
    """Each month's campaign before it resolves."""
    months = []
    for seed in range(YEARS):
        dice, campaign = Dice(str(seed)), scenario.found(scenario.sample(RULESET)).campaign
        campaign = autopilot.set_piloted(campaign, campaign.world.orgs, dice)
        for _ in range(12):
            months.append(campaign)
            campaign = turns.resolve(campaign, dice).campaign
    return months


def habits(temperament):
    """What an org does in a year among equals with no aims, by the book."""
    peer = next(each.values for each in RULESET.presets if each.label == "Peer")
    kinds = (temperament, "cautious", "cautious")
    table = start(*(peer | {"temperament": kind} for kind in kinds), success_on=4)
    done = Counter()
    for seed in range(YEARS):
        dice = Dice(str(seed))
        campaign = autopilot.set_piloted(table.campaign, table.campaign.world.orgs, dice)
        for _ in range(12):
            for each in campaign.orders_of(PACT).values():
                is_war = each.action == "warfare"
                done[("capture" if each.capture else "destroy") if is_war else each.action] += 1
            campaign = turns.resolve(campaign, dice).campaign
    return Counter({deed: times / YEARS for deed, times in done.items()})


def chosen(table, *agenda, seeds=10):
    """The first org's orders, on each of several dice."""
    campaign = table.campaign.with_aims(PACT, Aims(agenda=agenda))
    piloted = (autopilot.set_piloted(campaign, [PACT], Dice(str(n))) for n in range(seeds))
    return [order for each in piloted for order in each.orders_of(PACT).values()]


def attacks(table, *agenda):
    return [order for order in chosen(table, *agenda) if order.action == "warfare"]


def facing(**shown):
    """A rich, aggressive org with 12 dice, and what it has seen of its one rival."""
    raider = org(9, 4, 4, heads=[head(mental=12)], temperament="aggressive")
    table = start(raider, org(), success_on=4, extraction_cap="points")
    world = table.campaign.world.but(shown={HAND: Shown(**shown)})
    return replace(table, campaign=table.campaign.but(world=world))


def test_the_sample_stays_alive_on_autopilot():
    decembers = [month for month in years_of_the_sample() if month.world.turn == 12]
    alive = [each.human > 0 for month in decembers for each in month.world.orgs.values()]
    assert sum(alive) >= 0.9 * len(alive)


def test_the_autopilot_files_only_orders_that_a_player_could():
    for month in years_of_the_sample():
        for each in month.world.orgs:
            problems = [orders.review(month, each, slot).problem for slot in month.filed(each)]
            assert problems == ["", ""]


def test_the_cautious_seldom_fight_the_expansionist_capture_and_the_aggressive_fight_most():
    cautious, expansionist, aggressive = map(habits, ("cautious", "expansionist", "aggressive"))
    assert cautious["capture"] + cautious["destroy"] < 0.5
    assert expansionist["capture"] > expansionist["destroy"]
    assert aggressive["capture"] + aggressive["destroy"] > max(expansionist["capture"], 2)
    assert aggressive["recruit"] > 2 * cautious["recruit"]


def test_it_starts_the_first_project_on_its_agenda_and_extracts_as_well():
    table = start(org(9, heads=[head(mental=8)]), extraction_cap="points")
    given = chosen(table, Aim(build="Keep", points=4), Aim(build="Moat"), seeds=1)
    assert {each.action for each in given} == {"extract", "build"}
    assert [(each.project, each.points) for each in given if each.action == "build"] == [
        ("Keep", 4)
    ]


def test_it_starts_no_project_that_it_cannot_pay_for():
    given = chosen(start(org(5)), Aim(build="Keep", points=4))
    assert "build" not in {each.action for each in given}


def test_it_stakes_more_against_a_rival_that_has_shown_more_dice():
    def stakes(pool):
        raids = attacks(facing(pool=pool, territory=8), Aim(raises="territory"))
        return [each.risk_human + each.risk_material for each in raids if each.capture]

    assert max(stakes(8)) < min(stakes(12))


def test_it_does_not_strike_at_what_a_rival_was_seen_to_lack():
    def struck(**shown):
        return {each.asset for each in attacks(facing(pool=10, **shown), Aim(take="material"))}

    assert "material" in struck()
    assert "material" not in struck(lacks=("material",))


def test_it_spares_the_ground_of_a_rival_that_has_lost_much_unless_its_agenda_names_it():
    table = facing(pool=10, territory=8, ground_lost=2)
    assert "territory" not in {each.asset for each in attacks(table, Aim(take="territory"))}
    named = Aim(take="territory", rival=HAND)
    assert "territory" in {each.asset for each in attacks(table, named)}


@pytest.mark.parametrize("asset", ["human", "territory"])
def test_it_strikes_at_no_people_or_ground_that_luck_could_take_all_of(asset):
    def struck(held):
        return {each.asset for each in attacks(facing(pool=12, **{asset: held}), Aim(take=asset))}

    assert asset in struck(8)
    assert asset not in struck(3)


def test_it_limits_its_stake_against_a_rival_with_little_ground():
    def stakes(territory):
        raids = attacks(facing(pool=10, territory=territory), Aim(take="territory"))
        return [e.risk_human + e.risk_material for e in raids if e.asset == "territory"]

    assert max(stakes(4)) < max(stakes(8))


@pytest.mark.parametrize(("cap", "least"), [("successes", 4), ("points", 5)])
def test_an_open_extraction_shows_the_least_people_and_ground_that_it_needed(cap, least):
    table = start(org(4, 5, 9, heads=[head(mental=16)]), org(), extraction_cap=cap)
    shown = table.file(PACT, {"action": "extract"}).round().campaign.known(HAND).shown[PACT]
    assert (shown.human, shown.territory) == (least, least)


def test_an_open_attack_shows_both_pools_and_a_rating_that_it_empties():
    table = start(org(heads=[head(mental=9)]), org(territory=2)).file(PACT, attack()).round()
    assert table.campaign.known(PACT).shown == {
        PACT: Shown(pool=9),
        HAND: Shown(pool=4, lacks=("territory",), ground_lost=2),
    }


@pytest.mark.parametrize("temperament", ["cautious", "expansionist", "aggressive"])
def test_a_bankrupt_org_extracts_before_anything_else(temperament):
    table = start(org(0, temperament=temperament), org())
    assert (
        autopilot.pilot(table.campaign, PACT, table.dice).orders_of(PACT)["round1"].action
        == "extract"
    )


def test_the_autopilot_mostly_strikes_back_at_its_last_open_attacker():
    angry = org(12, 4, heads=[head(mental=16)], temperament="aggressive")
    table = start(angry, *[org(heads=[head(mental=15)])] * 2)
    campaign = table.file(MILL, attack(target=PACT)).month().campaign
    piloted = (autopilot.set_piloted(campaign, [PACT], Dice(str(seed))) for seed in range(40))
    filed = (each.orders_of(PACT) for each in piloted)
    targets = Counter(
        each.target for both in filed for each in both.values() if each.action == "warfare"
    )
    assert targets[MILL] > max(3 * targets[HAND], 20)


def test_the_autopilot_works_round_an_order_whose_target_has_left():
    table = start(org(), org()).file(PACT, attack()).act(GM, "retire", org=HAND)
    assert "round2" in autopilot.pilot(table.campaign, PACT, table.dice).filed(PACT)
