"""/gm forecast, and its comparisons. A worker plays them, while the bot goes on answering."""

import asyncio
import secrets
from collections.abc import AsyncGenerator

from discord import Interaction, app_commands

from bot.charts import comparison, jobs
from bot.charts.comparison import RuleChange
from bot.charts.limits import FUTURES, MAX_TURNS, SECONDS, TURNS
from bot.charts.workers import Workers
from bot.model import requests
from bot.model.game import Game
from bot.routing.answer_in_time import Unfolding
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.context import Context
from bot.routing.router import Router
from bot.screens.forecast import compared, progress, result
from bot.widgets import inputs
from bot.widgets.components import Popup, Reply
from bot.widgets.screen import Screen
from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.base.names import digest
from engine.play.campaign import Campaign
from engine.play.forecast import Future

SLICE_SECONDS = 2
"""How long one forecast has the worker before it shows its progress and the next has a go."""


class Forecasts(Cog):
    def __init__(self, router: Router, workers: Workers) -> None:
        super().__init__(router)
        self.worker = workers.forecasts

    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(turns=f"How far to look. {TURNS} if you leave it out.")
    async def forecast(
        self, interaction: Interaction, turns: app_commands.Range[int, 1, MAX_TURNS] = TURNS
    ) -> None:
        """Play many futures on autopilot, and chart who grows and who collapses."""
        await self.run_as_gm(interaction, requests.Forecast(turns=turns))

    @handler
    async def start(self, context: Context, request: requests.Forecast) -> Reply:
        game = await context.game()
        later = self._play(context, game, request.turns, [game.campaign])
        return Unfolding(progress(game, 0, FUTURES).cards, apart=True, later=later)

    @handler
    async def compare(self, context: Context, request: requests.Compare) -> Reply:
        game = await context.game()
        rules = {digest(each.key): each for each in comparison.comparable(game)}
        if not (rule := rules.get(request.rule)):
            raise Refusal("That house rule has gone. Use /gm forecast again.")
        answer = comparison.opposite(game, rule) or inputs.answers([rule], context.typed)
        if not answer:
            fields = inputs.inputs([rule], game.house_rules)
            return Popup("Compare with another value", context.address, fields)
        change, other = await game.compute(comparison.trying, game, rule, answer, _fresh_dice())
        later = self._play(context, game, request.turns, [game.campaign, other], change)
        return Unfolding(progress(game, 0, FUTURES).cards, apart=True, later=later)

    async def _play(
        self,
        context: Context,
        game: Game,
        turns: int,
        campaigns: list[Campaign],
        change: RuleChange | None = None,
    ) -> AsyncGenerator[Screen, None]:
        run, now = self.worker.run, asyncio.get_running_loop().time
        length, dice = min(turns or TURNS, MAX_TURNS), _fresh_dice()
        with self.worker.place_for(context.user):
            saves = [await game.compute(each.model_dump_json) for each in campaigns]
            played: list[list[Future]] = []
            end = now() + SECONDS
            while True:
                left = range(len(played), FUTURES)
                played += await run(jobs.play, saves, length, dice, left, SLICE_SECONDS)
                if len(played) == FUTURES or now() >= end:
                    break
                yield progress(game, len(played), FUTURES)
            forecasts = await run(jobs.summarise, saves, length, played)
            if change:
                both = comparison.Comparison(change, *forecasts)
                shown = compared(game, both, FUTURES, await run(jobs.comparison_chart, both))
            else:
                (alone,) = forecasts
                shown = result(game, alone, FUTURES, await run(jobs.forecast_chart, alone))
        await context.game()  # they may have stopped being a GM meanwhile
        yield shown


def _fresh_dice() -> Dice:
    return Dice(secrets.token_hex(16))
