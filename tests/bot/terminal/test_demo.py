import json
import subprocess
import sys
from collections import Counter

import pytest

from bot.terminal import chronicle
from engine.base.text import BOLD
from engine.play import scenario
from engine.rulesets import RULESETS
from tests.bot.terminal.test_play import PLOT


@pytest.fixture
def plot(tmp_path):
    (path := tmp_path / "plot.toml").write_text(PLOT, encoding="utf-8")
    return path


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


def test_a_file_plays_its_written_turns_and_then_more_on_autopilot(orgturn, plot):
    written = json.loads(orgturn("play", plot, "--json").stdout)
    longer = json.loads(orgturn("demo", plot, "--turns", 2, "--json").stdout)["log"]

    assert json.loads(orgturn("demo", plot, "--turns", 0, "--json").stdout) == written
    assert longer[: len(written["log"])] == written["log"]
    assert {entry["turn"] for entry in longer} == {"Month 1", "Month 2", "Month 3"}
    assert "no_order" not in {each["event"] for each in longer if each["turn"] != "Month 1"}
    assert "From Month 2 on, every org is on autopilot" in orgturn("demo", plot).stdout


def test_the_demo_tells_the_news_and_play_every_roll(orgturn, plot):
    news, rolls = orgturn("demo", plot, "--turns", 0).stdout, orgturn("play", plot).stdout
    assert "🔒 In secret" in news and "Tunnel" in news
    assert "Turn order" in rolls and "Turn order" not in news


@pytest.mark.parametrize("seat", ["public", "Monks"])
def test_a_bystander_sees_neither_secrets_nor_rivals_sheets(orgturn, plot, seat):
    def seen():
        return orgturn("demo", plot, "--turns", 0, "--as", seat).stdout

    before = seen()
    idle = PLOT.replace('"build", project = "Tunnel", points = 3, covert = true', '"pass"')
    changed = idle.replace("territory = 3", 'territory = 2\ntemperament = "aggressive"')
    plot.write_text(changed, encoding="utf-8")
    assert seen() == before
    assert ("Your books" in before) == (seat == "Monks")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_an_orgs_changes_in_the_json_add_up_to_the_movement_of_its_sheet(orgturn, ruleset):
    def books(world):
        return {world.house.name(key): value for key, value in world.balances("org_1").items()}

    start = scenario.found(scenario.sample(ruleset)).campaign.world
    end, name = chronicle.of_demo(ruleset.name, 4, None).end.world, start.name_of("org_1")
    printed = orgturn("demo", ruleset.name, "--turns", 4, "--json", "--as", name).stdout
    total = Counter(books(start))
    for change in (each for entry in json.loads(printed)["log"] for each in entry["changes"]):
        if change["org"] == name:
            total[change["rating"]] += change["by"]
    assert dict(total) == books(end)


def test_a_broken_file_is_refused_for_its_own_fault(orgturn, plot):
    plot.write_text(PLOT.replace("territory = 5", "territory = 13"), encoding="utf-8")
    result = orgturn("demo", plot)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "territory must be at most 12" in result.stderr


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
