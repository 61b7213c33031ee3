"""Rolls, margins and outcomes."""

import pytest

from engine.api.facts import GM, PUBLIC
from tests.engine.rulesets.custom.table import COURT, MILL, SAILS, deed, gain, raid, start

COUNTING = gain(1, per=1)
"""The org gains the margin."""


def margin(roll, faces=(), **keys):
    table = start(deed(COUNTING, roll=roll), **keys).file(COURT, "Deed")
    return table.turn(act=faces).value(COURT) - 5


def dice_rolled(roll, **keys):
    table = start(deed(roll=roll), **keys).file(COURT, "Deed").turn()
    return sum(len(faces) for fact in table.facts for faces in fact.dice)


@pytest.mark.parametrize(
    ("reading", "total"),
    [
        ({}, 11),
        ({"read": "highest"}, 5),
        ({"read": "successes", "success_on": 4}, 2),
        ({"read": "highest", "bonus": -2, "add": ["Skill", "Fame"]}, 8),
    ],
)
def test_dice_are_read_and_then_the_bonus_and_the_named_values_are_added(reading, total):
    assert margin({"dice": 3} | reading, (5, 4, 2)) == total


@pytest.mark.parametrize(("skill", "count"), [(0, 3), (4, 7), (37, 40), (50, 40)])
def test_a_pool_has_its_dice_and_one_for_each_named_point_up_to_forty(skill, count):
    assert dice_rolled({"dice": 1, "pool": ["Skill", "Fame"]}, skills=[skill]) == count


@pytest.mark.parametrize("read", ["sum", "highest"])
@pytest.mark.parametrize("debt", [0, -3])
def test_no_dice_read_as_nothing(read, debt):
    tracks = [{"name": "Credit", "min": -3, "max": 3, "start": debt}]
    assert margin({"pool": ["Credit"], "read": read, "bonus": 2}, tracks=tracks) == 2


def test_a_roll_reads_the_worlds_track_and_nothing_for_a_track_that_the_org_lacks():
    tracks = [
        {"name": "Tide", "owner": "world", "max": 9, "start": 4},
        {"name": "Ships", "owner": "Black Sails", "max": 9, "start": 7},
    ]
    assert margin({"add": ["Tide", "Ships"]}, tracks=tracks) == 4


def test_the_margin_is_the_roll_less_the_targets_from_its_own_sheet():
    table = start(raid(COUNTING), skills=(6, 2, 0)).file(COURT, "Raid", SAILS)
    assert table.turn(act=(5,), defend=(3,)).value(COURT) == 5 + (5 + 6) - (3 + 2)


@pytest.mark.parametrize(("face", "gained"), [(1, -1), (2, 1), (3, 1), (4, 3), (6, 3)])
def test_the_highest_outcome_reached_applies_in_whatever_order_they_are_written(face, gained):
    action = deed(gain(1, at_least=2), gain(-1), gain(3, at_least=4), roll={"dice": 1})
    assert start(action).file(COURT, "Deed").turn(act=(face,)).value(COURT) == 5 + gained


def test_with_no_roll_the_margin_is_nothing():
    action = deed(gain(9, at_least=1), gain(2, at_least=0), gain(-1))
    table = start(action).file(COURT, "Deed")
    assert table.receipt(COURT) == "100%: you +2 Gold"
    assert table.turn().value(COURT) == 7


def test_if_no_outcome_applies_only_the_cost_is_paid():
    action = deed(gain(3, at_least=4), roll={"dice": 1}, cost={"Gold": 1})
    table = start(action).file(COURT, "Deed").turn()
    assert table.value(COURT) == 4
    assert "Nothing to show for it" in table.told(PUBLIC)


@pytest.mark.parametrize(("face", "gained"), [(1, 0), (3, 0), (4, 0), (5, 3), (6, 3), (7, 6)])
def test_per_applies_an_outcome_for_every_whole_part_of_the_margin(face, gained):
    action = deed(gain(3, per=2, text="It pays."), roll={"dice": 1, "sides": 8, "bonus": -3})
    table = start(action).file(COURT, "Deed").turn(act=(face,))
    assert table.value(COURT) == 5 + gained
    assert ("It pays." in table.told(PUBLIC)) == bool(gained)


