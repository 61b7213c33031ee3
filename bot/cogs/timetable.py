"""The GM's requests to a clock that is set: pausing, extending, reminding, and its options."""

from bot.base import clock
from bot.cogs.gm import gm
from bot.model.game import Game
from bot.model.seating import Schedule
from bot.routing.commands import gm_command, gm_meaning
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.screens.deadlines import timetable
from bot.services import deadline_alarms, deadlines, notifying
from engine.base.model import Refusal
from engine.base.text import listed, shorten

BETWEEN_REMINDERS = 60


@gm.command(name="pause")
async def pause_command(interaction: Interaction) -> None:
    """Stop the clock. Orders are kept."""
    await gm_command(interaction, lambda game: gm_meaning(game, "pause"))


@gm.command(name="resume")
async def resume_command(interaction: Interaction) -> None:
    """Start the clock again, giving players notice."""
    await gm_command(interaction, lambda game: gm_meaning(game, "resume"))


@gm.command(name="remind")
async def remind_command(interaction: Interaction) -> None:
    """Privately remind those who have not filed."""
    await gm_command(interaction, lambda game: gm_meaning(game, "remind"))


@route("clock", Seats.GM)
async def show(visit: Visit) -> Reply:
    return timetable(await visit.game())


@route("pause", Seats.GM)
async def pause(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if not _schedule_of(game).paused:
            deadlines.pause(game)
            notifying.announce(game, "Paused", "There is no deadline for now. Orders are kept.")
    return timetable(game)


@route("resume", Seats.GM)
async def resume(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if (kept := _schedule_of(game)).paused:
            deadlines.resume(game, kept)
            notifying.announce(game, "Resumed", deadlines.deadline_line(game))
    return timetable(game)


@route("extend", Seats.GM)
async def extend(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        kept = _schedule_of(game)
        if kept.paused or visit.address.number(1) != kept.due:
            return timetable(game, "⚠️ Not extended: the deadline had already changed.")
        deadlines.extend(game, kept, visit.address.number(0))
        deadlines.watch(game)
        notifying.announce(game, "More time", deadlines.deadline_line(game))
    later = " Later deadlines keep to the schedule." if kept.when.days else ""
    return timetable(game, f"✅ Extended.{later}")


@route("unschedule", Seats.GM)
async def unschedule(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if game.seating.schedule:
            deadlines.remove(game)
            notifying.announce(
                game, "No more deadlines", "A turn now ends when the GM resolves it."
            )
    return timetable(game)


@route("timing", Seats.GM)
async def set_option(visit: Visit) -> Reply:
    option, on = visit.address.arg(0), bool(visit.address.number(1))
    async with visit.change() as (game, _):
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


@route("remind", Seats.GM)
async def remind(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        late = [game.campaign.world.name_of(org) for org in deadlines.unfiled(game)]
        if not late:
            return timetable(game, "No player has anything left to file, so nobody was reminded.")
        if clock.now() < game.seating.reminded + BETWEEN_REMINDERS:
            return timetable(game, "You asked for that a moment ago, so it is not sent again.")
        game.seating = game.seating.but(reminded=clock.now())
        deadline_alarms.remind(game)
    return timetable(game, f"✅ Sending a reminder to {shorten(listed(late), 600)}.")


def _schedule_of(game: Game) -> Schedule:
    if not game.seating.schedule:
        raise Refusal("This campaign has no deadlines. Set them with /gm schedule.")
    return game.seating.schedule
