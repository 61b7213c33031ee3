from collections import Counter
from itertools import combinations_with_replacement, product
from math import factorial, prod

import icepool
import pytest

from engine.rulesets.reign.chances import chance
from engine.rulesets.reign.grades import GRADES, bonus_in_words
from engine.rulesets.reign.sets import EXPERT, MASTER, Pool, Set, pooled, roll, surviving
from tests.engine.table import Loaded


def rolled(faces, special="", against=()):
    return roll(Pool(len(faces), special), Loaded(faces=lambda: faces), against)


def test_two_or_more_alike_are_a_set_and_the_highest_is_reported():
    assert surviving((9, 7, 4, 1)) is None
    assert surviving((9, 7, 7, 2, 2, 2)) == Set(width=2, height=7)
    assert str(Set(3, 2)) == "three 2s"


def test_a_set_must_be_at_least_as_high_as_the_difficulty():
    assert surviving((4, 4), difficulty=4)
    assert not surviving((9, 4, 4, 4), difficulty=5)


@pytest.mark.parametrize(
    ("attack", "defence", "left"),
    [
        ((5, 5), (5, 5), None),
        ((5, 5), (4, 4, 4, 4), Set(2, 5)),
        ((5, 5), (10, 9, 8), Set(2, 5)),
        ((5, 5, 5), (6, 6), None),
        ((5, 5, 5, 5), (6, 6), Set(2, 5)),
        ((8, 8, 3, 3), (9, 9), None),
        ((8, 8, 6, 6, 3, 3), (9, 9), Set(2, 3)),
    ],
)
def test_each_die_of_a_defending_set_gobbles_one_die_no_higher(attack, defence, left):
    assert surviving(attack, defence) == left


def best_defence(attack, defence):
    """The lowest height that can be left standing, trying every die on every die."""
    gobblers = [face for face in defence if defence.count(face) > 1]
    meals = [[None, *(n for n, face in enumerate(attack) if face <= each)] for each in gobblers]

    def height(eaten):
        left = [face for n, face in enumerate(attack) if n not in eaten]
        return max((face for face in left if left.count(face) > 1), default=0)

    return min(map(height, product(*meals)))


def test_gobbling_agrees_with_a_brute_force_search():
    def rolls(most):
        return [r for n in range(most + 1) for r in combinations_with_replacement((7, 5, 3, 1), n)]

    for attack, defence in product(rolls(5), rolls(4)):
        left = surviving(attack, defence)
        assert (left.height if left else 0) == best_defence(attack, defence), (attack, defence)


def test_an_expert_die_is_an_added_ten():
    assert rolled((10, 3), EXPERT).faces == (10, 10, 3)
    assert str(rolled((4, 3), EXPERT)) == "10 4 3 (Expert Die: 10)"


def test_an_attacking_master_die_joins_the_highest_die():
    assert rolled((8, 3, 3), MASTER).faces == (8, 8, 3, 3)


def test_a_defending_master_die_goes_where_it_gobbles_most():
    assert rolled((9, 9, 6), MASTER, against=(5, 5, 5, 5, 5)).placed == 6
    assert rolled((9, 9, 6), MASTER, against=(8, 8, 8, 8)).placed == 9


@pytest.mark.parametrize(
    ("parts", "pool"),
    [
        ([Pool(12)], Pool(10)),
        ([Pool(12), Pool(0, EXPERT)], Pool(9, EXPERT)),
        ([Pool(4), Pool(0, EXPERT), Pool(0, MASTER)], Pool(5, MASTER)),
        ([Pool(11), Pool(0, MASTER), Pool(-2)], Pool(9, MASTER)),
        ([Pool(11), Pool(0, MASTER), Pool(-3)], Pool(9)),
        ([Pool(4), Pool(0, MASTER), Pool(-1)], Pool(4)),
        ([Pool(4), Pool(0, MASTER), Pool(-2)], Pool(3)),
        ([Pool(2), Pool(-3)], Pool(0)),
    ],
)
def test_a_pool_holds_ten_dice_and_penalties_take_the_excess_then_the_special_die(parts, pool):
    assert pooled(*parts) == pool


def test_there_are_eleven_grades_of_deed():
    assert [bonus_in_words(each) for each in GRADES.values()] == [
        *("−3 dice", "−2 dice", "−1 die", "+0 dice", "+1 die", "an Expert Die", "+2 dice"),
        *("a Master Die", "+3 dice", "+1 die and a Master Die", "+2 dice and a Master Die"),
    ]


def test_sets_come_up_as_often_as_the_published_table_says():
    assert [chance(Pool(n), Pool(0)) for n in range(2, 7)] == [0.1, 0.28, 0.496, 0.6976, 0.8488]


def test_an_attack_survives_an_equal_defence_as_often_as_expected():
    assert [round(100 * chance(Pool(n), Pool(n)), 1) for n in (4, 6, 10)] == [36.1, 46.6, 51.3]


def every_roll(dice):
    for faces in combinations_with_replacement(range(10, 0, -1), dice):
        yield faces, factorial(dice) // prod(map(factorial, Counter(faces).values()))


@pytest.mark.parametrize(
    ("attack", "defence", "difficulty"),
    [
        (Pool(4), Pool(2), 0),
        (Pool(3), Pool(3), 5),
        (Pool(3, EXPERT), Pool(2, EXPERT), 0),
        (Pool(3, MASTER), Pool(2), 4),
        (Pool(2, MASTER), Pool(3, MASTER), 0),
        (Pool(3, EXPERT), Pool(2, MASTER), 3),
    ],
)
def test_the_counted_odds_are_those_of_resolving_every_possible_roll(attack, defence, difficulty):
    wins = 0
    for faces, ways in every_roll(attack.dice):
        ours = rolled(faces, attack.special).faces
        for guard, times in every_roll(defence.dice):
            theirs = rolled(guard, defence.special, ours).faces
            wins += ways * times * bool(surviving(ours, theirs, difficulty))
    assert chance(attack, defence, difficulty) == wins / 10 ** (attack.dice + defence.dice)


class Survives(icepool.MultisetEvaluator):
    def initial_state(self, order, *_):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0

    def next_state(self, spare, order, outcome, attack, defence):
        return spare if spare < 0 else spare + (defence > 1) * defence - max(attack - 1, 0)

    def final_outcome(self, spare, *_):
        return spare < 0


def test_the_counted_odds_of_ten_dice_against_ten_are_icepools():
    expected = Survives()(icepool.d10.pool(10), icepool.d10.pool(10)).probability(True)
    assert chance(Pool(10), Pool(10)) == float(expected)
