import pytest

from engine.api.facts import GM, PUBLIC
from tests.engine.rulesets.reign.table import ABBEY, GUILD, MISS, WOLVES, Table, company, pair
from tests.engine.table import order

HIT = pair(5)
UNEQUAL = {"might": 1, "treasure": 2, "influence": 3, "territory": 4, "sovereignty": 5}


def after(action, *rolls, wolves=None, abbey=None, **rules):
    table = Table(company(**wolves or {}), company(**abbey or {}), **rules)
    return table.file(WOLVES, action).month(*rolls)


@pytest.mark.parametrize(
    ("action", "attack", "defence"),
    [
        (order("raid", ABBEY), "might treasure", "might territory"),
        (order("annex", ABBEY), "might treasure", "might territory"),
        (order("symbolic", ABBEY), "might treasure", "might territory"),
        (order("preempt", ABBEY), "might treasure", "might territory"),
        (order("inform"), "influence sovereignty", ""),
        (order("inform", ABBEY), "influence sovereignty", "influence treasure"),
        (order("spy", ABBEY), "influence treasure", "influence territory"),
        (order("plant_spy", ABBEY), "influence treasure", ""),
        (order("change_minds", ABBEY), "influence treasure", "influence territory"),
        (order("unconventional", ABBEY, quality="might"), "influence might", "might sovereignty"),
        (order("counter_spy", ABBEY), "influence territory", "influence treasure"),
        (order("police"), "might sovereignty", ""),
        (order("police", ABBEY), "might sovereignty", "influence might"),
        (order("culture"), "territory treasure", ""),
        (order("stature"), "sovereignty treasure", ""),
        (order("train"), "sovereignty territory", ""),
    ],
)
def test_each_action_rolls_its_qualities_against_its_defence(action, attack, defence):
    for sheet in (UNEQUAL, UNEQUAL | {"might": 3, "influence": 1, "treasure": 6, "territory": 2}):
        table = after(action, wolves=sheet, abbey=sheet | {"defends": True})
        sizes = [sum(sheet[each] for each in side.split()) for side in (attack, defence) if side]
        assert table.pools() == [tuple(min(size, 10) for size in sizes)]


@pytest.mark.parametrize(("action", "quality"), [("raid", "treasure"), ("annex", "territory")])
@pytest.mark.parametrize(
    ("theirs", "house_rule", "ends"),
    [
        (4, False, (4, 3)),
        (3, False, (3, 2)),
        (3, True, (4, 2)),
        (2, True, (3, 1)),
        (0, True, (3, 0)),
    ],
)
def test_the_target_loses_1_and_the_attacker_gains_1_if_it_had_more(
    action, quality, theirs, house_rule, ends
):
    table = after(order(action, ABBEY), HIT, abbey={quality: theirs}, gain_from_equal=house_rule)
    assert (table[WOLVES].rating(quality), table[ABBEY].rating(quality)) == ends


def test_an_action_with_no_set_changes_nothing():
    table = after(order("raid", ABBEY), MISS, abbey={"treasure": 4})
    assert (table[WOLVES].treasure, table[ABBEY].treasure) == (3, 4)
    assert "no dice match" in table.told(PUBLIC)


def test_a_temporary_raise_does_not_count_in_a_comparison_or_a_difficulty():
    table = Table(company(), company())
    table.act(GM, "raise", org=ABBEY, quality="treasure", points=2)
    table.act(GM, "raise", org=WOLVES, quality="might")
    table.file(WOLVES, order("raid", ABBEY), order("train")).month(HIT, pair(3))
    assert (table[WOLVES].treasure, table[WOLVES].might) == (3, 4)


def test_a_preemptive_strike_costs_the_target_1_might():
    assert after(order("preempt", ABBEY), HIT)[ABBEY].might == 2


def test_unconventional_warfare_costs_the_quality_named_and_hides_the_attacker():
    table = after(order("unconventional", ABBEY, quality="influence"), HIT)
    assert table[ABBEY].influence == 2
    assert "−1 Influence" in table.told(ABBEY)
    assert "Wolves" not in table.told(ABBEY)


@pytest.mark.parametrize(
    ("action", "quality"),
    [
        (order("symbolic", ABBEY), "influence"),
        (order("symbolic", ABBEY, quality="sovereignty"), "sovereignty"),
        (order("culture"), "sovereignty"),
        (order("stature"), "influence"),
    ],
)
def test_a_temporary_raise_is_for_next_month_alone(action, quality):
    table = Table(company(), company()).file(WOLVES, action, order("inform")).month(pair(1))
    assert table.pools()[-1] == (5 if action["action"] == "stature" else 6,)
    assert (table[WOLVES].rating(quality), table[WOLVES].dice(quality)) == (3, 4)
    assert table.month()[WOLVES].dice(quality) == 3


