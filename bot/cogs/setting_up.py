"""The first question of a campaign that starts empty: the house rules that decide the game."""

from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import Cog, handler
from bot.routing.context import Context
from bot.screens import set_up, status
from bot.services import turns
from bot.widgets import inputs
from bot.widgets.components import Reply
from engine.api.facts import GM
from engine.forms.form import action_of
from engine.play import acts
from engine.play.rulings import HouseRules


class SettingUp(Cog):
    @handler
    async def choose_rules(self, context: Context, request: requests.ChooseRules) -> Reply:
        if not context.typed:
            return set_up.form(await context.game())
        async with context.change() as (game, _):
            await game.compute(_adopt, game, context)
        return await game.compute(status.after, game, context.user, set_up.chosen(game))


def _adopt(game: Game, context: Context) -> None:
    """Leaving the recommended values as they are is an answer too."""
    campaign = game.campaign
    answers = inputs.changes(set_up.deciding(campaign), context.typed)
    if not answers.items() <= game.house_rules.items():
        change = acts.act(campaign, GM, action_of(HouseRules), answers, game.dice, gm=True)
        turns.enact(game, change, user=context.user, seat=GM, once="")
    game.seating = game.seating.but(asks_rules=False)
