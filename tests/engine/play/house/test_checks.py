"""Bad input is refused with its cause, in a form and in a file alike."""

import pytest

from engine.base.model import Refusal
from engine.base.names import HOUSE_KEY
from engine.play import scenario
from engine.rulesets import RULESETS
from tests.engine.play.house.reach import AMBER, REACH, SAILS, Table, reach, sampled

DOOM = {"name": "Doom", "max": 9, "seen_by": "gm"}
D6 = {"dice": 1}
TRACKS = [
    ({"name": "wealth"}, "already a track called wealth"),
    ({"name": "12"}, "cannot be a number"),
    ({"name": " "}, "[Nn]ame cannot be empty"),
    ({"min": 5}, r"lowest value \(min\), 5, must be below its highest \(max\), 5"),
    ({"max": -3}, r"lowest value \(min\), 0, must be below"),
    ({"max": 1_000_001}, "must be at most 1000000"),
    ({"max": "lots"}, "must be a whole number"),
    ({"start": 6}, "cannot start at 6. Choose 0 to 5"),
    ({"each_turn": "Trde"}, "cannot be “Trde”. Choose Wealth, Trade, .* or give a whole number"),
    ({"each_turn": "1.5"}, "cannot be “1.5”"),
    ({"each_turn": 2_000_000}, "at most 1,000,000 either way"),
    ({"each_turn": "Doom"}, "Only the GM sees Doom, and adding it to Fame each turn would show"),
    ({"each_turn": "Trade", "owner": "world"}, "Fame is the world's, so each turn it can add only"),
    ({"owner": "Amber"}, "cannot be “Amber”. Choose The world, Amber Court or Black Sails"),
    ({"seen_by": "nobody"}, "cannot be “nobody”. Choose The org, Everyone or Only the GM"),
    ({"tradeable": True, "seen_by": "gm"}, "Only a track that every org has, and can see"),
    ({"maximum": 3}, "maximum is not a known key. Try max"),
]
ACTIONS = [
    ({"name": "SABOTAGE"}, "already an action called SABOTAGE"),
    ({"name": "Pass"}, "“Pass” is already built into"),
    ({"cost": {"Gold": 1}}, "cannot be “Gold”. Choose Wealth, Trade"),
    ({"cost": {"Wealth": -1}}, "ost › Wealth must be at least 0"),
    ({"cost": {"Wealth": "1.5"}}, "ost › Wealth must be a whole number"),
    ({"cost": {"Wealth": 1, "wealth": 2}}, "has one name twice"),
    ({"cost": {"Doom": 1}}, "Only the GM sees Doom, and the cost of Try would show it"),
    ({"roll": {"pool": ["Doom"]}}, "Only the GM sees Doom, and the roll of Try would show it"),
    ({"roll": {"add": ["Guile"]}}, "cannot be “Guile”"),
    ({"roll": D6 | {"add": "Cunning"}}, "must be a list"),
    ({"roll": D6 | {"sides": 101}}, "must be at most 100"),
    ({"roll": {"dice": 41}}, "must be at most 40"),
    ({"roll": D6 | {"success_on": 4}}, "does not count successes"),
    ({"roll": D6, "against": D6}, "Only an action that is aimed at a rival"),
    ({"covert": "may"}, "A covert action must roll dice"),
    ({"outcomes": [{"at_least": 1}, {"at_least": 1}]}, "Two outcomes have the margin 1"),
    ({"outcomes": [{}, {}]}, "Two outcomes have no margin"),
    ({"outcomes": [{"at_least": n} for n in range(11)]}, "too many entries: the limit is 10"),
    ({"outcomes": [{"own": {"Trade": 10**7}}]}, "1 › .* › Trade must be at most 1000000"),
    ({"target": True, "outcomes": [{"theirs": {"The comet": 1}}]}, "The comet is the world's"),
]


def refused(cause, attempt):
    with pytest.raises(Refusal, match=cause) as refusal:
        attempt()
    assert HOUSE_KEY not in str(refusal.value)


@pytest.mark.parametrize(("fault", "cause"), TRACKS)
def test_a_bad_track_is_refused(fault, cause):
    track = {"name": "Fame", "max": 5} | fault
    refused(cause, lambda: reach(DOOM).gm("add_track", **track))
    refused(f"^Track .*{cause}", lambda: reach(DOOM, track))


