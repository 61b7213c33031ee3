"""Rivals finding secret projects, and what they can then do."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import turns
from engine.play.campaign import Change
from engine.rulesets.mandate.searching import BASE_POOL, chance_found
from engine.rulesets.mandate.traits import MAX_DOTS
from tests.engine.rulesets.mandate.table import BEST, COURT, CULT, GUILD, Table, org
from tests.engine.suite.views import view


def plotting(*finders):
    table = Table(org(), org(), org()).file(GUILD, "grow", asset="size", secret=True)
    return table.turn(3, finders=finders)


def share_found(ours, theirs):
    table = Table(org(competence=ours), org(competence=theirs), turn="week")
    table.file(GUILD, "grow", asset="size", secret=True)
    steps = (turns.step(table.campaign, Dice(str(seed))) for seed in range(600))
    return sum(bool(step.campaign.profile(GUILD, CULT).lines) for step in steps) / 600


def test_an_equal_finds_about_one_secret_in_three():
    assert share_found(3, 3) == pytest.approx(1 / 3, abs=0.05)
    for pool in range(BASE_POOL, BASE_POOL + MAX_DOTS + 1):
        assert chance_found(pool, pool) == pytest.approx(1 / 3, abs=0.03)


def test_competence_finds_and_keeps_secrets():
    assert 0.05 < share_found(5, 1) < 0.2 < 0.5 < share_found(1, 5)


def test_only_the_finder_and_the_gm_are_told():
    table = plotting(CULT)
    assert "You find a secret project of Guild: Grow Size" in table.told(CULT)
    assert "is found by Cult" in table.told(GM)
    assert table.campaign.profile(GUILD, CULT).lines == ("Secretly working on: Grow Size",)
    for seat in (GUILD, COURT, PUBLIC):
        seen = (view(Change(each.campaign, each.facts), seat) for each in (table, plotting()))
        assert next(seen) == next(seen)


def test_a_rival_rolls_once_and_a_new_org_gets_its_roll():
    table = plotting().act(GM, "found", name="Mint", **org())
    table.turn(finders=(CULT, "org_4"))
    assert ["You find" in table.told(seat) for seat in (CULT, "org_4")] == [False, True]


@pytest.mark.parametrize("action", ["contest", "attack_project"])
def test_a_finder_can_act_on_it_without_giving_it_away(action):
    table = plotting(CULT)
    with pytest.raises(Refusal, match="know of no project"):
        table.file(COURT, action, target=GUILD)
    table.file(CULT, action, target=GUILD).turn(0, 2, finders=(COURT,))
    assert table.project(CULT).planned
    assert table.told(PUBLIC) == ""
    assert "Guild's project" in table.told(COURT)
    assert "Grow Size" not in repr(view(Change(table.campaign, table.facts), COURT)["known"])
    with pytest.raises(Refusal, match="Choose Guild"):
        table.act(GM, "reveal", org=CULT, project=table.project(CULT).id)


def test_a_finder_hears_how_it_ends():
    table = plotting(CULT).turn(BEST)
    assert table.told(CULT) == "✅ Guild secretly completes: Grow Size"
    assert (table.told(COURT), table.campaign.world.searches) == ("", {})


def test_a_victim_that_found_the_attack_is_told_who_struck():
    table = Table(org(), org()).file(GUILD, "attack_asset", target=CULT, asset="size", secret=True)
    assert "Attacked by Guild" in table.turn(2, finders=(CULT,)).turn(BEST).told(CULT)
