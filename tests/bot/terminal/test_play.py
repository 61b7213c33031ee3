import json
import tracemalloc
from pathlib import Path

import pytest

from engine.api.world import Profile, Sighting
from engine.play.campaign import Campaign
from engine.play.scenario import MAX_BYTES

# Without dice, the Watch's 9 always sees through the Thieves' 4, and the Monks' 2 never does.
PLOT = """
ruleset = "etherole"
name = "The plot"
rules = { success_on = 1 }

[[org]]
name = "Night Thieves"
material = 9
human = 4
territory = 3
departments = [{ name = "Cellar", head = "Fence", mental = 2, social = 1, leadership = 2 }]

[[org]]
name = "Night Watch"
material = 9
human = 4
territory = 4
departments = [{ name = "Tower", head = "Captain", mental = 5, social = 1, leadership = 4 }]

[[org]]
name = "Monks"
material = 9
human = 4
territory = 5
departments = [{ name = "Cloister", head = "Abbot", mental = 1, social = 1, leadership = 1 }]

[[turn]]
orders = [
  { org = "Night Thieves", action = "build", project = "Tunnel", points = 3, covert = true },
  { org = "Night Thieves", action = "pass" },
]
"""
DICED = PLOT.replace("success_on = 1", "success_on = 4")
FORMATS = pytest.mark.parametrize("flags", [(), ("--json",)], ids=["text", "json"])


@pytest.fixture
def play(orgturn, tmp_path):
    def run(text, *options):
        path = tmp_path / "scenario.toml"
        path.write_text(text, encoding="utf-8")
        return orgturn("play", path, *options)

    return run


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


@FORMATS
@pytest.mark.parametrize(
    ("seat", "knows"),
    [
        ("GM", {"Tunnel", "Fence", "Captain", "Abbot"}),
        ("thieves", {"Tunnel", "Fence"}),
        ("night watch", {"Tunnel", "Captain"}),
        ("Monks", {"Abbot"}),
        ("public", set()),
    ],
)
def test_a_seat_is_shown_its_own_secrets_and_those_it_found(play, flags, seat, knows):
    result = play(PLOT, "--as", seat, *flags)
    assert result.exit_code == 0
    assert {
        each for each in ("Tunnel", "Fence", "Captain", "Abbot") if each in result.stdout
    } == knows


@FORMATS
@pytest.mark.parametrize("seat", ["public", "Monks"])
def test_a_bystanders_output_is_the_same_as_for_a_pass(play, flags, seat):
    idle = PLOT.replace('"build", project = "Tunnel", points = 3, covert = true', '"pass"')
    assert play(PLOT, *flags).stdout != play(idle, *flags).stdout
    assert play(PLOT, "--as", seat, *flags).stdout == play(idle, "--as", seat, *flags).stdout


def test_only_the_gm_learns_who_else_was_told(play):
    for_gm, for_org = (json.loads(play(PLOT, "--json", "--as", s).stdout) for s in ("gm", "Monks"))
    assert all(entry["audience"] for entry in for_gm["log"])
    assert for_org["log"]
    assert not any("audience" in entry for entry in for_org["log"])


def test_an_entry_says_what_happened_as_data(play):
    war = '"warfare", target = "Monks", asset = "territory"'
    log = json.loads(play(PLOT.replace('"pass"', war), "--json", "--as", "Monks").stdout)["log"]
    (attack,) = (entry for entry in log if entry["event"] == "attack")

    assert (attack["actor"], attack["action"]) == ("Night Thieves", "warfare")
    assert attack["about"] == ["Monks"]
    assert {"org": "Monks", "rating": "territory", "by": -2} in attack["changes"]
    assert [log[0][key] for key in ("action", "about", "changes")] == [None, [], []]


