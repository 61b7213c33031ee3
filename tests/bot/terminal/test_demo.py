import subprocess
import sys

import pytest

from engine.base.text import BOLD
from engine.play import scenario
from engine.rulesets import RULESETS


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_demo_introduces_the_sample_and_plays_it(orgturn, ruleset):
    result = orgturn("demo", ruleset.name)
    campaign = scenario.found(scenario.sample(ruleset)).campaign
    _, _, played = result.stdout.partition(f"\n{campaign.phase.turn} ─")
    assert result.exit_code == 0
    assert all(org.name in played for org in campaign.world.orgs.values())
    assert BOLD not in result.stdout


def test_the_demo_repeats_until_it_is_given_another_seed(orgturn):
    first = orgturn("demo").stdout
    assert first == orgturn("demo", next(iter(RULESETS))).stdout
    assert first != orgturn("demo", "--seed", 12345).stdout


def test_the_demo_plays_as_many_turns_as_it_is_asked_to(orgturn):
    story = orgturn("demo", "etherole", "--turns", 5).stdout
    assert "Month 5 ─" in story
    assert "Month 6 ─" not in story


def test_an_unknown_ruleset_is_refused_with_the_known_ones(orgturn):
    result = orgturn("demo", "chess")
    assert result.exit_code == 2
    assert all(name in result.stderr for name in RULESETS)


def test_the_demo_can_be_sent_where_emoji_cannot(orgturn):
    assert "How they stand" in orgturn("demo", charset="cp1252").stdout


def test_the_commands_cost_the_running_bot_no_imports():
    program = "import sys, bot.terminal.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "bot.terminal.commands" in loaded
    assert not {"rich.console", "icepool", "engine.play.scenario"} & set(loaded)
