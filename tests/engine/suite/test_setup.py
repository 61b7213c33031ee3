"""Each ruleset's ready-made campaigns can be founded and played."""

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.api.world import MAX_ORGS
from engine.forms.fields import MAX_NAME, MAX_ROWS, Kind, questions
from engine.play import acts, autopilot, scenario, turns
from engine.play.campaign import Change
from engine.play.rulings import BLANK
from tests.engine.suite.player import sample
from tests.engine.suite.views import view

DICE = Dice("setup")


def on_autopilot(campaign, length):
    campaign = autopilot.set_piloted(campaign.but(pace="turn"), campaign.world.orgs, DICE)
    facts = []
    for _ in range(length):
        change = turns.resolve(campaign, DICE)
        campaign, facts = change.campaign, [*facts, *change.facts]
    return Change(campaign, facts)


def test_the_sample_plays_itself_and_gives_the_channel_something_to_read(ruleset):
    start = sample(ruleset)
    played = on_autopilot(start, 6)
    assert start.system == ruleset.name
    assert played.campaign.world.turn == 7
    was, now = start.world, played.campaign.world
    assert any(now.balances(org) != was.balances(org) for org in now.orgs)
    assert seen_by(PUBLIC, played.facts)


def test_every_preset_needs_only_a_name_and_then_plays(ruleset):
    """Where there are no presets, the blank sheet must do."""
    campaign = scenario.found(scenario.Scenario(ruleset=ruleset.name, name="Presets")).campaign
    starts = [preset.label for preset in ruleset.presets] or [BLANK.value]
    for start in starts:
        answers = {"preset": start, "name": f"The {start}"}
        campaign = acts.act(campaign, GM, "found", answers, DICE, gm=True).campaign
    assert len(campaign.world.orgs) == len(starts)
    assert on_autopilot(campaign, 3).campaign.world.turn == 4


def test_the_largest_campaign_is_at_every_limit(ruleset, kit):
    orgs = kit.largest().world.orgs.values()
    assert [len(org.name) for org in orgs] == [MAX_NAME] * MAX_ORGS
    for question in questions(ruleset.org):
        if question.kind is Kind.ROWS:
            rows = {len(getattr(org, question.key)) for org in orgs}
            assert rows == {question.length or MAX_ROWS}, question.key


def test_the_largest_campaign_plays(kit):
    played = on_autopilot(kit.largest(), 1)
    for seat in (GM, PUBLIC, next(iter(played.campaign.world.orgs))):
        assert view(played, seat)["facts"]
