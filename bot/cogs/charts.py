"""`/gm forecast` and a sheet's chart. Workers do the work, while the bot goes on answering."""

import asyncio
import secrets
from collections.abc import AsyncGenerator

from discord import app_commands

from bot.charts import jobs
from bot.charts.limits import FUTURES, MAX_TURNS, SECONDS, TURNS
from bot.cogs.gm import gm
from bot.model.game import Game
from bot.routing.commands import gm_command, gm_meaning
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.respond import Unfolding
from bot.screens import sheet
from bot.screens.forecast import progress, result
from bot.store import ratings
from bot.widgets.screen import Screen
from engine.api.dice import Dice
from engine.play.forecast import Future

CHARTED_TURNS = 48
SLICE_SECONDS = 2
"""How long one forecast has the worker before it shows its progress and the next has a go."""


@gm.command()
@app_commands.describe(turns=f"How far to look. {TURNS} if you leave it out.")
async def forecast(
    interaction: Interaction, turns: app_commands.Range[int, 1, MAX_TURNS] = TURNS
) -> None:
    """Play many futures on autopilot, and chart who grows and who collapses."""
    await gm_command(interaction, lambda game: gm_meaning(game, "forecast", turns))


@route("forecast", Seats.GM)
async def start_forecast(visit: Visit) -> Reply:
    game, length = await visit.game(), min(visit.address.number(0) or TURNS, MAX_TURNS)
    waiting = progress(game, 0, FUTURES)
    return Unfolding(waiting.cards, apart=True, later=_forecast(visit, game, length))


async def _forecast(visit: Visit, game: Game, length: int) -> AsyncGenerator[Screen, None]:
    worker, clock = visit.interaction.client.workers.forecasts, asyncio.get_running_loop().time
    with worker.place_for(visit.user):
        save, dice = game.campaign.model_dump_json(), Dice(secrets.token_hex(16))
        futures: list[Future] = []
        end = clock() + SECONDS
        while True:
            left = range(len(futures), FUTURES)
            futures += await worker.run(jobs.play, save, length, dice, left, SLICE_SECONDS)
            if len(futures) == FUTURES or clock() >= end:
                break
            yield progress(game, len(futures), FUTURES)
        outlook, pictures = await worker.run(jobs.conclude, save, length, futures)
    await visit.game()  # they may have stopped being a GM meanwhile
    yield result(game, outlook, FUTURES, pictures)


@route("chart", Seats.ANY)
async def show_chart(visit: Visit) -> Reply:
    game, org = await visit.game(), visit.address.arg(0)
    if org not in game.campaign.world.orgs or visit.seat in game.campaign.world.retired:
        return await visit.go(visit.address.to("sheet", org))
    worker = visit.interaction.client.workers.charts
    with worker.place_for(visit.user):
        async with visit.coordinator.database.read() as db:
            saves = await ratings.saves(db, game.id, CHARTED_TURNS)
        picture = await worker.run(jobs.sheet_chart, saves, visit.seat, org)
    await visit.game()  # they may have lost the seat meanwhile
    return sheet.chart(game, visit.seat, org, picture)
