import pytest
from markdown_it import MarkdownIt

from bot.export import parts as splitting
from bot.export.chronicle import chronicle
from bot.model.game import Chapter
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, public
from engine.play import autopilot, turns
from engine.play.events import Recorded
from engine.rulesets import RULESETS
from tests.engine.rulesets.etherole.table import MILL, PACT, attack, org, start
from tests.engine.suite.player import sample

CAMPAIGN = sample(RULESETS["etherole"])


@pytest.mark.parametrize(
    "typed",
    ["===", "---", "# a #", "1) a", "1. a", "100. a", "<b>&amp;", "![a](b)", "*a* `b`", "> a\\"],
)
def test_peoples_text_stays_text_in_the_chronicle(typed):
    fact = public(Recorded(lines=(typed, typed)), section=typed)
    (file,) = chronicle(CAMPAIGN, [Chapter(1, "May", [fact])], PUBLIC)
    *_, heading, _, _, paragraph, _ = MarkdownIt().parse(file.decode())
    assert [each.content for each in heading.children] == [typed]
    assert [each.content for each in paragraph.children] == [typed, "", typed]


def test_a_long_chronicle_is_split_between_turns_and_only_a_long_turn_within_itself(monkeypatch):
    def turn(number, lines):
        fact = public(Recorded(lines=tuple(f"北 {number}/{n}" for n in range(lines))))
        return Chapter(number, f"Month {number}", [fact])

    chapters = [turn(1, 12), turn(2, 12), turn(3, 60)]
    (whole,) = chronicle(CAMPAIGN, chapters, PUBLIC)
    head = whole[: whole.index(b"\n## ")]
    monkeypatch.setattr(splitting, "MAX_PART", len(head) + 200)
    parts = chronicle(CAMPAIGN, chapters, PUBLIC)
    assert max(map(len, parts)) <= splitting.MAX_PART
    assert parts[1].startswith(head + b"\n## Month 2")
    assert all(part.decode().startswith(head.decode()) for part in parts)
    assert head + b"".join(part[len(head) :] for part in parts) == whole


def test_the_story_comes_first_and_the_rolls_are_an_appendix():
    dice = Dice("chronicle")
    change = turns.resolve(autopilot.set_piloted(CAMPAIGN, CAMPAIGN.world.orgs, dice), dice)
    (file,) = chronicle(change.campaign, [Chapter(1, "May", change.facts)], GM)
    story, appendix = file.decode().split("## Appendix")
    assert "extracts" in story and "🎲" not in story and "upkeep" not in story
    assert "🎲" in appendix and "upkeep" in appendix


def test_only_the_secret_part_of_the_story_has_a_lock():
    table = start(org(), org(), org()).file(PACT, {"action": "extract"}, attack())
    table = table.file(MILL, {"action": "recruit", "covert": True}).month()
    (file,) = chronicle(table.campaign, [Chapter(1, "May", table.facts)], GM)
    story = file.decode().split("## Appendix")[0].splitlines()
    assert [line for line in story if line.startswith("### ")] == ["### Also", "### 🔒 In secret"]
