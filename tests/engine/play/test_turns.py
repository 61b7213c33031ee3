import pytest

from engine.base.model import Refusal
from engine.play import autopilot, turns
from tests.engine.every_feature import BAKERS, DICE, Work, coins
from tests.engine.moves import file, rule


@pytest.fixture
def working(town):
    return file(file(town, "work"), "work", slot="night")


def test_at_turn_pace_one_resolve_plays_every_step_and_uses_up_the_orders(working):
    change = turns.resolve(working, DICE)
    assert (change.campaign.now, change.campaign.orders) == ("Day 2", {})
    assert coins(change.campaign) == [7, 5, 5]
    assert len(change.facts) == 2


def test_at_step_pace_orders_filed_ahead_wait_for_their_step(working):
    town = turns.resolve(working.but(pace="step"), DICE).campaign
    assert (town.now, coins(town)) == ("Day 1 · night", [6, 5, 5])
    assert town.orders_of(BAKERS) == {"night": Work()}


def test_the_autopilot_files_again_for_each_new_turn(town):
    town = turns.resolve(autopilot.set_piloted(town, [BAKERS], DICE), DICE).campaign
    assert town.orders_of(BAKERS) == {"day": Work(), "night": Work()}


def test_a_campaign_without_orgs_cannot_be_resolved(town):
    for org in town.world.orgs:
        town = rule(town, "retire", org=org).campaign
    with pytest.raises(Refusal, match="no orgs yet"):
        turns.resolve(town, DICE)
