import pytest

from engine.base.names import digest, fold, matches

NAMES = {1: "Red Hand", 2: "Red Hand Reborn", 3: "King's Men"}


@pytest.mark.parametrize("typed", ["king’s men", " KINGS  MEN", "King`sMen", "King's\u00a0Men"])
def test_names_match_whatever_their_case_spacing_or_apostrophe(typed):
    assert fold(typed) == fold("King's Men")


def test_an_exact_match_wins_over_a_longer_name():
    assert matches("red hand", NAMES) == [1]


def test_part_of_a_name_finds_every_name_that_holds_it():
    assert matches("red", NAMES) == [1, 2]
    assert matches("blue", NAMES) == []


def test_a_digest_tells_apart_where_its_parts_divide():
    assert digest("ab", "c") == digest("ab", "c") != digest("a", "bc")


def test_digests_never_change_because_old_buttons_hold_them():
    assert (digest(1), digest("é", length=10)) == ("fdfqhm", "zr77jroikf")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Église Noire", "eglise"),
        ("Eglise Noire", "église"),
        ("İmparatorluk", "imparatorluk"),
        ("Łódź", "lodz"),
        ("Ærø", "aero"),
        ("Αθήνα", "αθηνα"),
        ("Ёлки", "елки"),
        ("Москва", "moskva"),
    ],
)
def test_a_name_is_found_without_its_accents_in_any_script(name, typed):
    assert matches(typed, NAMES | {4: name}) == [4]


def test_names_that_differ_only_in_accents_can_each_be_chosen():
    names = {1: "Cote", 2: "Côte", 3: "Coté"}
    assert [matches(name, names) for name in names.values()] == [[1], [2], [3]]
    assert matches("cot", names) == [1, 2, 3]


def test_a_character_does_not_find_another_that_sounds_the_same():
    assert matches("北", {1: "背", 2: "北方"}) == [2]


def test_a_lone_accent_finds_nothing_and_nothing_finds_all():
    assert (matches("\u0301", NAMES), matches("", NAMES)) == ([], [1, 2, 3])
