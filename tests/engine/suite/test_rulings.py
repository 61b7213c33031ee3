"""One ruling form serves every ruleset."""

from contextlib import suppress

from engine.api.facts import GM, seen_by
from engine.base.model import Refusal
from engine.base.text import signed
from engine.play import acts, books, orders
from tests.engine.suite.player import Player, sample


def test_a_typed_ruling_can_move_every_booked_rating_and_the_books_add_up(ruleset):
    campaign, player, moved = sample(ruleset), Player("rulings"), set()
    for key in ruleset.org.booked:
        for org, by in ((org, by) for org in campaign.world.orgs.values() for by in (-1, 1)):
            line = f"{org.name} {signed(by)} {campaign.rating_name(key)}"
            with suppress(Refusal):
                answers = {"reason": "Fate", "changes": [line]}
                ruled = acts.act(campaign, GM, "narrate", answers, player.dice, gm=True)
                after = ruled.campaign.world.orgs[org.id]
                assert after.balances[key] == org.balances[key] + by
                actual = {each.rating: each.by for each in org.changes_to(after)}
                assert books.net(org.id, seen_by(org.id, ruled.facts)) == actual
                moved.add(key)
    assert moved == set(ruleset.org.booked)


def test_the_random_player_makes_rulings_that_change_ratings(ruleset):
    campaign, player = sample(ruleset), Player("rulings")
    form = orders.form_for(acts.forms(campaign, GM), "narrate")
    made = filter(None, (player.act(campaign, GM, [form]) for _ in range(80)))
    assert any(change.campaign.world != campaign.world for change in made)
