"""Archiving or deleting a campaign, and telling its people.

Messages need a campaign to belong to. So after a deletion an empty one of the same name stays,
seating nobody, until the sender has sent them or a day has passed.
"""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.model.game import Game
from bot.model.schedule import DAY
from bot.model.seating import Seating
from bot.screens.ending import epilogue_notice
from bot.services import deadlines, notifying, seats
from bot.store import games, whole_campaign
from engine.api.facts import PUBLIC
from engine.base.text import bold
from engine.play import scenario

GIVE_UP = "give up"
"""The alarm that removes a deleted campaign whose messages are still unsent."""


def archive(game: Game, *, reveal: bool) -> None:
    deadlines.pause(game)
    game.seating = game.seating.but(alarms={}, drafts=(), handover=None)
    game.ended = "revealed" if reveal else "archived"
    if reveal:
        notifying.write(game, PUBLIC, None, [epilogue_notice(game)])
    else:
        ended = f"{game.campaign.name} has ended"
        notifying.announce(game, ended, "/history still has what you knew.")


async def delete(game: Game, db: AsyncConnection, *, by: int) -> None:
    name, others = game.campaign.name, sorted(game.seating.people - {by})
    if not others:
        await games.remove(db, game.id)
        return
    await whole_campaign.erase(db, game.id)
    empty = scenario.Scenario(name=name, ruleset=game.campaign.system)
    game.campaign = scenario.found(empty).campaign
    game.seating = Seating(gms=()).with_alarm(GIVE_UP, clock.now() + DAY)
    game.ended, game.channel_id, game.seed = "deleted", None, ""
    game.revision += 1
    for user in others:
        seats.farewell(game, user, f"A GM has deleted {bold(name)}, with its orders and history.")


async def give_up(game: Game, db: AsyncConnection, _: int) -> None:
    await games.remove(db, game.id)
