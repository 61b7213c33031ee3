"""House actions in Etherole: action points, departments, its own ratings, and what follows."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import absence, orders, scenario
from tests.engine.rulesets.etherole.table import (
    HAND,
    MILL,
    NAMES,
    PACT,
    PASS,
    Table,
    attack,
    head,
    org,
)
from tests.engine.table import order

SEATS = (PUBLIC, PACT, HAND, MILL, GM)
MENTAL = {"pool": ["mental", "leadership"], "read": "successes", "success_on": 1}
"""Every die succeeds, so a pool of 6 is 6."""
STUDY = {"name": "Study", "roll": MENTAL, "outcomes": [{"own": {"Influence": 1}, "per": 1}]}
SABOTAGE = {
    "name": "Sabotage",
    "target": True,
    "covert": "may",
    "roll": MENTAL,
    "against": MENTAL,
    "outcomes": [{"at_least": 1, "theirs": {"material": -1}, "per": 1}],
}
FEAST = {"name": "Feast", "cost": {"material": 4}, "outcomes": [{"own": {"Influence": 2}}]}
BRIDGE = {"name": "Bridge", "points": 3, "built": 1}
EXTRACT = order("extract")


def start(actions, *sheets, **rules):
    written = scenario.Scenario(
        ruleset="etherole",
        name="T",
        rules={"success_on": 1} | rules,
        track=[{"name": "Influence", "max": 30}],
        action=actions,
        org=[{"name": name} | sheet for name, sheet in zip(NAMES, sheets, strict=False)],
    )
    return Table(scenario.found(written).campaign, (), Dice("seed"))


def influence(table, org=PACT):
    [value] = table.campaign.world.tracks[org].values()
    return value


def knowing(table, words):
    return [seat for seat in SEATS if words in table.told(seat)]


def three(*, hand=4, mill=4, action=SABOTAGE, **sheet):
    """Iron Pact rolls 6."""
    rivals = org(heads=[head(mental=hand)], **sheet), org(heads=[head(mental=mill)])
    return start([action], org(heads=[head(mental=6)]), *rivals)


def test_it_takes_an_action_point_is_announced_and_has_its_place_in_the_turn_order():
    table = start([STUDY], org(action_points=1), org(9, 9, 9), org(2, 2, 2))
    assert len(orders.slots(table.campaign, PACT)) == 1
    played = table.file(PACT, order("Study")).file(HAND, EXTRACT).file(MILL, EXTRACT).round()
    deeds = [f.actor for f in played.facts if f.public and f.event.dice and f.actor]
    assert deeds == list(played.campaign.world.turn_order)
    assert "Iron Pact: Study" in played.told(PUBLIC)
    assert played[PACT].material == 8


def test_it_is_once_a_month_unless_it_repeats():
    table = start([STUDY], org())
    with pytest.raises(Refusal, match="only once a turn"):
        table.file(PACT, order("Study"), order("Study"))
    assert (
        influence(table.file(PACT, order("Study")).month().file(PACT, order("Study")).month()) == 8
    )
    twice = start([STUDY | {"repeats": True}], org()).file(PACT, order("Study"), order("Study"))
    assert influence(twice.month()) == 8


@pytest.mark.parametrize(("department", "pool"), [("", 7), ("Guard", 7), ("Office", 5)])
def test_the_head_that_is_named_rolls_it_or_else_the_best(department, pool):
    heads = [head(mental=5), head("Guard", mental=3, leadership=4)]
    table = start([STUDY], org(heads=heads)).file(PACT, order("Study", department=department))
    assert influence(table.month()) == pool


def test_it_can_roll_any_trait_and_a_head_without_that_trait_has_none():
    lore = STUDY | {"roll": {"add": ["Lore", "territory"]}}
    table = start([lore], org(heads=[head(), head("Library", Lore=5)]), org())
    table = table.file(PACT, order("Study")).file(HAND, order("Study")).month()
    assert (influence(table), influence(table, HAND)) == (5 + 4, 4)


def test_a_closed_department_does_not_roll_and_with_none_there_is_no_action():
    heads = [head(mental=2), head("Guard", mental=9)]
    table = start([STUDY], org(2, 2, heads=heads), org(heads=[]))
    assert influence(table.file(PACT, order("Study")).month()) == 2
    with pytest.raises(Refusal, match="Guard"):
        table.file(PACT, order("Study", department="Guard"))
    with pytest.raises(Refusal, match="department"):
        table.file(HAND, order("Study"))


def test_the_gms_extra_dice_go_to_the_first_house_action_that_rolls():
    table = start([STUDY, FEAST], org()).act(GM, "aid", org=PACT, dice=3)
    table = table.file(PACT, order("Feast"), order("Study"))
    assert "The GM has added 3 dice" in table.notes(PACT, "round2")
    assert (influence(played := table.month()), played[PACT].bonus_dice) == (2 + 4 + 3, 0)


def test_the_target_defends_with_its_best_head():
    table = three(hand=4).file(PACT, order("Sabotage", HAND)).round()
    assert table[HAND].material == 8 - (6 - 4)


def test_a_cost_that_cannot_be_paid_comes_to_nothing_and_only_its_org_learns_why():
    table = start([FEAST], org(3), org(), org()).file(PACT, order("Feast"))
    assert "too little Material Resources" in table.notes(PACT)
    assert "bankruptcy" not in table.notes(PACT)
    played = table.round()
    assert (played[PACT].material, influence(played)) == (3, 0)
    assert knowing(played, "Feast order comes to nothing") == list(SEATS)
    assert knowing(played, "too little") == [PACT, GM]


def test_an_order_that_cannot_be_paid_for_leaves_later_rounds_their_resources():
    table = start([FEAST], org(3, projects=[BRIDGE]))
    table = table.file(PACT, order("Feast"), order("build", project="Bridge"))
    assert "2 of 3 points built" in table.round().round().told(PACT)


def test_an_extraction_can_pay_for_an_action_that_pays_for_another():
    speech = {"name": "Speech", "cost": {"Influence": 2}, "outcomes": [{"own": {"human": 1}}]}
    table = start([FEAST, speech], org(3, action_points=3))
    table = table.file(PACT, EXTRACT, order("Feast"), order("Speech"))
    assert "only if an earlier order goes well" in table.notes(PACT, "round3")
    assert table.round().round().round()[PACT].human == 5


def test_the_odds_say_when_an_earlier_round_may_change_a_rating_that_is_rolled():
    table = start([STUDY | {"roll": {"dice": 1, "add": ["material"]}}], org())
    for first, may_change in (EXTRACT, True), (PASS, False):
        receipt = table.file(PACT, first, order("Study")).receipt(PACT, "round2")
        assert ("may change these odds" in receipt) == may_change


def test_paying_its_last_material_bankrupts_an_org_and_the_receipt_says_so():
    table = start([FEAST], org(4, projects=[BRIDGE])).file(PACT, order("Feast"))
    assert "That is bankruptcy" in table.notes(PACT)
    played = table.round()
    assert (played[PACT].bankrupt, played[PACT].projects) == (True, ())


def test_an_action_that_pays_back_its_cost_is_no_bankruptcy_and_its_receipt_says_none():
    trade = FEAST | {"outcomes": [{"own": {"material": 5}}]}
    table = start([trade], org(4, projects=[BRIDGE])).file(PACT, order("Feast"))
    assert "bankruptcy" not in table.notes(PACT)
    assert len(table.round()[PACT].projects) == 1


def test_a_loss_that_may_take_the_last_material_is_warned_of():
    risk = STUDY | {"outcomes": [{"at_least": 9}, {"own": {"material": -4}}]}
    assert "That is bankruptcy" in start([risk], org(4)).file(PACT, order("Study")).notes(PACT)


@pytest.mark.parametrize("covert", [False, True])
def test_a_target_that_loses_its_last_material_goes_bankrupt_in_private(covert):
    table = three(material=1, projects=[BRIDGE]).file(PACT, order("Sabotage", HAND, covert=covert))
    played = table.round()
    assert (played[HAND].bankrupt, played[HAND].projects) == (True, ())
    assert knowing(played, "Bridge") == [HAND, GM]


def test_a_gain_ends_a_bankruptcy_and_so_averts_the_collapse():
    table = start([{"name": "Beg", "outcomes": [{"own": {"material": 6}}]}], org(0))
    assert "collapse" in table.month().told(GM)
    begged = table.file(PACT, order("Beg")).month()
    assert (begged[PACT].material, begged[PACT].last_chance) == (6 - 2, False)


def test_lost_people_close_a_department_when_the_month_ends():
    plague = SABOTAGE | {"outcomes": [{"theirs": {"human": -4}}]}
    table = start([plague], org(), org(4, heads=[head(), head("Guard")]))
    begun = table.file(PACT, order("Sabotage", HAND)).round()
    assert len(begun[HAND].open_departments) == 2
    assert len(begun.month()[HAND].open_departments) == 1


def test_learns_shows_the_ratings_the_tracks_the_heads_and_the_projects():
    spy = SABOTAGE | {"outcomes": [{"learns": True}]}
    played = three(action=spy, mill=9, projects=[BRIDGE])
    played = played.file(PACT, order("Sabotage", HAND, covert=True)).round()
    sheet = "Material Resources 8 · Human Resources 4 · Territory 4 · Influence 0"
    for line in (sheet, "Office: Mental 4, Social 2", "Bridge: 1 of 3 built"):
        assert knowing(played, line) == [PACT, GM]
    assert "uncovers a secret" in played.told(MILL)


@pytest.mark.parametrize(
    ("hand", "mill", "seats"),
    [(4, 6, [PACT, GM]), (4, 7, [PACT, MILL, GM]), (7, 4, [PACT, HAND, GM]), (7, 7, list(SEATS))],
)
def test_a_rival_whose_best_head_beats_a_covert_roll_finds_it(hand, mill, seats):
    played = three(hand=hand, mill=mill).file(PACT, order("Sabotage", HAND, covert=True)).round()
    assert knowing(played, "Iron Pact uses Sabotage") == seats
    assert "Iron Pact:" not in played.told(PUBLIC)


def test_a_covert_order_that_cannot_be_paid_for_looks_like_a_pass():
    table = three(action=SABOTAGE | {"cost": {"Influence": 1}})
    played = table.file(PACT, order("Sabotage", HAND, covert=True)).month()
    assert played.told(HAND) == table.month().told(HAND)


def test_an_open_attack_breaks_a_pact_and_an_unfound_one_does_not():
    table = three().act(PACT, "offer", to=HAND, pact=5).press(HAND, "Accept")
    for covert in (False, True):
        filed = table.file(PACT, order("Sabotage", HAND, covert=covert))
        assert "You have a pact with Red Hand" in filed.notes(PACT)
        assert (PACT in filed.month().campaign.known(HAND).pacts) == covert


def test_a_house_action_sets_off_a_fallback_and_can_be_one():
    strike_back = PASS | {"if_attacked": order("Sabotage", "attacker")}
    for first in (order("Sabotage", HAND), attack()):
        played = three().file(PACT, first).file(HAND, PASS, strike_back).month()
        assert "Red Hand uses Sabotage on Iron Pact" in played.told(PUBLIC)


def test_a_standing_order_keeps_its_department():
    table = start([STUDY], org(heads=[head(mental=5), head("Guard", mental=2)]))
    table = table.file(PACT, order("Study", department="Guard"))
    kept = Table(absence.keep_filed(table.campaign, PACT), (), table.dice)
    assert influence(kept.month_with_defaults().month_with_defaults()) == 2 + 2
