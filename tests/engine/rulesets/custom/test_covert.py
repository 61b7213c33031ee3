"""Covert house actions: who detects them, who is told, and the pacts that they break."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.custom.table import COURT, MILL, SAILS, deed, raid, start

SEATS = (PUBLIC, COURT, SAILS, MILL, GM)
SURE = {"theirs": {"Gold": -2}}


def raided(skills, *outcomes, **rules):
    table = start(raid(*outcomes or [SURE]), skills=skills, **rules)
    return table.file(COURT, "Raid", SAILS, covert=True).turn()


def knowing(table, words="Amber Court uses Raid"):
    return [seat for seat in SEATS if words in table.told(seat)]


@pytest.mark.parametrize(
    ("skills", "seats"),
    [
        ((3, 0, 3), [COURT, GM]),
        ((3, 0, 4), [COURT, MILL, GM]),
        ((3, 4, 0), [COURT, SAILS, GM]),
        ((3, 4, 4), list(SEATS)),
    ],
)
def test_each_rival_that_beats_the_roll_finds_it_and_if_all_do_it_is_posted(skills, seats):
    assert knowing(raided(skills)) == seats


def test_with_public_reveals_one_finder_is_enough_to_post_it():
    assert knowing(raided((3, 0, 4), reveals="public")) == list(SEATS)
    assert knowing(raided((3, 0, 3), reveals="public")) == [COURT, GM]


def test_the_actor_is_not_told_that_it_was_found():
    assert raided((3, 0, 4)).told(COURT) == raided((3, 0, 3)).told(COURT)


def test_a_finder_can_expose_the_secret_or_share_it():
    assert knowing(raided((3, 0, 4)).press(MILL, "Expose")) == list(SEATS)
    assert knowing(raided((3, 0, 4)).act(MILL, "share", to=SAILS)) == [SAILS, MILL, GM]


def test_a_finder_learns_neither_the_hidden_rating_that_it_beat_nor_what_was_spied():
    spying = SURE | {"learns": True}
    assert raided((3, 0, 9), spying).told(MILL) == raided((7, 5, 9), spying).told(MILL)
    table = raided((3, 0, 9), spying)
    assert knowing(table, "Gold 3 · Skill 0") == [COURT, GM]
    assert knowing(table.press(MILL, "Expose"), "Skill") == []


def test_the_target_learns_its_loss_but_not_to_whom():
    table = raided((3, 0, 0))
    assert "Someone uses Raid on Black Sails: −2 Gold" in table.told(SAILS)
    assert not any(fact.involves(COURT) for fact in table.facts if SAILS in fact.audience)


def test_a_target_that_is_only_spied_on_feels_nothing():
    assert raided((3, 0, 0), {"learns": True}).told(SAILS) == start().turn().told(SAILS)


def test_losses_are_told_after_the_round_so_that_their_place_names_nobody():
    for actor, other in (COURT, MILL), (MILL, COURT):
        table = start(raid(SURE), deed(), skills=(3, 0, 3)).file(other, "Deed")
        told = table.file(actor, "Raid", SAILS, covert=True).turn().told(SAILS)
        assert told.index("uses Deed") < told.index("Someone uses Raid")


def test_an_action_that_is_always_covert_is_so_whatever_the_order_says():
    table = start(raid(covert="always")).file(COURT, "Raid", SAILS, covert=False)
    assert knowing(table.turn()) == [COURT, GM]


def test_an_action_that_can_be_covert_must_roll_dice():
    with pytest.raises(Refusal, match="must roll dice"):
        start(raid(roll={"add": ["Skill"]}))


@pytest.mark.parametrize(
    ("outcome", "name"),
    [
        ({"own": {"Fame": 1}}, "Fame"),
        ({"theirs": {"Fame": -1}}, "Fame"),
        ({"own": {"Tide": 1}}, "Tide"),
    ],
)
def test_the_receipt_warns_of_a_covert_change_that_rivals_can_see(outcome, name):
    tracks = [{"name": "Tide", "owner": "world", "max": 9, "seen_by": "org"}]
    table = start(raid(outcome, cost={"Gold": 1}), tracks=tracks)
    assert "can see" not in table.file(COURT, "Raid", SAILS).receipt(COURT)
    assert f"rivals can see {name}, so" in table.file(COURT, "Raid", SAILS, covert=True).receipt(
        COURT
    )


def with_pact(action, skills=(3, 0, 0)):
    tracks = [{"name": "Unrest", "max": 9, "more_is": "bad"}]
    table = start(action, skills=skills, tracks=tracks)
    return table.act(COURT, "offer", to=SAILS, pact=5).press(SAILS, "Accept")


def has_pact(table):
    return COURT in table.campaign.known(SAILS).pacts


@pytest.mark.parametrize(
    ("outcome", "is_attack"),
    [
        ({"theirs": {"Gold": -1}}, True),
        ({"theirs": {"Gold": -1}, "at_least": 99}, True),
        ({"theirs": {"Unrest": 1}}, True),
        ({"theirs": {"Gold": 1, "Unrest": -1}}, False),
        ({"learns": True}, False),
    ],
)
def test_an_action_that_can_harm_its_target_breaks_a_pact_and_warns_first(outcome, is_attack):
    table = with_pact(raid(outcome)).file(COURT, "Raid", SAILS)
    assert ("You have a pact with Black Sails" in table.receipt(COURT)) == is_attack
    assert has_pact(table.turn()) != is_attack


def test_a_covert_attack_breaks_a_pact_only_when_its_target_learns_who_made_it():
    def attacked(skills):
        return with_pact(raid(SURE), skills).file(COURT, "Raid", SAILS, covert=True).turn()

    assert not has_pact(attacked((3, 4, 0)))
    assert has_pact(table := attacked((3, 0, 4)))
    assert not has_pact(table.press(MILL, "Expose"))


RITUAL = {"name": "Ritual", "max": 6, "start": 3, "owner": "Black Sails"}
CHANT = {"own": {"Ritual": 1, "Gold": 1}, "theirs": {"Ritual": -2}}


@pytest.mark.parametrize("covert", [False, True])
def test_one_orgs_own_track_stays_its_secret_though_an_outcome_changes_it(covert):
    table = start(raid(CHANT), skills=(1, 1, 1), tracks=[RITUAL])
    table.file(COURT, "Raid", SAILS, covert=covert).file(SAILS, "Raid", MILL, covert=covert)
    assert "100%: you +1 Gold" in table.receipt(COURT)
    assert "100%: you +1 Ritual, +1 Gold" in table.receipt(SAILS)

    table.turn()
    assert table.value(SAILS, "Ritual") == 2
    assert "Known only to Black Sails: −2 Ritual, by Raid" in table.told(SAILS)
    assert "Known only to Black Sails: +1 Ritual, by Raid" in table.told(SAILS)
    assert ("Amber Court uses" in table.told(SAILS)) != covert
    for seat in (PUBLIC, COURT, MILL):
        assert "Ritual" not in table.told(seat) + repr(table.campaign.world.house.known_to(seat))


def test_a_track_that_is_rolled_is_known_to_all():
    table = start(raid(CHANT, against={"pool": ["Ritual"]}), tracks=[RITUAL])
    assert "target −2 Ritual; you +1 Gold" in table.file(COURT, "Raid", SAILS).receipt(COURT)


def test_the_odds_of_detection_count_a_rival_whose_roll_is_in_plain_view():
    tracks = [RITUAL, {"name": "Eyes", "max": 20, "seen_by": "public"}]
    table = start(deed(covert="always", roll={"dice": 1, "add": ["Eyes", "Ritual"]}), tracks=tracks)
    table.act(GM, "edit", org=MILL, tracks={"Eyes": 9})
    assert "🔎 100% / 100% / 100%" in table.file(COURT, "Deed").receipt(COURT)
