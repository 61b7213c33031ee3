"""Changing a clock that is set: pausing, extending, reminding, and its options."""

from discord import Interaction, app_commands

from bot.base import clock
from bot.model import outstanding, requests
from bot.model.game import Game
from bot.model.schedule import Schedule
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.context import Context
from bot.screens.deadlines import timetable
from bot.screens.frame import deadline_line
from bot.services import deadline_alarms, deadlines, notifying
from bot.widgets.components import Reply
from engine.base.model import Refusal
from engine.base.text import listed, shorten

BETWEEN_REMINDERS = 60


class Deadlines(Cog):
    @app_commands.command(name="pause", extras=UNDER_GM)
    async def pause_command(self, interaction: Interaction) -> None:
        """Stop the clock. Orders are kept."""
        await self.run_as_gm(interaction, requests.Pause())

    @app_commands.command(name="resume", extras=UNDER_GM)
    async def resume_command(self, interaction: Interaction) -> None:
        """Start the clock again, giving players notice."""
        await self.run_as_gm(interaction, requests.Resume())

    @app_commands.command(name="remind", extras=UNDER_GM)
    async def remind_command(self, interaction: Interaction) -> None:
        """Privately remind those who have not filed."""
        await self.run_as_gm(interaction, requests.Remind())

    @handler
    async def show(self, context: Context, request: requests.Deadlines) -> Reply:
        return timetable(await context.game())

    @handler
    async def pause(self, context: Context, request: requests.Pause) -> Reply:
        async with context.change() as (game, _):
            if not _schedule_of(game).paused:
                deadlines.pause(game)
                notifying.announce(game, "Paused", "There is no deadline for now. Orders are kept.")
        return timetable(game)

    @handler
    async def resume(self, context: Context, request: requests.Resume) -> Reply:
        async with context.change() as (game, _):
            if (kept := _schedule_of(game)).paused:
                deadlines.resume(game, kept)
                notifying.announce(game, "Resumed", deadline_line(game))
        return timetable(game)

    @handler
    async def extend(self, context: Context, request: requests.Extend) -> Reply:
        async with context.change() as (game, _):
            kept = _schedule_of(game)
            if kept.paused or request.due != kept.due:
                return timetable(game, "⚠️ Not extended: the deadline had already changed.")
            deadlines.extend(game, kept, request.hours)
            deadlines.watch(game)
            notifying.announce(game, "More time", deadline_line(game))
        later = " Later deadlines keep to the schedule." if kept.when.days else ""
        return timetable(game, f"✅ Extended.{later}")

    @handler
    async def unschedule(self, context: Context, request: requests.Unschedule) -> Reply:
        async with context.change() as (game, _):
            if game.seating.schedule:
                deadlines.remove(game)
                notifying.announce(
                    game, "No more deadlines", "A turn now ends when the GM resolves it."
                )
        return timetable(game)

    @handler
    async def set_option(self, context: Context, request: requests.SetTiming) -> Reply:
        option, on = request.option, request.on
        async with context.change() as (game, _):
            was = _schedule_of(game)
            if option == "reminds":
                game.seating = game.seating.but(reminds=on)
            else:
                now = was.but(early=on) if option == "early" else was.but(resolves=on)
                game.seating = game.seating.but(schedule=now)
                deadlines.watch(game)
                if now.early and now.resolves and not (was.early and was.resolves):
                    notifying.announce(
                        game,
                        "Turns may end early",
                        "Once everyone has filed and half an hour has passed with no new order, "
                        "the turn can resolve on the hour.",
                    )
        return timetable(game)

    @handler
    async def remind(self, context: Context, request: requests.Remind) -> Reply:
        async with context.change() as (game, _):
            late = [game.campaign.world.name_of(org) for org in outstanding.unfiled(game)]
            if not late:
                return timetable(
                    game, "No player has anything left to file, so nobody was reminded."
                )
            if clock.now() < game.seating.reminded + BETWEEN_REMINDERS:
                return timetable(game, "You asked for that a moment ago, so it is not sent again.")
            game.seating = game.seating.but(reminded=clock.now())
            deadline_alarms.remind(game)
        return timetable(game, f"✅ Sending a reminder to {shorten(listed(late), 600)}.")


def _schedule_of(game: Game) -> Schedule:
    if not game.seating.schedule:
        raise Refusal("This campaign has no deadlines. Set them with /gm schedule.")
    return game.seating.schedule
