"""Charts of the past. A worker draws them, while the bot goes on answering."""

from bot.charts import jobs
from bot.charts.workers import Workers
from bot.model import requests
from bot.routing.cog import Cog, handler
from bot.routing.context import Context
from bot.routing.router import Router
from bot.screens import sheet, standings
from bot.store import journal
from bot.widgets.components import Reply

CHARTED_TURNS = 48


class Charts(Cog):
    def __init__(self, router: Router, workers: Workers) -> None:
        super().__init__(router)
        self.workers = workers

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
