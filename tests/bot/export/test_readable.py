import pytest
from markdown_it import MarkdownIt

from bot.export import readable
from bot.model.game import Chapter
from engine.api.facts import PUBLIC, Fact
from engine.rulesets import RULESETS
from tests.engine.suite.player import sample

CAMPAIGN = sample(RULESETS["etherole"])


@pytest.mark.parametrize(
    "typed",
    ["===", "---", "# a #", "1) a", "1. a", "100. a", "<b>&amp;", "![a](b)", "*a* `b`", "> a\\"],
)
def test_peoples_text_stays_text_in_the_chronicle(typed):
    fact = Fact(audience=(PUBLIC,), lines=(typed, typed), section=typed)
    (file,) = readable.chronicle(CAMPAIGN, [Chapter(1, "May", [fact])], "everyone")
    *_, heading, _, _, paragraph, _ = MarkdownIt().parse(file.decode())
    assert [each.content for each in heading.children] == [typed]
    assert [each.content for each in paragraph.children] == [typed, "", typed]


def test_a_long_chronicle_is_split_between_turns_and_only_a_long_turn_within_itself(monkeypatch):
    def turn(number, lines):
        fact = Fact(audience=(PUBLIC,), lines=tuple(f"北 {number}/{n}" for n in range(lines)))
        return Chapter(number, f"Month {number}", [fact])

    chapters = [turn(1, 12), turn(2, 12), turn(3, 60)]
    (whole,) = readable.chronicle(CAMPAIGN, chapters, "everyone")
    head = whole[: whole.index(b"\n## ")]
    monkeypatch.setattr(readable, "MAX_PART", len(head) + 200)
    parts = readable.chronicle(CAMPAIGN, chapters, "everyone")
    assert max(map(len, parts)) <= readable.MAX_PART
    assert parts[1].startswith(head + b"\n## Month 2")
    assert all(part.decode().startswith(head.decode()) for part in parts)
    assert head + b"".join(part[len(head) :] for part in parts) == whole
