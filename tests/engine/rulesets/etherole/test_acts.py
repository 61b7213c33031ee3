import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.etherole.table import HAND, PACT, attack, head, org, start
from tests.engine.table import order

FOUR = [head(name) for name in ("Office", "Militia", "Mine", "Hall")]


def open_ones(table):
    return [each.name for each in table[PACT].open_departments]


@pytest.mark.parametrize(
    ("department", "place", "refusal"),
    [
        ("Mine", 2, "reopens only when there is room for it. Put it in place 3"),
        ("Office", 3, "cannot trade places with a closed department"),
    ],
)
def test_a_closed_department_cannot_swap_in(department, place, refusal):
    with pytest.raises(Refusal, match=refusal):
        start(org(4, 4, heads=FOUR)).act(PACT, "reorder", department=department, place=place)


def test_with_one_department_open_and_one_closed_there_is_nothing_to_reorder():
    with pytest.raises(Refusal, match="reopens only when there is room"):
        start(org(2, 2, heads=FOUR[:2])).month().act(PACT, "reorder", department="Militia")


def test_reordering_chooses_which_department_closes_first_even_between_rounds():
    table = start(org(3, 2, heads=FOUR)).round().act(PACT, "reorder", department="Militia")
    assert "Closed: Mine and Hall" in table.told(PACT)
    assert table.told(PUBLIC) == ""
    assert open_ones(table.round()) == ["Militia"]


def test_reordering_chooses_which_department_reopens_first():
    table = start(org(4, 4, heads=FOUR)).act(PACT, "reorder", department="Hall", place=3)
    table = table.act(GM, "grant", org=PACT, asset="material")
    assert open_ones(table) == ["Office", "Militia", "Hall"]


def test_letting_people_go_lowers_upkeep_in_private_and_says_what_else_it_costs():
    table = start(org(4, 6, heads=FOUR)).act(PACT, "let_go", points=4)
    assert table.told(PACT).splitlines()[1:] == [
        "Human Resources: 2, down from 6",
        "Upkeep is now 1 Material Resources",
        "Its limit on extraction falls to 2",
        "🗂️ Iron Pact has to close Mine",
    ]
    assert table.told(PUBLIC) == ""
    assert table.month().ratings(PACT) == (3, 2, 4)


def test_an_org_keeps_one_point_of_people():
    with pytest.raises(Refusal, match="Give up 3 at most"):
        start(org()).act(PACT, "let_go", points=4)


def test_people_cannot_work_a_round_and_be_let_go_before_their_upkeep():
    with pytest.raises(Refusal, match="its upkeep is owed"):
        start(org()).file(PACT, order("extract")).round().act(PACT, "let_go")


@pytest.mark.parametrize(
    ("traits", "pool"), [(("mental", "physical"), 6), (("social", "leadership"), 0)]
)
def test_a_worker_rolls_two_of_the_heads_traits_less_three_dice(traits, pool):
    table = start(org(heads=[head(physical=5)]))
    first, second = traits
    table = table.act(PACT, "worker", department="Office", first_trait=first, second_trait=second)
    assert len(table.facts[0].dice[0]) == pool
    assert table.told(PUBLIC) == ""


def test_a_worker_rolls_two_different_traits():
    with pytest.raises(Refusal, match="two different traits"):
        start(org()).act(
            PACT, "worker", department="Office", first_trait="mental", second_trait="mental"
        )


def test_heroes_can_destroy_no_more_than_an_org_has():
    table = start(org()).act(GM, "destroy", org=PACT, asset="territory", points=9, reason="Fire")
    assert table[PACT].territory == 0
    assert "“Fire”\n−4 Territory" in table.told(PACT)


def test_heroes_can_grant_points_up_to_12():
    table = start(org()).act(GM, "grant", org=PACT, asset="material", points=5, audience="public")
    assert table[PACT].material == 12
    assert "wastes 1" in table.told(PACT)
    assert "wastes" not in table.told(PUBLIC)


def test_heroes_can_capture_points_and_the_loser_is_not_told_by_whom():
    table = start(org(), org(1)).act(
        GM, "capture", org=PACT, target=HAND, asset="material", points=2
    )
    assert (table[PACT].material, table[HAND].material) == (9, 0)
    assert "robbed of 1 Material Resources" in table.told(HAND)
    assert "Iron Pact" not in table.told(HAND)


def test_extra_dice_go_to_the_next_order_that_rolls_and_to_no_other():
    table = start(org(), org(territory=12)).act(GM, "aid", org=PACT, dice=4)
    table = table.file(PACT, attack(), attack())
    assert "8 dice, 4 of them from the GM" in table.notes(PACT)
    assert "rolls 4 dice." in table.notes(PACT, "round2")
    assert table.month()[HAND].territory == 12 - 4


def test_extra_dice_outlast_defaults_defence_and_open_building():
    table = start(org(), org()).act(GM, "aid", org=PACT, dice=4).file(HAND, attack(target=PACT))
    table = table.file(PACT, None, order("build", project="Ship", points=1)).month_with_defaults()
    assert table[PACT].bonus_dice == 4
    assert {len(faces) for fact in table.facts for faces in fact.dice} == {4}


def test_extra_dice_for_one_kind_of_roll_wait_for_it():
    table = start(org(), org(territory=12)).act(GM, "aid", org=PACT, dice=3, roll="warfare")
    assert "3 extra dice for its next attack" in table.sheet(PACT)
    table = table.file(PACT, order("recruit"), attack())
    assert "rolls 2 dice." in table.notes(PACT)
    assert "7 dice, 3 of them from the GM" in table.notes(PACT, "round2")
    table = table.month()
    assert (table[PACT].human, table[HAND].territory) == (4 + 1 - 1, 12 - 3)
    assert "extra dice" not in table.sheet(PACT)


def test_extra_dice_for_extraction_serve_a_default_one():
    table = start(org(4, 8, 8)).act(GM, "aid", org=PACT, dice=4, roll="extract")
    assert "+4 Material Resources" in table.month_with_defaults().told(PACT)


def test_extra_dice_for_defence_meet_one_attack():
    table = start(org(heads=[head(mental=6)]), org(territory=12))
    table = table.act(GM, "aid", org=HAND, dice=2, roll="defence").file(PACT, attack(), attack())
    assert table.round()[HAND].territory == 12
    assert table.month()[HAND].territory == 12 - 2


@pytest.mark.parametrize("roll", ["any", "recruit"])
def test_extra_dice_of_all_kinds_share_a_limit(roll):
    with pytest.raises(Refusal, match="can hold 12 extra dice, and has 10"):
        start(org()).act(GM, "aid", org=PACT, dice=10, roll=roll).act(GM, "aid", org=PACT, dice=3)