@FORMATS
def test_a_rivals_ratings_are_shown_as_they_were_last_seen(play, flags, monkeypatch):
    spied = Profile("org_1", "Night Thieves", "", seen=Sighting(1, {"Material": 7}))
    monkeypatch.setattr(Campaign, "profile", lambda *_: spied)
    assert "Last seen in Month 1: Material 7" in play(PLOT, "--as", "Monks", *flags).stdout


def test_a_file_without_turns_shows_its_sheets(play):
    printed = json.loads(play(PLOT.partition("[[turn]]")[0], "--json").stdout)
    assert (printed["log"], printed["orgs"]["Monks"]["material"]) == ([], 9)


def test_the_seed_option_overrides_the_files(play):
    seeded = "seed = 5" + DICED
    assert play(seeded).stdout == play(DICED, "--seed", 5).stdout != play(DICED).stdout
    assert play(seeded, "--seed", 0).stdout == play(DICED).stdout


@pytest.mark.parametrize("name", ["[bold]Monks[/] :smile:", "[/oops] \\\\[x]"])
def test_a_name_is_never_read_as_markup(play, name):
    assert name.replace("\\\\", "\\") in play(PLOT.replace("Monks", name)).stdout


def test_a_file_cannot_send_control_codes_to_the_terminal(play):
    assert "Monks[2J" in play(PLOT.replace("Monks", "Monks\\u001b[2J")).stdout
    assert "x[2J is not a known key" in refusal(play('"x\\u001b[2J" = 1' + PLOT))


def test_an_org_called_gm_does_not_take_the_gms_seat(play):
    assert "Tunnel" in play(PLOT.replace("Monks", "GM")).stdout


def test_an_unknown_or_ambiguous_seat_is_refused_with_the_choices(play):
    assert "gm, public, Night Thieves, Night Watch or Monks" in refusal(play(PLOT, "--as", "Elves"))
    assert "could mean Night Thieves or Night Watch" in refusal(play(PLOT, "--as", "night"))


@FORMATS
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("territory = 5", "territory = 13", "Org “Monks”: territory must be at most 12."),
        ("territory = 5", "teritory = 5", "Org “Monks”: teritory is not a known key. Try territ"),
        ("mental = 1", 'mental = "low"', "Org “Monks”: departments › 1 › mental must be a whole"),
        ('name = "Monks"', "name = Monks", "line 21"),
        ("points = 3", "points = 0", "Month 1, order 1 (Night Thieves): points must be at least"),
    ],
)
def test_a_broken_file_names_the_org_and_key_or_the_line(play, flags, old, new, message):
    assert message in refusal(play(PLOT.replace(old, new), *flags))


@pytest.mark.parametrize("name", ["missing.toml", ""], ids=["missing", "folder"])
def test_what_is_not_a_file_is_refused_by_name(orgturn, tmp_path, name):
    assert f"Cannot read “{tmp_path / name}”" in refusal(orgturn("play", tmp_path / name))


def test_a_huge_file_is_refused_without_being_read(orgturn, tmp_path):
    path = tmp_path / "huge.toml"
    with path.open("wb") as file:
        file.truncate(64 * MAX_BYTES)
    tracemalloc.start()
    try:
        assert "at most 1 MiB" in refusal(orgturn("play", path))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 16 * MAX_BYTES


def test_the_example_in_the_manual_plays(play):
    manual = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    example = manual.partition("```toml")[2].partition("```")[0]
    assert "A ransom" in play(example).stdout


def test_a_seat_is_named_without_its_accents(play):
    assert "As Mönks knows it" in play(PLOT.replace("Monks", "Mönks"), "--as", "monks").stdout


def test_each_paragraph_of_a_reason_is_its_own_quoted_line(play):
    told = 'acts = [{ action = "narrate", org = "Monks", reason = "Bells.\\n\\n🔒 To Monks" }]'
    assert "  │ “Bells.”\n  │ “🔒 To Monks”\n" in play(PLOT + told).stdout
    log = json.loads(play(PLOT + told, "--json").stdout)["log"]
    assert log[0]["lines"][1:] == ["“Bells.”", "“🔒 To Monks”"]
