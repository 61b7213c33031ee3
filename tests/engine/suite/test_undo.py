"""In every ruleset, what is undone and played again comes out as it did."""

from engine.play import turns, undo
from engine.play.campaign import Campaign
from tests.engine.play.test_undo import Deed
from tests.engine.suite.games import for_games


def back(player, now, deeds, *, reroll=False):
    seated = now.world.orgs.keys() - now.piloted
    campaign = undo.take_back(now, deeds, seated, player.dice, reroll=reroll).campaign
    return Campaign.model_validate_json(campaign.model_dump_json())


def test_undoing_and_resolving_again_gives_the_same_facts_and_loses_no_order(ruleset):
    waited = []

    def check(player, campaign):
        before = player.file(player.seat(player.after(campaign, resolves=2)).campaign).campaign
        first = turns.resolve(before, player.dice)
        now = player.file(first.campaign).campaign
        undone = back(player, now, [Deed(before, first.campaign)])
        assert (undone.world, undone.orders) == (before.world, before.orders)
        again = turns.resolve(undone, player.dice)
        assert again.facts[: len(first.facts)] == first.facts
        assert all(fact.event.deferred for fact in again.facts[len(first.facts) :])
        assert again.campaign == now
        waited.extend(undone.deferred)

    for_games(ruleset, 6, check)
    assert waited


def test_a_reroll_gives_other_dice(ruleset):
    differed = []

    def check(player, campaign):
        for _ in range(6):
            before = player.file(campaign).campaign
            first = turns.resolve(before, player.dice)
            campaign = first.campaign
            undone = back(player, campaign, [Deed(before, campaign)], reroll=True)
            differed.append(turns.resolve(undone, player.dice).facts != first.facts)

    for_games(ruleset, 2, check)
    assert any(differed)


def test_undoing_any_run_of_acts_restores_the_world_its_prompts_and_peoples_orders(ruleset):
    def check(player, campaign):
        now = start = player.file(player.seat(player.after(campaign, 2)).campaign).campaign
        deeds = []
        for move in (player.rule, player.act, player.rule, player.rule):
            if change := move(now):
                deeds.append(Deed(now, now := change.campaign))
        seated = start.world.orgs.keys() - start.piloted
        undone = undo.take_back(now, deeds, seated, player.dice, reroll=False).campaign
        assert undone.but(orders={}) == start.but(orders={})
        assert [undone.filed(org) for org in seated] == [start.filed(org) for org in seated]

    for_games(ruleset, 6, check)
