import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.widgets.paging import MESSAGE_TEXT
from bot.widgets.screen import Line
from engine.base.text import VOICE, clean, prose, voiced
from engine.forms.fields import MAX_TEXT


def sent(typed):
    return "\n".join(Line(line).markdown for line in voiced(prose(typed)))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**War** in *the* __north__ ~~peace~~", "> **War** in *the* __north__ ~~peace~~"),
        ("One\n\nTwo", "> One\n> \n> Two"),
        ("* a\n- **b**\n2) c", "> - a\n> - **b**\n> 2. c"),
        ("[The *map*](https://example.org/a_b)", "> [The *map*](<https://example.org/a_b>)"),
        ("(See https://example.org/a_(b).)", "> (See <https://example.org/a_(b)>.)"),
        ("<https://example.org>", "> <https://example.org>"),
    ],
)
def test_paragraphs_emphasis_lists_and_links_are_kept(typed, shown):
    assert sent(typed) == shown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("## Month 3", r"> \## Month 3"),
        ("-# private", r"> \-# private"),
        ("- # big", r"> - \# big"),
        (">>> all", r"> \>\>\> all"),
        ("**open\nshut**", "> \\*\\*open\n> shut\\*\\*"),
        ("```||", r"> \`\`\`\|\|"),
        ("<@1> <@&2> @everyone", "> \\<@1\\> \\<@&2\\> @\u200beveryone"),
        ("[a](file:b)", r"> \[a\](file:b)"),
    ],
)
def test_all_other_markup_is_escaped(typed, shown):
    assert sent(typed) == shown


def test_nobody_can_type_the_mark_that_keeps_markdown():
    assert Line(clean(f"{VOICE}> **a**")).markdown == r"\> \*\*a\*\*"


@settings(derandomize=True, deadline=None)
@given(st.text("\\*_~|`[]()<>#-@1. a\n\x02\x08"))
def test_whatever_is_typed_stays_in_the_quote_and_leaves_no_mark_open(typed):
    for line in sent(typed).split("\n"):
        live = re.sub(r"\\.", "x", line)
        assert re.fullmatch(r"> (?!#|-#)[^\\|`\[\]<>]*", live)
        assert [live.count(mark) % 2 for mark in "*_~"] == [0, 0, 0]


@pytest.mark.parametrize("typed", ["|" * MAX_TEXT, "א|" * 500, f"[a](https://{'北' * 980})"])
def test_the_longest_news_fits_in_a_message(typed):
    assert len(sent(typed)) < MESSAGE_TEXT * 0.75
