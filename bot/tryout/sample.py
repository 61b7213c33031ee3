"""A ruleset's sample campaign, with people seated and ready for its first orders."""

from collections.abc import Sequence

from bot.model.game import Game
from bot.services import seats, turns
from engine.play import acts, autopilot, scenario
from engine.play.scenario import Scenario

SEED = "tryout 205"
"""With these dice, each player uncovers a secret in the default ruleset's first turn."""
PLEA = "We have enemies enough. Shall we keep the peace?"


def seated(
    sample: Scenario, *, guild_id: int, channel_id: int, gm: int, players: Sequence[int]
) -> Game:
    game = turns.new_game(scenario.found(sample), guild_id=guild_id, channel_id=channel_id, gm=gm)
    game.seed = SEED
    # This withdraws the autopilot's orders. Seating makes it file again, with the new dice.
    game.campaign = autopilot.set_piloted(game.campaign, (), game.dice)
    game.seating = game.seating.but(live=True, reminds=False)
    seat(game, players)
    _make_an_offer(game)
    game.outgoing.clear()  # the usual welcomes speak of DMs, and the guide has its own
    return game


def _make_an_offer(game: Game) -> None:
    """The last org offers the first a pact, and pays for it if the rules have goods."""
    first, *_, last = game.campaign.world.orgs.values()
    gift = [key for key, good in game.campaign.world.goods(last.id).items() if good.held > 1][:1]
    terms = {"to": first.id, "pact": 3, "give": dict.fromkeys(gift, 1), "text": PLEA}
    turns.record(game, "act", acts.act(game.campaign, last.id, "offer", terms, game.dice, gm=True))


def seat(game: Game, players: Sequence[int]) -> int:
    """Returns how many it seated. A restored campaign's orgs that had players are taken first."""
    orgs = dict.fromkeys([*game.seating.awaited, *game.campaign.world.orgs])
    free = [org for org in orgs if not game.holders(org)]
    standing = [player for player in players if not game.orgs_of(player)]
    pairs = list(zip(standing, free, strict=False))
    for player, org in pairs:
        seats.seat(game, player, org)
    return len(pairs)
