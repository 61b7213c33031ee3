"""Deleting a campaign, and telling its people.

Letters need a campaign to belong to. So an empty one of the same name stays, seating nobody,
until the courier has sent them or a day has passed.
"""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import clock, leaving
from bot.alarms import alarm
from bot.game import Game
from bot.recurrence import DAY
from bot.store import games, records
from bot.table import Table
from engine import scenario
from engine.text import bold

GIVE_UP = "give up"


async def delete(game: Game, db: AsyncConnection, *, by: int) -> None:
    name, others = game.campaign.name, sorted(game.table.people - {by})
    if not others:
        await games.remove(db, game.id)
        return
    await records.erase(db, game.id)
    empty = scenario.Scenario(name=name, ruleset=game.campaign.system)
    game.campaign = scenario.found(empty).campaign
    game.table = Table(gms=()).with_alarm(GIVE_UP, clock.now() + DAY)
    game.ended, game.channel_id, game.seed = "deleted", None, ""
    game.revision += 1
    for user in others:
        leaving.farewell(game, user, f"A GM has deleted {bold(name)}, with its orders and history.")


@alarm(GIVE_UP)
async def _give_up(game: Game, db: AsyncConnection, _: int) -> None:
    await games.remove(db, game.id)
