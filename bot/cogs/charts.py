"""/gm forecast, and charts of the past. Workers do the work, while the bot goes on answering."""

import asyncio
import secrets
from collections.abc import AsyncGenerator

from discord import Interaction, app_commands

from bot.charts import jobs
from bot.charts.limits import FUTURES, MAX_TURNS, SECONDS, TURNS
from bot.charts.workers import Workers
from bot.model import requests
from bot.model.game import Game
from bot.routing.answer_in_time import Unfolding
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.context import Context
from bot.routing.router import Router
from bot.screens import sheet, standings
from bot.screens.forecast import progress, result
from bot.store import journal
from bot.widgets.components import Reply
from bot.widgets.screen import Screen
from engine.api.dice import Dice
from engine.play.forecast import Future

CHARTED_TURNS = 48
SLICE_SECONDS = 2
"""How long one forecast has the worker before it shows its progress and the next has a go."""


class Charts(Cog):
    def __init__(self, router: Router, workers: Workers) -> None:
        super().__init__(router)
        self.workers = workers

    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(turns=f"How far to look. {TURNS} if you leave it out.")
    async def forecast(
        self, interaction: Interaction, turns: app_commands.Range[int, 1, MAX_TURNS] = TURNS
    ) -> None:
        """Play many futures on autopilot, and chart who grows and who collapses."""
        await self.run_as_gm(interaction, requests.Forecast(turns=turns))

    @handler
    async def start_forecast(self, context: Context, request: requests.Forecast) -> Reply:
        game, length = await context.game(), min(request.turns or TURNS, MAX_TURNS)
        waiting = progress(game, 0, FUTURES)
        return Unfolding(waiting.cards, apart=True, later=self._forecast(context, game, length))

    async def _forecast(
        self, context: Context, game: Game, length: int
    ) -> AsyncGenerator[Screen, None]:
        worker, now = self.workers.forecasts, asyncio.get_running_loop().time
        with worker.place_for(context.user):
            save = await game.compute(game.campaign.model_dump_json)
            dice = Dice(secrets.token_hex(16))
            futures: list[Future] = []
            end = now() + SECONDS
            while True:
                left = range(len(futures), FUTURES)
                futures += await worker.run(jobs.play, save, length, dice, left, SLICE_SECONDS)
                if len(futures) == FUTURES or now() >= end:
                    break
                yield progress(game, len(futures), FUTURES)
            outlook, pictures = await worker.run(jobs.conclude, save, length, futures)
        await context.game()  # they may have stopped being a GM meanwhile
        yield result(game, outlook, FUTURES, pictures)

    @handler
    async def show_chart(
        self, context: Context, request: requests.Chart
    ) -> Reply | requests.Request:
        game, org = await context.game(), request.org
        if org not in game.campaign.world.orgs or context.seat in game.campaign.world.retired:
            return requests.Sheet(org=org)
        worker = self.workers.charts
        with worker.place_for(context.user):
            past = await self.database.query(journal.turn_by_turn, game, CHARTED_TURNS)
            picture = await worker.run(jobs.sheet_chart, past, context.seat, org)
        await context.game()  # they may have lost the seat meanwhile
        return sheet.chart(game, context.seat, org, picture)

    @handler
    async def chart_standings(self, context: Context, request: requests.StandingsChart) -> Reply:
        game, worker = await context.game(), self.workers.charts
        with worker.place_for(context.user):
            past = await self.database.query(journal.turn_by_turn, game, CHARTED_TURNS)
            pictures = await worker.run(jobs.standings_chart, past)
        await context.game()  # they may have stopped being a GM meanwhile
        return standings.chart(game, pictures)
