from collections import Counter

import pytest

from engine.api.dice import Dice
from engine.play import autopilot, scenario
from engine.rulesets import RULESETS
from tests.benchmarks.autopilot import measures, years
from tests.benchmarks.autopilot.years import AUTOPILOT, IDLE, TEMPERAMENTS

CUSTOM, ETHEROLE = RULESETS["custom"], RULESETS["etherole"]
SEEDS = 20
every_sample = pytest.mark.parametrize("sample", years.samples(CUSTOM), ids=lambda each: each.name)


def adding(name, **amounts):
    return {"name": name, "outcomes": [{"own": amounts}]}


def small(tracks, actions, /, **first):
    orgs = [{"name": "Owls"} | first, {"name": "Rooks"}]
    return scenario.Scenario(ruleset="custom", name="Wood", track=tracks, action=actions, org=orgs)


def chosen(written):
    """How often the first org gives each order in its first turn."""
    start, tally = scenario.found(written).campaign, Counter()
    for seed in range(SEEDS):
        orders = autopilot.set_piloted(start, ["org_1"], Dice(str(seed))).orders_of("org_1")
        tally.update(map(start.world.house.label_of, orders.values()))
    return tally


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
@pytest.mark.parametrize(("more_is", "action"), [("good", "Stir"), ("bad", "Calm")])
def test_it_moves_its_own_track_the_way_that_the_gm_says_is_good(more_is, action, temperament):
    tracks = [{"name": "Fervour", "max": 10, "start": 5, "more_is": more_is}]
    actions = [adding("Stir", Fervour=1), adding("Calm", Fervour=-1)]
    assert chosen(small(tracks, actions, temperament=temperament)) == {action: SEEDS}


@pytest.mark.parametrize(("more_is", "action"), [("good", "Calm"), ("bad", "Stir")])
def test_it_moves_an_enemys_track_the_other_way(more_is, action):
    tracks = [{"name": "Fervour", "max": 10, "start": 5, "more_is": more_is}]
    actions = [
        {"name": name, "target": True, "outcomes": [{"theirs": {"Fervour": by}}]}
        for name, by in (("Stir", 1), ("Calm", -1))
    ]
    hostile = {"temperament": "aggressive", "stances": {"Rooks": "enemy"}}
    assert chosen(small(tracks, actions, **hostile)) == {action: SEEDS}


def test_a_cautious_org_with_nothing_else_to_do_attacks_now_and_then():
    tracks = [{"name": "Trade", "max": 5, "start": 3}]
    wreck = {"name": "Wreck", "target": True, "outcomes": [{"theirs": {"Trade": -1}}]}
    orders = chosen(small(tracks, [wreck], temperament="cautious"))
    assert 0 < orders["Wreck"] < orders["Pass"]


def test_it_pays_nothing_for_a_track_that_is_neither_good_nor_bad():
    def orders(more_is):
        tracks = [{"name": "Coin", "max": 10, "start": 5}]
        tracks += [{"name": "Bells", "max": 10, "more_is": more_is}]
        return chosen(small(tracks, [adding("Ring", Bells=2) | {"cost": {"Coin": 1}}]))

    assert (orders("neither"), orders("good")) == ({"Pass": SEEDS}, {"Ring": SEEDS})


def test_an_aim_to_raise_a_track_steers_it_until_the_aim_is_met():
    tracks = [{"name": "Coin", "max": 10}, {"name": "Lore", "max": 10, "start": 3}]
    actions = [adding("Trade", Coin=3), adding("Study", Lore=2)]
    assert chosen(small(tracks, actions)) == {"Trade": SEEDS}
    assert chosen(small(tracks, actions, agenda=[{"raise": "Lore", "to": 4}])) == {"Study": SEEDS}
    assert chosen(small(tracks, actions, agenda=[{"raise": "Lore", "to": 3}])) == {"Trade": SEEDS}


def test_an_aim_to_take_a_track_chooses_the_attack():
    tracks = [{"name": name, "max": 10, "start": 5} for name in ("Coin", "Lore")]
    actions = [
        {
            "name": f"Steal {name}",
            "target": True,
            "outcomes": [{"own": {name: 1}, "theirs": {name: -1}}],
        }
        for name in ("Coin", "Lore")
    ]
    for name in ("Coin", "Lore"):
        assert chosen(small(tracks, actions, agenda=[{"take": name}])) == {f"Steal {name}": SEEDS}


def test_it_buys_a_track_for_the_income_that_it_brings():
    def orders(**income):
        tracks = [{"name": "Coin", "max": 30, "start": 10} | income, {"name": "Mills", "max": 10}]
        return chosen(small(tracks, [adding("Build a mill", Mills=1) | {"cost": {"Coin": 5}}]))

    assert (orders(), orders(each_turn="Mills")) == ({"Pass": SEEDS}, {"Build a mill": SEEDS})


def test_of_two_tracks_that_it_rolls_it_builds_up_the_weaker():
    tracks = [{"name": name, "max": 10} for name in ("Wit", "Grit")]
    dare = {"name": "Dare", "roll": {"pool": ["Wit", "Grit"]}}
    actions = [adding("Read", Wit=1), adding("Drill", Grit=1), dare]
    assert chosen(small(tracks, actions, tracks={"Wit": 8})) == {"Drill": SEEDS}
    assert chosen(small(tracks, actions, tracks={"Grit": 8})) == {"Read": SEEDS}


@pytest.mark.parametrize("rating", ["territory", "Influence"])
def test_an_etherole_rival_uses_a_good_house_action_and_leaves_a_bad_one(rating):
    tracks = [{"name": "Influence", "max": 10, "start": 3}]
    actions = [adding("Boon", **{rating: 2}), adding("Folly", **{rating: -1})]
    actions += [adding("Swindle", **{rating: 1}) | {"cost": {"material": 6, "human": 2}}]
    written = scenario.sample(ETHEROLE).but(track=tracks, action=actions)
    # The sample's own orgs have agendas, which would compete for their action points.
    start = years.of_equals(scenario.found(written).campaign, written)
    year = years.play(start, "", AUTOPILOT, 0)
    users = {(measures.action(year, each.order), each.org) for each in year.given}
    assert {org for action, org in users if action == "Boon"} == set(start.world.orgs)
    assert not [action for action, _ in users if action in ("Folly", "Swindle")]


@every_sample
def test_it_beats_no_orders_and_uses_every_action_of_a_sample(sample):
    starts, leads, used = years.of_sample(CUSTOM, {}, sample), [], set()
    for seed in range(24):
        played, idle = (years.play(*years.cast(starts, seed), w, seed) for w in (AUTOPILOT, IDLE))
        leads.append(measures.end_of(played) - measures.end_of(idle))
        used |= {measures.action(played, each.order) for each in played.given}
    lead, uncertainty = measures.estimate(leads)
    assert lead > uncertainty
    assert used >= {action["name"] for action in sample.action}


@every_sample
def test_among_equals_the_aggressive_org_attacks_most(sample):
    [start] = years.of_sample(CUSTOM, {}, sample)
    equals, attacks = years.of_equals(start, sample), Counter()
    for seed in range(5):
        year = years.play(equals, "", AUTOPILOT, seed)
        for org in equals.world.orgs:
            attacks[org] += measures.habits(year, org)[0]["Attacks"]
    [(first, most), (_, next_most)] = attacks.most_common(2)
    assert equals.world.orgs[first].temperament == "aggressive" and most > next_most
