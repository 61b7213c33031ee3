import pytest

from bot.services import seats, turns
from bot.tryout import signs
from bot.tryout.sample import seat, seated
from engine.api.dice import Dice
from engine.play import acts, autopilot, scenario
from engine.rulesets import RULESETS

DEFAULT = next(iter(RULESETS))
PLAYERS = [1, 2]


def game_of(ruleset):
    sample = scenario.sample(RULESETS[ruleset])
    return seated(sample, guild_id=10, channel_id=20, gm=3, players=PLAYERS)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_two_players_are_seated_the_rest_play_themselves_and_the_pace_is_the_rulesets(ruleset):
    game = game_of(ruleset)
    first, second, *rest = game.campaign.world.orgs
    assert [game.orgs_of(player) for player in PLAYERS] == [[first], [second]]
    assert {org for org in game.campaign.world.orgs if game.campaign.filed(org)} == set(rest)
    assert game.campaign.pace == RULESETS[ruleset].pace


@pytest.mark.parametrize("whim", range(10))
def test_whatever_they_order_both_players_have_a_secret_to_expose_after_the_first_turn(whim):
    game = game_of(DEFAULT)
    theirs = [org for player in PLAYERS for org in game.orgs_of(player)]
    for org in theirs:
        game.campaign = autopilot.pilot(game.campaign, org, Dice(str(whim)))
    turns.resolve(game)
    for org in theirs:
        assert "Expose" in [each.prompt.answers[0].label for each in game.campaign.waiting_for(org)]


def test_seating_takes_first_the_orgs_that_had_players_and_moves_nobody_who_has_a_seat():
    game = game_of(DEFAULT)
    first, *_, last = game.campaign.world.orgs
    seats.unseat(game, PLAYERS[0], first)
    game.seating = game.seating.but(awaited=(last,))
    assert seat(game, PLAYERS) == 1
    assert game.orgs_of(PLAYERS[0]) == [last]
    assert seat(game, PLAYERS) == 0


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_first_player_starts_with_an_offer_that_can_be_accepted(ruleset):
    game = game_of(ruleset)
    [org] = game.orgs_of(PLAYERS[0])
    offer = game.campaign.waiting_for(org)[-1].prompt
    assert "also has an offer" in repr(signs.welcome(game))
    after = acts.answer(game.campaign, org, offer.id, 0, {}, game.dice, gm=False).campaign
    assert after.known(org).pacts
