"""/gm end: archiving a campaign, publishing its secrets, and deleting it."""

from discord import Interaction, app_commands

from bot.cogs.exports import chronicle
from bot.model import requests
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.context import Context
from bot.screens import ending as screens
from bot.screens.frame import done
from bot.services import ending
from bot.services.rights import NoSeat
from bot.store import journal
from bot.widgets.components import Reply
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.text import bold


class Ending(Cog):
    @app_commands.command(name="end", extras=UNDER_GM)
    async def end_command(self, interaction: Interaction) -> None:
        """Archive the campaign, publish its secrets, or delete it."""
        await self.run_as_gm(interaction, requests.AskEnd())

    @handler
    async def ask(self, context: Context, request: requests.AskEnd) -> Reply:
        return screens.ask(await context.game(), request.way)

    @handler
    async def end(self, context: Context, request: requests.End) -> Reply:
        async with context.change() as (game, db):
            name = bold(game.campaign.name)
            if request.way not in screens.open_ways(game):
                raise Refusal("That is already done.")
            if request.way == "delete":
                await ending.delete(game, db, by=context.user)
                return done(f"{name} is deleted.")
            ending.archive(game, reveal=request.way == "reveal")
        still = "/history and /gm export still work, here or in your DM with the bot."
        return done(f"{name} is archived.", still)

    @handler
    async def epilogue(self, context: Context, request: requests.Epilogue) -> Reply:
        game = await context.game()
        if game.ended != "revealed":
            raise NoSeat
        if request.turn == "file":
            parts = await chronicle(self, context, game, GM)
            return screens.epilogue_file(game, context.address, parts, request.page)
        turn = min(request.turn or 1, game.campaign.world.turn)
        found = await self.database.query(journal.chapters, game.id, GM, turn, turn)
        return screens.epilogue(game, context.address, turn, found, request.page)
