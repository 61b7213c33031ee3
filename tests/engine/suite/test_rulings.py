"""One ruling form serves every ruleset."""

from contextlib import suppress
from itertools import product

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.text import signed
from engine.play import acts, orders
from tests.engine.suite.books import assert_books_add_up, held
from tests.engine.suite.games import samples
from tests.engine.suite.player import Player, sample


def test_a_typed_ruling_can_move_every_booked_rating_and_track_and_the_books_add_up(ruleset):
    for campaign in samples(ruleset):
        world, player, moved = campaign.world, Player("rulings"), set()
        for holder, by in product(("", *world.orgs), (-1, 1)):
            for key, value in held(world, holder, GM).items():
                line = (
                    f"{holder and world.name_of(holder)} {signed(by)} {campaign.rating_name(key)}"
                )
                with suppress(Refusal):
                    answers = {"reason": "Fate", "changes": [line], "org": holder}
                    answers["audience"] = "org" if holder else "public"
                    ruled = acts.act(campaign, GM, "narrate", answers, player.dice, gm=True)
                    assert held(ruled.campaign.world, holder, GM)[key] == value + by
                    assert not ruled.campaign.for_next_report, "Its org is told at once."
                    assert_books_add_up(campaign, ruled)
                    moved.add(key)
        assert moved == {*ruleset.org.booked, *world.house.tracks}


def test_the_random_player_makes_rulings_that_change_ratings(ruleset):
    campaign, player = sample(ruleset), Player("rulings")
    form = orders.form_for(acts.forms(campaign, GM), "narrate")
    made = filter(None, (player.act(campaign, GM, [form]) for _ in range(80)))
    assert any(change.campaign.world != campaign.world for change in made)
