"""Taking a campaign away with /gm export, and archiving or deleting it with /gm end."""

from discord import Interaction, app_commands

from bot.base.threads import in_queue
from bot.export.chronicle import chronicle
from bot.export.format import Export, pack
from bot.export.parts import Parts
from bot.export.ratings import ratings
from bot.export.set_up import set_up
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler, reads
from bot.routing.context import Context
from bot.screens import ending as ending_screens
from bot.screens import exports
from bot.screens.frame import done
from bot.services import ending, holding
from bot.services.rights import NoSeat
from bot.store import journal, letters, whole_campaign
from bot.widgets.components import Reply
from bot.widgets.screen import Line
from engine.api.facts import GM, Seat
from engine.base.model import Refusal
from engine.base.text import bold


class Archives(Cog):
    @app_commands.command(name="export", extras=UNDER_GM)
    async def export_command(self, interaction: Interaction) -> None:
        """Download the whole campaign, its chronicle, its ratings, or its set-up to share."""
        await self.run_as_gm(interaction, requests.Export())

    @handler
    async def whole(self, context: Context, request: requests.Export) -> Reply:
        game = await context.game()
        last = await self.database.query(letters.last_number, game.id)
        if request.revision and (request.revision, request.letter) != (game.revision, last):
            raise Refusal(
                "The campaign has moved on, so this part would not fit those that you have. "
                "Use /gm export again, and download every part."
            )
        rows = await self.database.query(whole_campaign.journal_of, game.id)
        written = await self.database.query(letters.every, game.id)
        now = (
            (await context.game()).revision,
            await self.database.query(letters.last_number, game.id),
        )
        if now != (game.revision, last):
            raise Refusal("The campaign moved on just then. Use /gm export again.")
        export = Export(game.campaign, rows, written, game.seating.muted)

        def packed() -> tuple[bytes, int]:
            part = min(request.page, len(export.parts) - 1)
            return pack(export, part), part

        try:
            data, part = await in_queue(packed)
        except Refusal as refusal:
            return exports.offer(game, Line(f"⚠️ {refusal}"))
        return exports.whole(game, data, part, len(export.parts), last)

    @handler
    async def chronicle(self, context: Context, request: requests.Chronicle) -> Reply:
        game = await context.game()
        return exports.chronicle(game, request, await self._chronicle(context, game, request.seat))

    @handler
    async def ratings(self, context: Context, request: requests.Ratings) -> Reply:
        game = await context.game()
        turns = await self.database.query(journal.turn_by_turn, game)
        parts = await in_queue(lambda: ratings(turns))
        return exports.ratings_by_turn(game, parts, request.page)

    @handler
    async def set_up(self, context: Context, request: requests.SetUp) -> Reply:
        game = await context.game()
        file = await in_queue(lambda: set_up(game.campaign, secrets=request.secrets))
        return exports.set_up(game, file.data, file.notes, file.problem, secrets=request.secrets)

    async def _chronicle(self, context: Context, game: Game, seat: Seat) -> Parts:
        """The whole history as a seat knows it, in as many files as it needs."""
        told = await self.database.query(journal.told, game, seat, 1, game.campaign.world.turn)
        written = await self.database.query(letters.every, game.id) if seat == GM else []
        campaign = game.campaign
        return await in_queue(
            lambda: chronicle(campaign, journal.as_chapters(campaign, told, seat), seat, written)
        )

    @app_commands.command(name="end", extras=UNDER_GM)
    async def end_command(self, interaction: Interaction) -> None:
        """Archive the campaign, publish its secrets, or delete it."""
        await self.run_as_gm(interaction, requests.AskEnd())

    @reads
    def ask_end(self, game: Game, context: Context, request: requests.AskEnd) -> Reply:
        return ending_screens.ask(game, request.way)

    @handler
    async def end(self, context: Context, request: requests.End) -> Reply:
        async with context.change() as (game, db):
            name = bold(game.campaign.name)
            if request.way not in ending_screens.open_ways(game):
                raise Refusal("That is already done.")
            if request.way == "delete":
                await ending.delete(game, db, by=context.user)
                return done(f"{name} is deleted.")
            await holding.release(game, db)
            ending.archive(game, reveal=request.way == "reveal")
        still = "/history and /gm export still work, here or in your DM with the bot."
        return done(f"{name} is archived.", still)

    @handler
    async def epilogue(self, context: Context, request: requests.Epilogue) -> Reply:
        game = await context.game()
        if game.ended != "revealed":
            raise NoSeat
        if request.turn == "file":
            parts = await self._chronicle(context, game, GM)
            return ending_screens.epilogue_file(game, context.address, parts, request.page)
        turn = min(request.turn or 1, game.campaign.world.turn)
        found = await self.database.query(journal.chapters, game, GM, turn, turn)
        written = await self.database.query(letters.every, game.id, turn)
        here, page = context.address, request.page
        return await in_queue(
            lambda: ending_screens.epilogue(game, here, turn, found, written, page)
        )
