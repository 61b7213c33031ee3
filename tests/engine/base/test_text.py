import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.base.text import (
    BOLD,
    MAX_LINES,
    bar,
    bold,
    clean,
    counted,
    listed,
    percent,
    plain,
    prose,
    quotation,
    quoted,
    shorten,
    signed,
)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Red \t Hand\n", "Red Hand"),
        ("wins\n🎲 6 6 6", "wins 🎲 6 6 6"),
        (f"{BOLD}loud{BOLD}", "loud"),
        ("\x1b[31mred", "[31mred"),
        ("a \u200b b\u202e", "a b"),
        ("Cafe\u0301", "Café"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_typed_text_becomes_one_visible_line(typed, kept):
    assert clean(typed) == kept


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_clean_text_can_be_stored_and_read_again_unchanged(typed):
    kept = clean(typed)
    assert clean(kept.encode().decode()) == kept
    assert len(kept.splitlines()) <= 1


def test_bold_does_not_nest_and_can_be_removed():
    assert bold(f"{bold('Red')} Hand") == f"{BOLD}Red Hand{BOLD}"
    assert plain(bold(7)) == "7"


def test_shortening_counts_its_own_ellipsis():
    assert shorten("Red Hand", 8) == "Red Hand"
    assert shorten("Red Hand", 7) == "Red Ha…"
    assert shorten("Red Hand", 5) == "Red…"


def test_numbers_and_lists_read_as_english():
    assert [signed(2), signed(-2)] == ["+2", "−2"]
    assert [counted(1, "die", "dice"), counted(0, "die", "dice")] == ["1 die", "0 dice"]
    assert counted(2, "point") == "2 points"
    assert [listed(""), listed("a"), listed("abc", "or")] == ["", "a", "a, b or c"]


def test_only_certainty_is_shown_as_certain():
    chances = [0, 0.001, 0.624, 0.999, 1]
    assert [percent(each) for each in chances] == ["0%", "under 1%", "62%", "over 99%", "100%"]


def test_a_bar_is_empty_only_at_none_and_full_only_at_all():
    assert [bar(done, 100).count("▰") for done in (0, 1, 50, 99, 100, 120)] == [0, 1, 4, 7, 8, 8]
    assert bar(3, 8) == "▰▰▰▱▱▱▱▱ 3/8"


def test_prose_keeps_its_lines_and_one_gap_between_paragraphs():
    assert prose(f"\n One \r\ntwo\n \n\u200b\n\n{BOLD}Three\n") == "One\ntwo\n\nThree"


def test_hundreds_of_lines_run_on_and_lose_no_word():
    kept = prose("a\n\n" * 300)
    assert (len(kept.splitlines()), kept.count("a")) == (MAX_LINES, 300)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("a \r\u2028\u200b\u0301\x02", max_size=4), min_size=15).map("\n".join))
def test_prose_can_be_stored_and_read_again_unchanged(typed):
    assert prose(prose(typed)) == prose(typed)
    assert prose(clean(typed)) == clean(typed)


def test_every_line_of_a_quotation_is_in_quotes():
    assert quotation("We won.\n\n🎲 6 6 6") == ["“We won.”", "“🎲 6 6 6”"]
    assert quotation("") == []
    assert quoted("We won.\n\n🎲 6 6 6") == "“We won. 🎲 6 6 6”"


@pytest.mark.parametrize("tidy", [clean, prose])
def test_marks_too_many_for_any_field_are_not_put_in_order(tidy):
    marks = "a" + "\u0301\u0316" * 50_000
    assert tidy(marks) == marks
