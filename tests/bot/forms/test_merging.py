import pytest

from bot.forms.merging import merged, tagged, untagged


def row(name, built=0):
    return {"name": name, "built": built}


def saved(was, edit, now):
    mine = tagged(was)
    edit(mine)
    return untagged(merged(tagged(was), mine, tagged(now)))


def test_amounts_merge_name_by_name_and_the_draft_wins_a_clash():
    was = {"kept": 1, "moved": 1, "both": 1, "removed": 1, "lapsed": 1}
    mine = {"kept": 1, "moved": 1, "both": 2, "lapsed": 1, "added": 1}
    now = {"kept": 1, "moved": 5, "both": 3, "removed": 1, "arisen": 1}
    assert merged(was, mine, now) == {"kept": 1, "moved": 5, "both": 2, "arisen": 1, "added": 1}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda rows: rows[0].update(name="z"), [row("z", 3), row("b"), row("new")]),
        (lambda rows: rows.reverse(), [row("b"), row("a", 3), row("new")]),
        (lambda rows: rows.pop(), [row("a", 3), row("new")]),
        (lambda rows: rows.__setitem__(0, tagged([row("z")])[0]), [row("z"), row("b"), row("new")]),
    ],
    ids=["renamed", "moved", "removed", "replaced"],
)
def test_rows_keep_what_happened_to_them_meanwhile(edit, expected):
    assert saved([row("a"), row("b")], edit, [row("a", 3), row("b"), row("new")]) == expected


def test_a_draft_that_moves_no_row_keeps_the_order_that_they_have_now():
    rows = saved([row("a"), row("b")], lambda rows: rows[0].update(built=1), [row("b"), row("a")])
    assert rows == [row("b"), row("a", 1)]
