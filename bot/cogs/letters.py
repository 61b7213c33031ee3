"""Reading letters back, and muting them. They are written through the forms, as acts are."""

from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import Cog, changes, handler
from bot.routing.context import Context
from bot.screens.correspondence import PAGE, correspondence
from bot.services import letters
from bot.store.letters import newest
from bot.widgets.components import Reply
from engine.base.model import Refusal


class Letters(Cog):
    @handler
    async def read_back(self, context: Context, request: requests.Letters) -> Reply:
        game, seat = await context.game(), context.seat
        world = game.campaign.world
        if request.rival not in ("", requests.ANONYMOUS, *world.orgs, *world.retired):
            raise Refusal("That org is not in this campaign. Open the correspondence again.")
        found = await self.database.query(newest, game, seat, request.rival, request.skip, PAGE + 1)
        return await game.compute(correspondence, game, seat, request, found)

    @changes
    def mute(self, game: Game, context: Context, request: requests.Mute) -> requests.Letters:
        letters.mute(game, context.seat, request)
        return requests.Letters(rival=request.rival)