@pytest.mark.parametrize(("fault", "cause"), ACTIONS)
def test_a_bad_action_is_refused(fault, cause):
    action, written = {"name": "Try"} | fault, scenario.parse(REACH.read_bytes()).action
    refused(cause, lambda: reach(DOOM).gm("add_action", **action))
    refused(f"^Action .*{cause}", lambda: reach(DOOM, action=(*written, action)))


def test_a_file_that_counts_successes_must_say_on_which_face():
    action = {"name": "Try", "roll": D6 | {"read": "successes"}}
    refused("^Action .*needs the face to succeed on", lambda: reach(DOOM, action=(action,)))


@pytest.mark.parametrize(
    ("tracks", "cause"),
    [
        ({"Trade": 6}, "Trade cannot be 6. Choose 0 to 5"),
        ({"Trade": "some"}, "racks › Trade must be a whole number"),
        ({"The comet": 1}, "cannot be “The comet”. Choose Wealth, Trade or Cunning"),
    ],
)
def test_a_bad_value_is_refused(tracks, cause):
    refused(cause, lambda: reach().gm("edit", org=AMBER, tracks=tracks))
    refused(cause, lambda: reach().gm("found", name="New", tracks=tracks))
    refused(cause, lambda: reach(org=({"name": "New", "tracks": tracks},)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Amber +4 Trade", r"Amber Court has 2 Trade, so \+4 would take it above 5"),
        ("-1 comet", "The world has 0 The comet, so −1 would take it below 0"),
        ("Black +1 Tower", "Black Sails does not have the track Tower"),
        ("World +1 Trade", "names no org"),
    ],
)
def test_a_ruling_that_does_not_fit_a_track_is_refused(line, cause):
    table = reach({"name": "Tower", "max": 3, "owner": "Amber Court"})
    refused(cause, lambda: table.gm("narrate", reason="So", changes=[line]))


@pytest.mark.parametrize(
    ("give", "cause"),
    [({"Wealth": -1}, "Wealth must be at least 0"), ("6 Wealth", "has 5 Wealth, so it cannot pay")],
)
def test_a_bad_deal_is_refused(give, cause):
    refused(cause, lambda: reach().act(AMBER, "offer", to=SAILS, give=give))


@pytest.mark.parametrize(
    ("which", "answers", "cause"),
    [
        ("Wealth", {"seen_by": "gm", "tradeable": False}, "the cost of Sabotage would show it"),
        ("Trade", {"seen_by": "gm"}, "adding it to Wealth each turn would show it"),
        ("Trade", {"owner": "world"}, "Trade is the world's, so it is not the target's"),
        ("Trade", {"name": "Cunning"}, "already a track called Cunning"),
        ("Trade", {}, "would change nothing"),
        ("Sabotage", {"target": False}, "Only an action that is aimed at a rival"),
    ],
)
def test_a_change_that_would_break_another_rule_is_refused(which, answers, cause):
    refused(cause, lambda: reach().change(which, **answers))


def test_the_only_dice_of_a_covert_action_cannot_be_removed():
    table = reach().change("Sabotage", roll={"pool": ["Cunning"]})
    refused("Sabotage can be covert, so it must still", lambda: table.gm("remove", which="Cunning"))


@pytest.mark.parametrize(
    ("action", "name"),
    [("add_track", "material"), ("add_track", "Human Resources"), ("add_action", "Recruit")],
)
def test_a_name_that_is_built_in_is_refused(action, name):
    answers = {"max": 5} if action == "add_track" else {}
    table = sampled(RULESETS["etherole"])
    refused("already built into", lambda: table.gm(action, name=name, **answers))


def test_a_ruleset_with_no_house_actions_says_so():
    written = scenario.sample(RULESETS["reign"]).but(action=({"name": "Try"},))
    refused("can have tracks, but no house actions", lambda: Table(written))


def test_there_are_at_most_25_tracks_and_25_actions():
    tracks = ({"name": f"Track {n}", "max": 1} for n in range(21))
    table = reach(*tracks, action=tuple({"name": f"Action {n}"} for n in range(25)))
    refused("at most 25 tracks", lambda: table.gm("add_track", name="More", max=1))
    refused("at most 25 house actions", lambda: table.gm("add_action", name="More"))
    assert table.change("Track 0", name="First").change("Action 0", name="Go").key("Go")


@pytest.mark.parametrize("change", ["Amber +1 Fame", {"org": AMBER, "rating": "Fame", "by": 1}])
def test_a_ruling_cannot_change_a_track_where_there_are_none(change):
    table = reach(track=(), action=(), org=({"name": "Amber Court"},))
    refused("There is none to choose", lambda: table.gm("narrate", reason="So", changes=[change]))
