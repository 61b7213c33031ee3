from collections import Counter
from itertools import product

import pytest

from engine.api.dice import Dice
from engine.api.exalted.dice import Roll, botch_chance, roll, successes
from engine.base.text import plain


def test_7_to_9_is_a_success_and_10_is_two():
    assert [Roll((face,)).successes for face in range(1, 11)] == [0] * 6 + [1, 1, 1, 2]


def test_a_botch_is_no_successes_and_a_1():
    assert [Roll(faces).botch for faces in [(6, 1), (7, 1, 1), (6, 2)]] == [True, False, False]


@pytest.mark.parametrize("pool", [0, -3])
def test_an_empty_pool_rolls_nothing_and_cannot_botch(pool):
    rolled = roll(pool, Dice(""), "key")
    assert (rolled.faces, rolled.botch, botch_chance(pool)) == ((), False, 0)
    assert list(successes(pool).outcomes()) == [0]


def test_a_roll_shows_its_dice_and_its_result():
    shown = [plain(str(Roll(faces))) for faces in [(10, 7, 3), (4, 1), ()]]
    assert shown == ["10 7 3 → 3", "4 1 → botch", "no dice → 0"]


@pytest.mark.parametrize("pool", [1, 2, 4])
def test_the_chances_are_those_of_every_possible_roll(pool):
    rolls = [Roll(faces) for faces in product(range(1, 11), repeat=pool)]
    die = successes(pool)
    chances = {count: weight * len(rolls) / die.denominator() for count, weight in die.items()}
    assert chances == Counter(each.successes for each in rolls)
    assert botch_chance(pool) == pytest.approx(sum(each.botch for each in rolls) / len(rolls))
