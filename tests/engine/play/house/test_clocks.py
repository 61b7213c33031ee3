import pytest

from engine.api.facts import GM, PUBLIC
from engine.play import books
from engine.rulesets import RULESETS
from tests.engine.play.house.reach import AMBER, SAILS, in_play, reach, sampled

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
FAME = {"name": "Fame", "max": 3, "start": 1, "each_turn": 1}
ECHO = {"name": "Echo", "max": 9, "each_turn": "Fame"}
THAW = {"name": "Thaw", "min": -1, "max": 5, "each_turn": -1, "owner": "world"}


def first_org(ruleset):
    return sampled(ruleset)[AMBER].name


@every_ruleset
def test_tracks_move_once_a_turn_by_the_old_values_and_stay_in_range(ruleset):
    table, seen = sampled(ruleset, FAME, ECHO, THAW), []
    for _ in range(3):
        own = table.resolve().values(AMBER)
        seen.append((own["Fame"], own["Echo"], table.values("")["Thaw"]))
    assert seen == [(2, 1, -1), (3, 3, -1), (3, 6, -1)]
    assert books.net(AMBER, table.seen(AMBER))[table.key("Echo")] == 6


@every_ruleset
def test_one_orgs_track_is_unknown_to_rivals_and_reads_0_for_them(ruleset):
    table = sampled(ruleset, FAME | {"owner": first_org(ruleset)}, ECHO).resolve()
    assert (table.values(AMBER)["Echo"], table.values(SAILS)["Echo"]) == (1, 0)
    assert "Fame" not in table.values(SAILS)
    assert "Fame" not in table.history(SAILS) + table.campaign.known(SAILS).house.model_dump_json()


@every_ruleset
def test_a_full_track_asks_the_gm_once_and_tells_only_those_who_see_it(ruleset):
    goal = FAME | {"owner": first_org(ruleset), "max": 2, "when_full": "A statue."}
    table = sampled(ruleset, goal).resolve().resolve()
    assert len(table.prompts(GM, "Fame is full. What happens?")) == 1
    assert table.history(AMBER).count("Fame is full") == 1
    assert "statue" not in table.history(AMBER)
    assert "Fame" not in table.history(PUBLIC)
    table.press(GM, "Tell what happens", "Fame is full", reason="It stands.", changes=["-2 Fame"])
    assert table.values(AMBER)["Fame"] == 0


@every_ruleset
def test_a_new_org_gets_the_tracks_and_a_retired_one_takes_its_own_away(ruleset):
    table = sampled(ruleset, FAME, ECHO | {"owner": first_org(ruleset)})
    preset = {"preset": ruleset.presets[0].label} if ruleset.presets else {}
    new = list(table.gm("found", name="Newcomers", **preset).campaign.world.orgs)[-1]
    assert table.values(new)["Fame"] == 1
    assert "Echo" not in table.values(new)
    table.gm("retire", org=AMBER).resolve()
    assert AMBER not in table.campaign.world.tracks
    assert table.change("Echo", owner="Newcomers").values(new)["Echo"] == 0


def test_a_merged_company_keeps_the_tracks_of_the_one_that_proposed_it():
    table = sampled(RULESETS["reign"], FAME).gm("edit", org=AMBER, tracks={"Fame": 2})
    table.act(AMBER, "merge", partner=SAILS)
    table.press(SAILS, table.prompts(SAILS)[0].answers[0].label).resolve()
    assert table.values(AMBER) == {"Fame": 3}
    assert SAILS not in table.campaign.world.tracks


def test_a_track_can_gain_one_of_the_rulesets_ratings():
    table = sampled(RULESETS["etherole"], {"name": "Rent", "max": 99, "each_turn": "territory"})
    assert table.resolve().values(AMBER)["Rent"] == table[AMBER].territory > 0


@pytest.mark.parametrize(
    ("action", "answers"),
    [
        ("narrate", {"reason": "Omens", "audience": "public", "changes": ["+5 comet"]}),
        ("change_track", {"which": "The comet", "min": -1, "max": 1}),
    ],
)
def test_an_act_that_fills_a_track_asks_the_gm_too(action, answers):
    table = in_play().gm(action, **answers)
    assert "The comet is full. What happens?\n“It falls.”" in table.told(GM)
    assert "falls" not in table.told(AMBER)


def test_an_org_called_the_world_can_own_a_track():
    named = ({"name": "The World"}, {"name": "Moon"})
    table = reach({"name": "Orbit", "max": 3, "owner": "The world"}, org=named)
    assert ("Orbit" in table.values(AMBER), "Orbit" in table.values("")) == (True, False)