def test_a_change_stops_at_the_end_of_its_range_and_only_its_org_learns_that():
    table = start(raid({"theirs": {"Gold": -9}, "own": {"Gold": 30}})).file(COURT, "Raid", SAILS)
    table.turn()
    assert (table.value(COURT), table.value(SAILS)) == (20, 0)
    assert "Black Sails −9 Gold; Amber Court +30 Gold" in table.told(MILL)
    for seat, ends in {COURT: ["20"], SAILS: ["0"], MILL: [], GM: ["20", "0"]}.items():
        assert [end for end in ("20", "0") if f"stops at {end}," in table.told(seat)] == ends


def test_own_can_name_the_worlds_track_and_a_change_to_one_that_is_lacked_does_nothing():
    tracks = [
        {"name": "Tide", "owner": "world", "max": 9},
        {"name": "Ships", "owner": "Black Sails", "max": 9},
    ]
    table = start(deed({"own": {"Tide": 2, "Ships": 1}}), tracks=tracks).file(COURT, "Deed").turn()
    assert (table.value("", "Tide"), table.value(SAILS, "Ships")) == (2, 0)
    assert "Ships" not in table.told(GM)


def test_a_roll_is_public_only_if_all_its_ratings_are():
    action = raid(roll={"dice": 1, "add": ["Fame"]})
    table = start(action, skills=(0, 7, 0)).file(COURT, "Raid", SAILS).turn()
    assert "1, plus 2 → 3" in table.told(PUBLIC)
    seats = (PUBLIC, COURT, SAILS, MILL, GM)
    assert [seat for seat in seats if "plus 7" in table.told(seat)] == [SAILS, GM]


def test_learns_shows_the_actor_alone_the_sheet_as_the_target_knows_it():
    tracks = [
        {"name": "Doom", "max": 9, "start": 1, "seen_by": "gm"},
        {"name": "Ships", "owner": "Black Sails", "max": 9, "start": 7},
    ]
    table = start(raid({"theirs": {"Gold": -2}, "learns": True}), tracks=tracks)
    table.file(COURT, "Raid", SAILS).turn()
    assert "Gold 3 · Skill 0 · Fame 2 · Ships 7\n" in table.told(COURT) + "\n"
    assert "Ships" not in table.told(MILL) + table.told(SAILS)
    assert "Ships 7" in table.act(COURT, "share", to=MILL).told(MILL)


def test_ask_gm_puts_the_question_to_the_gm_with_the_players_words():
    table = start(deed({"ask_gm": True, "text": "A stranger calls."}))
    table.file(COURT, "Deed", narration="We light the lamp.").turn()
    [asked] = table.campaign.waiting_for(GM)
    assert "What comes of Amber Court's Deed?" in table.told(GM)
    assert asked.event.narration == "We light the lamp."
    assert "The GM will rule on it" in table.told(PUBLIC)
    assert not table.prompts(COURT)


def test_only_the_gm_hears_of_a_change_to_a_hidden_track():
    tracks = [{"name": "Doom", "max": 9, "seen_by": "gm"}]
    table = start(deed({"own": {"Doom": 2}}), tracks=tracks).file(COURT, "Deed")
    assert table.receipt(COURT) == "100%: nothing"
    assert table.turn().value(COURT, "Doom") == 2
    assert "Amber Court +2 Doom" in table.told(GM)
    assert "Doom" not in table.told(COURT)


def test_the_odds_guess_at_a_targets_unseen_rating():
    table = start(raid(), skills=(25, 0, 0)).file(COURT, "Raid", SAILS)
    assert table.receipt(COURT).splitlines()[2:] == [
        "If the target is weak / average / strong (Skill 13 / 25 / 38)",
        "100% / 42% / 0%: target −2 Gold",
        "0% / 58% / 100%: nothing",
    ]


def test_the_odds_never_round_a_tiny_risk_away():
    table = start(deed(gain(1, at_least=41), roll={"dice": 40, "sides": 100})).file(COURT, "Deed")
    assert table.receipt(COURT).endswith("over 99%: you +1 Gold\nunder 1%: nothing")
