"""/gm export: the whole campaign, its chronicle or its ratings."""

from discord import Interaction, app_commands

from bot.export import readable
from bot.export.format import Export, pack
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.context import Context
from bot.screens import exports
from bot.store import journal, ratings, whole_campaign
from bot.widgets.components import Reply
from bot.widgets.screen import Line
from engine.api.facts import GM, Seat
from engine.base.model import Refusal
from engine.play.campaign import Campaign


class Exports(Cog):
    @app_commands.command(name="export", extras=UNDER_GM)
    async def export_command(self, interaction: Interaction) -> None:
        """Download the whole campaign, its chronicle or its ratings."""
        await self.run_as_gm(interaction, requests.Export())

    @handler
    async def whole(self, context: Context, request: requests.Export) -> Reply:
        game = await context.game()
        rows = await self.database.query(whole_campaign.journal_of, game.id)
        if (await context.game()).revision != game.revision:
            raise Refusal("The campaign moved on just then. Use /gm export again.")
        try:
            data = await self.off_loop(context.user, lambda: pack(Export(game.campaign, rows)))
        except Refusal as refusal:
            return exports.offer(game, Line(f"⚠️ {refusal}"))
        return exports.whole(game, data)

    @handler
    async def chronicle(self, context: Context, request: requests.Chronicle) -> Reply:
        game = await context.game()
        return exports.chronicle(game, request, await chronicle(self, context, game, request.seat))

    @handler
    async def ratings(self, context: Context, request: requests.Ratings) -> Reply:
        game = await context.game()
        async with self.database.read() as db:
            turns = map(Campaign.model_validate_json, await ratings.saves(db, game.id))
        parts = await self.off_loop(context.user, lambda: readable.ratings(turns))
        return exports.ratings_by_turn(game, parts, request.page)


async def chronicle(cog: Cog, context: Context, game: Game, seat: Seat) -> list[bytes]:
    """The whole history as a seat knows it, in as many files as it needs."""
    told = await cog.database.query(journal.told, game.id, 1, game.campaign.world.turn)
    known_to = "the GM" if seat == GM else "everyone"
    return await cog.off_loop(
        context.user,
        lambda: readable.chronicle(game.campaign, journal.as_chapters(told, seat), known_to),
    )
