import pytest

from engine.api.facts import GM
from engine.play import orders
from tests.engine.rulesets.reign.table import ABBEY, GUILD, WOLVES, Table, company, pair
from tests.engine.table import order

RAID, DEFEND = order("raid", ABBEY), order("defend")
FIRST, SECOND, THIRD = (f"{WOLVES}-{place}" for place in range(3))


def raided(times, **abbey):
    return Table(company(), company(**abbey), company()).file(WOLVES, *[RAID] * times)


def warnings(table, org, slot="1"):
    return orders.review(table.campaign, org, slot).warnings


def test_a_second_defence_is_shown_with_the_dice_that_the_first_leaves():
    table = raided(2).step().file(ABBEY, DEFEND)
    assert table.form(ABBEY, "defend").note == "Up to 4 dice · Might 2 + Territory 2"
    second = table.file(ABBEY, DEFEND).receipt(ABBEY, SECOND)
    assert "Rolls 4 dice" in second
    assert "64% to hold if they roll 4 dice" in second
    assert "Rolls 6 dice" in table.receipt(ABBEY, FIRST)
    assert table.step().pools() == [(6, 6), (4, 4)]


def test_like_attacks_by_one_company_are_told_apart():
    table = raided(1).file(WOLVES, order("annex", ABBEY), RAID).step()
    assert [slot.label for slot in orders.slots(table.campaign, ABBEY)] == [
        "Raid by Wolves (attack 1)",
        "Annex by Wolves",
        "Raid by Wolves (attack 3)",
    ]


def test_an_attack_let_through_costs_the_next_defence_nothing():
    table = raided(2).step().file(ABBEY, order("yield"), DEFEND)
    assert "Rolls 6 dice" in table.receipt(ABBEY, SECOND)


def test_a_defence_allows_for_its_own_actions_that_must_come_first():
    table = raided(2).file(ABBEY, order("police")).step().file(ABBEY, order("yield"), DEFEND)
    assert "Rolls 5 dice" in table.receipt(ABBEY, SECOND)
    assert (4, 5) in table.step().pools()


def test_a_defence_says_what_is_left_if_another_companys_attack_comes_first():
    table = raided(1).file(GUILD, RAID).step().file(ABBEY, DEFEND, DEFEND)
    for slot in (FIRST, f"{GUILD}-0"):
        assert "It has 4 dice if your other rolls come first" in table.receipt(ABBEY, slot)
    assert sorted(table.step().pools()) == [(6, 4), (6, 6)]


def test_a_defence_that_will_have_no_dice_is_a_warning_with_no_odds():
    table = raided(3, might=2, territory=2).step().file(ABBEY, *[DEFEND] * 3)
    assert not warnings(table, ABBEY, SECOND)
    assert "will not be rolled" in warnings(table, ABBEY, THIRD)[0]
    assert "%" not in table.receipt(ABBEY, THIRD)


@pytest.mark.parametrize(("house_rule", "least"), [(False, 4), (True, 3)])
def test_a_raid_says_how_rich_its_target_must_be_for_it_to_pay(house_rule, least):
    table = Table(company(), company(), gain_from_equal=house_rule).file(WOLVES, RAID)
    assert f"gain 1 only if they have at least {least}" in table.receipt(WOLVES)
    assert not warnings(table, WOLVES)


def test_a_raid_by_the_richest_warns_that_it_wins_nothing():
    table = Table(company(treasure=6), company()).file(WOLVES, RAID)
    assert warnings(table, WOLVES) == ["You gain no Treasure: your 6 is the most."]


def test_a_raid_warns_if_spying_found_too_little_to_win():
    table = Table(company(), company(treasure=2)).file(WOLVES, order("spy", ABBEY)).month(pair(5))
    assert "they had Treasure 2 in month 1" in warnings(table.file(WOLVES, RAID), WOLVES)[0]


def test_an_action_says_when_an_earlier_success_would_add_to_its_dice():
    table = Table(company(), company()).file(WOLVES, order("train"), RAID)
    assert "Might won earlier this month adds to its dice" in table.receipt(WOLVES, "2")
    assert table.month(pair(9)).pools()[0] == (7,)


def test_a_third_spy_is_said_to_depend_on_the_first_two():
    table = Table(company(), company()).file(WOLVES, *[order("plant_spy", ABBEY)] * 3)
    assert ["skipped" in table.receipt(WOLVES, slot) for slot in "123"] == [False, False, True]


def test_a_raise_past_the_limit_is_not_reported_as_won():
    table = Table(company(might=6, treasure=6), company())
    table.act(GM, "raise", org=WOLVES, quality="might", points=6)
    table.file(WOLVES, *[order("symbolic", ABBEY)] * 7).month(*[pair(5)] * 7)
    assert table.told(WOLVES).count("+1 Influence") == table[WOLVES].raises["influence"] == 6
