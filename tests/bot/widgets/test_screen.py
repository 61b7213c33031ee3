from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.address import Address
from bot.widgets.controls import Button, buttons
from bot.widgets.paging import fits, pack
from bot.widgets.screen import Card, Colour, Line, Screen, screen
from tests.bot.screens.limits import check_screen

BUTTONS = buttons(*(Button("Press", Address()) for _ in range(3)))


def lines(queued, count):
    return [Line(queued * 900)] * count


def test_a_page_ends_between_groups():
    groups = [lines("a", 2), lines("b", 2), lines("c", 3), lines("d", 2)]
    assert pack(groups) == [groups[0] + groups[1], groups[2], groups[3]]


def test_only_a_group_too_long_for_any_page_is_split():
    assert pack([lines("a", 6)]) == [lines("a", 4), lines("a", 2)]


def test_room_is_left_for_what_stands_beside_a_page():
    assert pack([lines("a", 2), lines("b", 2)], lines("c", 1)) == [lines("a", 2), lines("b", 2)]


def test_text_is_measured_as_discord_gets_it():
    assert fits([Line("a" * 1000)] * 2)
    assert not fits([Line("*" * 1000)] * 3)
    assert not fits([Line("🎲" * 1000)] * 3)


def test_nothing_makes_one_empty_page():
    assert pack([]) == [[]]


def test_two_buttons_for_one_request_differ_in_their_ids():
    check_screen(screen(Colour.PANEL, *BUTTONS))


line = st.builds(
    lambda queued, length, gap: Line(queued * length, gap=gap),
    st.sampled_from("a*🎲"),
    st.integers(1, 3000),
    st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.lists(line | st.sampled_from(BUTTONS), min_size=1, max_size=12), max_size=8))
def test_pages_keep_every_block_in_order_and_each_fits_discord(groups):
    head = [Line("A title"), *BUTTONS]
    pages = pack(groups, head)
    assert [each for page in pages for each in page] == [each for g in groups for each in g]
    for page in pages:
        check_screen(Screen([Card(Colour.PANEL, [*head, *page])]))
