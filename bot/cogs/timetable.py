"""The GM's requests to a clock that is set: pausing, extending, reminding, and its options."""

from bot import clock, mail, schedule, timekeeper
from bot.cogs.gm import gm
from bot.cogs.seats import gm_command, gm_meaning
from bot.cogs.visit import Interaction, Reply, Seats, Visit, route
from bot.game import Game
from bot.table import Schedule
from bot.ui.timetable import timetable
from engine.model import Refusal
from engine.text import listed, shorten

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
            schedule.pause(game)
            mail.announce(game, "Paused", "There is no deadline for now. Orders are kept.")
    return timetable(game)


@route("resume", Seats.GM)
async def resume(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if (kept := _schedule_of(game)).paused:
            schedule.resume(game, kept)
            mail.announce(game, "Resumed", schedule.deadline_line(game))
    return timetable(game)


@route("extend", Seats.GM)
async def extend(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        kept = _schedule_of(game)
        if kept.paused or visit.address.number(1) != kept.due:
            return timetable(game, "⚠️ Not extended: the deadline had already changed.")
        schedule.extend(game, kept, visit.address.number(0))
        schedule.watch(game)
        mail.announce(game, "More time", schedule.deadline_line(game))
    later = " Later deadlines keep to the schedule." if kept.when.days else ""
    return timetable(game, f"✅ Extended.{later}")


@route("unschedule", Seats.GM)
async def unschedule(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if game.table.schedule:
            schedule.remove(game)
            mail.announce(game, "No more deadlines", "A turn now ends when the GM resolves it.")
    return timetable(game)


@route("timing", Seats.GM)
async def set_option(visit: Visit) -> Reply:
    option, on = visit.address.arg(0), bool(visit.address.number(1))
    async with visit.change() as (game, _):
        was = _schedule_of(game)
        if option == "reminds":
            game.table = game.table.but(reminds=on)
        else:
            now = was.but(early=on) if option == "early" else was.but(resolves=on)
            game.table = game.table.but(schedule=now)
            schedule.watch(game)
            if now.early and now.resolves and not (was.early and was.resolves):
                mail.announce(
                    game,
                    "Turns may end early",
                    "Once everyone has filed and half an hour has passed with no new order, "
                    "the turn can resolve on the hour.",
                )
    return timetable(game)


@route("remind", Seats.GM)
async def remind(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        late = [game.campaign.world.name_of(org) for org in schedule.unfiled(game)]
        if not late:
            return timetable(game, "No player has anything left to file, so nobody was reminded.")
        if clock.now() < game.table.reminded + BETWEEN_REMINDERS:
            return timetable(game, "You asked for that a moment ago, so it is not sent again.")
        game.table = game.table.but(reminded=clock.now())
        timekeeper.remind(game)
    return timetable(game, f"✅ Sending a reminder to {shorten(listed(late), 600)}.")


def _schedule_of(game: Game) -> Schedule:
    if not game.table.schedule:
        raise Refusal("This campaign has no deadlines. Set them with /gm schedule.")
    return game.table.schedule
