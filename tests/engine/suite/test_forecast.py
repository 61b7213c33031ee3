from engine.api.dice import Dice
from engine.play import autopilot, forecast
from tests.engine.suite.player import sample


def test_a_future_follows_every_org_and_repeats_on_the_same_dice(ruleset):
    campaign = sample(ruleset)
    future = forecast.future(campaign, 3, Dice("a"))

    assert list(future) == list(campaign.world.orgs)
    assert future == forecast.future(campaign, 3, Dice("a"))
    assert not any(each.fallen for each in forecast.fortunes(campaign).values())


def test_a_future_owes_nothing_to_the_campaigns_own_dice(ruleset):
    start = sample(ruleset)
    campaigns = [autopilot.set_piloted(start, start.world.orgs, Dice(seed)) for seed in "abc"]
    futures = [forecast.future(each, 3, Dice("fresh")) for each in campaigns]

    assert futures[0] == futures[1] == futures[2]