@pytest.mark.parametrize(
    ("action", "quality"),
    [("culture", "sovereignty"), ("stature", "influence"), ("train", "might")],
)
@pytest.mark.parametrize(("height", "rating"), [(2, 3), (3, 4)])
def test_a_permanent_improvement_needs_a_set_as_high_as_the_rating(action, quality, height, rating):
    assert after(order(action, permanent=True), pair(height))[WOLVES].rating(quality) == rating


def test_an_improvement_is_skipped_if_the_quality_has_reached_5_since_it_was_filed():
    table = Table(company(might=4)).file(WOLVES, order("train"))
    table.act(GM, "edit", org=WOLVES, might=5).month(pair(9))
    assert table[WOLVES].might == 5
    assert "cannot raise it past 5" in table.told(WOLVES)


@pytest.mark.parametrize(("height", "named"), [(5, False), (6, True)])
def test_being_informed_tells_a_companys_actions_and_at_height_6_their_targets(height, named):
    table = Table(company(), company(), company()).file(WOLVES, order("inform", ABBEY))
    table.file(ABBEY, order("plant_spy", GUILD)).month(pair(height), pair(height))
    assert "Plant a spy" in table.told(WOLVES)
    assert ("Guild" in table.told(WOLVES)) == named


@pytest.mark.parametrize(
    "action", [order("inform"), order("spy", ABBEY), order("police"), order("change_minds", ABBEY)]
)
def test_the_gm_is_asked_for_the_fiction_with_the_question_and_the_height(action):
    table = after(action | {"narration": "Who has the key?"}, pair(7))
    (asked,) = table.campaign.waiting_for(GM)
    assert "Who has the key?" in str(table.lines(asked))
    assert "two 7s" in str(table.lines(asked))
    assert "The miller" in table.press(GM, "Tell what happens", reason="The miller").told(WOLVES)


def test_the_gm_can_set_a_difficulty():
    assert not after(order("inform", difficulty=8), pair(7)).prompts(GM)
    assert after(order("inform", difficulty=7), pair(7)).prompts(GM)


def test_changing_minds_can_earn_a_temporary_raise():
    table = after(order("change_minds", ABBEY), HIT)
    assert table.press(GM, "Grant a raise", quality="influence")[WOLVES].dice("influence") == 4


def test_spying_reveals_the_targets_qualities_as_they_were_and_only_to_the_spy():
    table = Table(company(), company(might=5), company())
    table.file(WOLVES, order("spy", ABBEY)).month(HIT)
    assert "Might 5" in table.told(WOLVES)
    assert "Wolves" not in table.told(ABBEY)
    table.act(GM, "edit", org=ABBEY, might=1)
    seen = table.campaign.profile(ABBEY, WOLVES).seen
    assert (seen.turn, seen.ratings["Might"]) == (1, 5)
    assert not table.campaign.profile(ABBEY, GUILD).seen
    assert "the 8 dice that your spies saw" in table.file(WOLVES, order("raid", ABBEY)).receipt(
        WOLVES
    )


def planted(count, **abbey):
    table = Table(company(influence=4), company(**abbey), company())
    return table.file(WOLVES, *[order("plant_spy", ABBEY)] * count).month(*[HIT] * count)


def test_planted_spies_add_at_most_2_dice_all_spent_on_the_next_spying_there():
    table = planted(3)
    assert table[WOLVES].spies == {ABBEY: 2}
    table.file(WOLVES, order("spy", GUILD), order("spy", ABBEY), order("spy", ABBEY)).month()
    assert table.pools() == [(7,), (5 + 2,), (3,)]


def test_a_hunt_removes_the_suspects_spies_if_it_has_any():
    table = planted(2).file(ABBEY, order("counter_spy", GUILD), order("counter_spy", WOLVES))
    table.month(HIT, HIT)
    assert "no spies here" in table.told(ABBEY)
    assert "2 spies found" in table.told(ABBEY)
    assert not table[WOLVES].spies


@pytest.mark.parametrize(("attack", "caught"), [(HIT, True), (MISS, False), (pair(10), False)])
def test_counter_espionage_that_stops_an_attempt_names_the_attacker_and_removes_its_spies(
    attack, caught
):
    table = planted(1, defends=True).file(WOLVES, order("change_minds", ABBEY))
    table.month(attack, pair(9))
    assert ("Wolves" in table.told(ABBEY)) == caught
    assert bool(table[WOLVES].spies) != caught
