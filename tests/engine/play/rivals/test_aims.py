import re

import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.play import aims, undo
from engine.rulesets.etherole.org import Project
from tests.engine.play.rivals.port import HAND, MILL, RIVAL, Port
from tests.engine.play.test_undo import Deed
from tests.engine.table import Seated, found

WRITTEN = {
    "notes": "The captain is a spy.",
    "stances": {"Red Hand": "enemy"},
    "agenda": [
        {"build": "Keep", "points": 4},
        {"raise": "human", "to": 6},
        {"take": "territory", "from": "Red Hand"},
    ],
}


def test_aims_are_recorded_as_a_scenario_writes_them():
    assert aims.record(Port(**WRITTEN).campaign, RIVAL) == WRITTEN


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"stances": {"Rival": "enemy"}}, "A rival in stances cannot be “Rival”. Choose Red Hand"),
        ({"stances": {"Red Hand": "foe"}}, "cannot be “foe”. Choose friend, neutral or enemy"),
        ({"stances": {"Red Hand": "enemy", "red hand": "friend"}}, "has Red Hand twice"),
        ({"stances": ["Red Hand"]}, "stances must be a table"),
        ({"agenda": [{}]}, "agenda › 1 needs one of build, raise or take"),
        ({"agenda": [{"build": "Keep", "raise": "human"}]}, "has both build and raise"),
        ({"agenda": [{"raise": "luck"}]}, "agenda › 1 › raise cannot be “luck”. Choose Material"),
        ({"agenda": [{"take": "human", "from": "Nobody"}]}, "from cannot be “Nobody”"),
        ({"agenda": [{"take": "human", "rival": "org_9"}]}, "Use raise and from"),
        ({"agenda": [{"take": "human", "to": 3}]}, "has “to”, which goes only with raise"),
        ({"agenda": [{"raise": "human", "to": 13}]}, "agenda › 1 › to must be at most 12"),
        ({"agenda": [{"build": "Keep", "points": 13}]}, "points must be at most 12"),
        ({"agenda": [{"rais": "human"}]}, "rais is not a known key. Try raise"),
        ({"agenda": "grow"}, "agenda must be a list"),
        ({"agendas": []}, "agendas is not a known key. Try agenda"),
        ({"notes": 3}, "notes must be text"),
    ],
)
def test_a_mistake_in_a_scenarios_aims_is_named(keys, problem):
    with pytest.raises(Refusal, match=f"Org “Rival”: .*{re.escape(problem)}"):
        Port(**keys)


def test_an_aim_that_the_ruleset_cannot_pursue_is_refused():
    with pytest.raises(Refusal, match="take is not an aim that the autopilot can pursue in"):
        found("ledger", [{"agenda": [{"take": "wealth"}]}], {}, ["Abbey"])


def test_the_gms_act_changes_only_what_it_is_given_and_undo_restores_it():
    port = Port(**WRITTEN)
    before = port.campaign
    after = port.act(GM, "aims", org="Rival", friends=["Old Mill"]).campaign
    stances = {"Red Hand": "enemy", "Old Mill": "friend"}
    assert aims.record(after, RIVAL) == WRITTEN | {"stances": stances}
    assert "spy" not in repr(port.facts)
    seated = after.world.orgs.keys() - {RIVAL}
    undone = undo.take_back(after, [Deed(before, after)], seated, port.dice, reroll=False)
    assert undone.campaign == before


def test_an_org_cannot_be_both_a_friend_and_an_enemy():
    with pytest.raises(Refusal, match="both a friend and an enemy"):
        Port(**WRITTEN).act(GM, "aims", org=RIVAL, friends=[HAND])


def test_aims_against_a_retired_org_go_with_it():
    port = Port(**WRITTEN).act(GM, "retire", org=HAND)
    left = {"notes": WRITTEN["notes"], "agenda": WRITTEN["agenda"][:2]}
    assert aims.record(port.campaign, RIVAL) == left


def test_aims_against_a_merged_org_pass_to_its_heir():
    table, sheet = Seated(), dict.fromkeys(("might", "treasure", "influence", "territory"), 2)
    hostile = {"stances": {"Hand": "enemy"}, "agenda": [{"take": "treasure", "from": "Hand"}]}
    sheets = [sheet | {"sovereignty": 2} | each for each in (hostile, {}, hostile)]
    table.campaign = found("reign", sheets, {}, ["Rival", "Hand", "Mill"]).campaign
    merged = table.act(MILL, "merge", partner=HAND).press(HAND, "Merge").campaign
    inherited = {"stances": {"Mill": "enemy"}, "agenda": [{"take": "treasure", "from": "Mill"}]}
    assert (aims.record(merged, RIVAL), aims.record(merged, MILL)) == (inherited, {})


def test_a_finished_project_is_shown_as_an_aim_that_is_met():
    campaign = Port(agenda=[{"build": "Keep", "points": 2}]).campaign
    assert "(met)" not in aims.summary(campaign, RIVAL)[0]
    org = campaign.world.orgs[RIVAL].but(projects=(Project(name="keep", points=2, built=2),))
    assert "(met)" in aims.summary(campaign.but(world=campaign.world.with_org(org)), RIVAL)[0]
