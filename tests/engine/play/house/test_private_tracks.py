"""A track that only one org has and sees is unknown to the others, whatever the GM does to it."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.forms.answers import read
from engine.play import scenario, scenario_writing
from tests.engine.play.house.reach import AMBER, SAILS, in_play, reach

HEAT = {"name": "Heat", "max": 9, "start": 5, "each_turn": 1, "seen_by": "public"}
PLOT = {"name": "Plot", "max": 9, "start": 4, "owner": "Black Sails"}
COUP = {"name": "Coup", "cost": {"Plot": 2}, "outcomes": [{"own": {"Wealth": 9}}]}


def made_private():
    return in_play(HEAT).change("Heat", name="Plot", owner=SAILS, seen_by="org")


def handed_on():
    table = in_play(PLOT | {"owner": "Amber Court", "each_turn": 1})
    return table.change("Plot", owner=SAILS)


def no_longer_paid_with():
    return in_play(PLOT).gm("add_action", **COUP).gm("remove", which="Coup")


@pytest.mark.parametrize("hidden", [made_private, handed_on, no_longer_paid_with])
def test_one_who_has_lost_sight_of_a_track_never_reads_its_later_name(hidden):
    table = hidden()
    assert "is removed" in table.told(AMBER)
    table.change("Plot", name="Regicide").resolve()
    assert "Regicide" in table.values(SAILS, SAILS)
    assert "Regicide" not in table.history(AMBER) + table.history(PUBLIC)


def test_its_owner_is_told_of_a_change_and_keeps_its_value_and_its_aim():
    table = in_play(HEAT).gm("aims", org=SAILS, agenda=[{"raise": "Heat"}])
    answers = {"name": "Regicide", "owner": SAILS, "seen_by": "org"}
    warned = table.warnings("change_track", which="Heat", **answers)
    assert "Those who lose sight of it will be told that this is removed: Heat" in warned

    table.change("Heat", **answers)
    assert table.told(PUBLIC) == "📜 The track Heat is removed"
    assert "The track Regicide, once Heat, is changed" in table.told(SAILS)
    assert table.values(SAILS)["Regicide"] == 6
    assert [aim.raises for aim in table.campaign.aims_of(SAILS).agenda] == [table.key("Regicide")]
    assert table.undo().values(AMBER, PUBLIC)["Heat"] == 6


@pytest.mark.parametrize(
    "ruling",
    [
        {
            "action": "narrate",
            "reason": "Fog",
            "changes": ["Black Sails +1 Plot", "Black +1 Trade"],
        },
        {"action": "edit", "org": SAILS, "tracks": {"Plot": 5}},
    ],
    ids=["narrate", "edit"],
)
def test_a_public_ruling_tells_its_owner_alone(ruling):
    table = in_play(PLOT).gm(**ruling, audience="public")
    assert "Known only to Black Sails: +1 Plot, by the GM" in table.told(SAILS)
    assert "Plot" not in table.told(AMBER)


def test_the_gm_is_warned_before_a_cost_or_a_public_track_gives_it_away():
    table = in_play(PLOT)
    assert table.warnings("add_action", **COUP) == [
        "Every org will learn of this, as it is in a cost or a roll: Plot"
    ]
    for source in ("Plot", "Wealth"):
        assert table.warnings("add_track", **HEAT | {"each_turn": source}) == [
            f"Everyone can work this out, from what it adds to Heat: {source}"
        ]
    assert table.warnings("add_track", **HEAT | {"each_turn": "Cunning"}) == []


def test_the_track_of_an_org_that_has_left_can_be_changed_and_spoils_no_set_up():
    table = reach(PLOT).gm("add_action", **COUP).gm("aims", org=AMBER, agenda=[{"take": "Plot"}])
    table.gm("retire", org=SAILS).change("Plot", name="Old plot")
    assert "is renamed Old plot" in table.told(GM)

    written = scenario_writing.with_secrets(table.campaign).tables
    house = scenario.found(read(scenario.Scenario, written)).campaign.world.house
    assert [each.name for each in house.actions.values()] == ["Sabotage"]


def test_giving_it_to_the_world_is_not_blamed_on_a_cost_or_a_roll():
    warned = in_play(PLOT).warnings("change_track", which="Plot", owner="world")
    assert warned == ["Its value is lost for: Black Sails"]
