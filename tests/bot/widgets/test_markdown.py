import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.widgets.markdown import _escaped, channel, markdown, mention
from engine.base.text import BOLD, bold, clean


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("*a* _b_ ~~c~~", r"\*a\* \_b\_ \~\~c\~\~"),
        ("||a|| `b`", r"\|\|a\|\| \`b\`"),
        ("[a](b)", r"\[a\](b)"),
        ("<@1> <t:1:R>", r"\<@1\> \<t:1:R\>"),
        ("a\\", "a\\\\"),
        ("# a", r"\# a"),
        ("-# a", r"\-# a"),
        ("> a", r"\> a"),
        ("12. a", r"12\. a"),
        ("a\n# b", "a # b"),
        ("O’Hara's 2.5% - 北 🏯", "O’Hara's 2.5% - 北 🏯"),
    ],
)
def test_markup_is_escaped(text, sent):
    assert markdown(text) == sent


@pytest.mark.parametrize("live", ["@everyone", "@HERE"])
def test_pings_are_broken_invisibly(live):
    assert live not in markdown(f"see {live}x")
    assert markdown(f"see {live}x").replace("\u200b", "") == f"see {live}x"


@pytest.mark.parametrize("live", ["https://", "discord.gg/", "discord.com/invite/", "www."])
def test_an_address_is_no_link_and_reads_exactly_as_typed(live):
    typed = f"see {live}x/Iron_Pact"
    assert live not in markdown(typed)
    assert re.sub(r"\\(.)", r"\1", markdown(typed)) == typed


def test_the_bots_own_emphasis_and_mentions_work():
    assert markdown(f"{bold('a*')} {mention(1)} {channel(2)}") == r"**a\*** <@1> <#2>"


def test_a_right_to_left_name_leaves_the_numbers_beside_it_in_order():
    assert markdown("1 שם גדל 2") == "1 \u2068" + "שם גדל" + "\u2069 2"


@settings(derandomize=True, deadline=None)
@given(st.text("\\*_~|`[]<>#-@1. a\n\x02\x03"))
def test_whatever_is_typed_reads_as_typed_and_leaves_no_markup(typed):
    sent = markdown(clean(typed))
    assert re.sub(r"\\(.)", r"\1", sent) == clean(typed)
    assert not re.search(r"[\\*_~|`\[\]<>\n]|^[-#]", re.sub(r"\\.", "x", sent))


def test_the_shortcut_for_plain_lines_skips_no_escaping():
    marks = [chr(code) for code in range(32, 127)] + ["א", "ب", "\ufb1d", "\ufefc", "٣", "🎲"]
    words = ["everyone", "here", "//", "gg/", "com/invite", "WwW", "12", BOLD, mention(1), ""]
    for pieces in product([*words, *marks], [*words, *marks], ["", "."]):
        text = "".join(pieces)
        assert markdown(text) == _escaped(text).replace(BOLD, "**")
