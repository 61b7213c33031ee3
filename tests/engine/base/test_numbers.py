import pytest

from engine.base.numbers import sign, whole


@pytest.mark.parametrize(
    ("typed", "number", "typed_sign"),
    [
        (" 12 ", 12, ""),
        ("\uff12", 2, ""),
        ("\u0663", 3, ""),
        ("1,000", 1000, ""),
        ("1\u202f000\u202f000", 1_000_000, ""),
        ("8.0", 8, ""),
        ("−3", -3, "-"),
        ("- 3", -3, "-"),
        ("\uff0b\uff11\uff0c\uff10\uff10\uff10", 1000, "+"),
    ],
)
def test_a_number_is_read_as_any_keyboard_types_it(typed, number, typed_sign):
    assert (whole(typed), sign(typed)) == (number, typed_sign)


@pytest.mark.parametrize(
    "typed", ["1,5", "1.000", "1.5", "0,500", "1000,000", "1 2", "1²", "8+2", "--2", "", "9" * 5000]
)
def test_what_could_mean_two_numbers_or_none_is_not_read(typed):
    assert whole(typed) is None
