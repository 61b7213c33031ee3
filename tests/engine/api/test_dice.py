from collections import Counter

from engine.api.dice import Dice

DICE = Dice("secret")


def test_a_roll_is_the_same_in_every_process_and_version():
    assert DICE.roll(6, 10, "month", 1) == (9, 9, 8, 5, 3, 3)


def test_one_roll_does_not_shift_another():
    first = DICE.roll(20, 6, "open")
    DICE.roll(20, 6, "hidden")
    assert DICE.roll(20, 6, "open") == first


def test_a_key_can_be_given_in_parts():
    assert DICE.at("month").at(1).roll(20, 100, "war") == DICE.roll(20, 100, "month", 1, "war")


def test_other_seeds_and_keys_roll_other_dice():
    streams = [DICE.at(1, 11), DICE.at(11, 1), DICE.at(111), Dice("other").at(1, 11)]
    assert len({dice.roll(20, 100) for dice in streams}) == len(streams)


def test_one_more_die_keeps_the_others_so_changing_a_pool_is_no_reroll():
    assert Counter(DICE.roll(8, 100)) < Counter(DICE.roll(9, 100))


def test_every_face_is_equally_likely_across_neighbouring_keys():
    faces = Counter(DICE.roll(1, 6, key)[0] for key in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5


def test_an_empty_pool_rolls_nothing():
    assert DICE.roll(0, 6) == DICE.roll(-2, 6) == ()


def test_the_seed_stays_out_of_logs():
    assert "secret" not in repr(DICE.at("month"))
