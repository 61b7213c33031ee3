"""Deadlines: setting them, by command or from a form, and pausing, extending and reminding."""

from datetime import datetime

from discord import Interaction, app_commands

from bot.base import clock
from bot.dates import days, periods, times, zones
from bot.dates.typed_schedule import TypedSchedule
from bot.dates.words import Unclear
from bot.model import outstanding, requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import Recurrence, Schedule, zone_label
from bot.routing.cog import UNDER_GM, Cog, Suggestions, changes, handler, offered, reads
from bot.routing.commands import Candidate, from_seat
from bot.routing.context import Context
from bot.screens import schedule_form
from bot.screens.deadlines import timetable
from bot.screens.frame import deadline_line
from bot.screens.next_step import next_step
from bot.services import deadline_alarms, deadlines, notifying
from bot.widgets.components import Reply
from bot.widgets.controls import MAX_OPTIONS
from engine.api.facts import GM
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

    @reads
    def show(self, game: Game, context: Context, request: requests.Deadlines) -> Reply:
        return timetable(game)

    @changes
    def pause(self, game: Game, context: Context, request: requests.Pause) -> Reply:
        if not _schedule_of(game).paused:
            deadlines.pause(game)
            notifying.announce(game, "Paused", "There is no deadline for now. Orders are kept.")
        return timetable(game)

    @changes
    def resume(self, game: Game, context: Context, request: requests.Resume) -> Reply:
        if (kept := _schedule_of(game)).paused:
            deadlines.resume(game, kept)
            notifying.announce(game, "Resumed", deadline_line(game))
        return timetable(game)

    @changes
    def extend(self, game: Game, context: Context, request: requests.Extend) -> Reply:
        kept = _schedule_of(game)
        if kept.paused or request.due != kept.due:
            return timetable(game, "⚠️ Not extended: the deadline had already changed.")
        deadlines.extend(game, kept, request.hours)
        deadlines.watch(game)
        notifying.announce(game, "More time", deadline_line(game))
        later = " Later deadlines keep to the schedule." if kept.when.days else ""
        return timetable(game, f"✅ Extended.{later}")

    @changes
    def unschedule(self, game: Game, context: Context, request: requests.Unschedule) -> Reply:
        if game.seating.schedule:
            deadlines.remove(game)
            notifying.announce(
                game, "No more deadlines", "A turn now ends when the GM resolves it."
            )
        return timetable(game)

    @changes
    def set_option(self, game: Game, context: Context, request: requests.SetTiming) -> Reply:
        option, on = request.option, request.on
        was = _schedule_of(game)
        if option == "reminds":
            game.seating = game.seating.but(reminds=on)
        else:
            now = was.but(**{option: on})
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

    @changes
    def remind(self, game: Game, context: Context, request: requests.Remind) -> Reply:
        late = [game.campaign.world.name_of(org) for org in outstanding.unfiled(game)]
        if not late:
            return timetable(game, "No player has anything left to file, so nobody was reminded.")
        if clock.now() < game.seating.reminded + BETWEEN_REMINDERS:
            return timetable(game, "You asked for that a moment ago, so it is not sent again.")
        game.seating = game.seating.but(reminded=clock.now())
        deadline_alarms.remind(game)
        return timetable(game, f"✅ Sending a reminder to {shorten(listed(late), 600)}.")

    async def _zones(self, _: Interaction, typed: str) -> Suggestions:
        offers = zones.suggest(typed)[:MAX_OPTIONS]
        return [app_commands.Choice(name=each.label, value=each.words) for each in offers]

    async def _days(self, interaction: Interaction, typed: str) -> Suggestions:
        kept = (_kept(game).zone for game in await self.games_to_suggest_from(interaction))
        zone = interaction.namespace.zone or next(filter(None, kept), "UTC")
        return offered(days.suggest(typed, next(iter(zones.meanings(zone)), "UTC")))

    async def _times(self, _: Interaction, typed: str) -> Suggestions:
        return offered(times.suggest(typed))

    async def _repeats(self, _: Interaction, typed: str) -> Suggestions:
        return offered(periods.suggest(typed))

    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(
        zone="Whose clock the time is on: a city, a country, EST or UTC+2.",
        day="The day of the first deadline: Sunday, tomorrow or 15 March.",
        time="The time of day: 20:00, 8 pm or noon.",
        repeat="How often. Every week if left out.",
    )
    @app_commands.autocomplete(zone=_zones, day=_days, time=_times, repeat=_repeats)
    async def schedule(
        self,
        interaction: Interaction,
        zone: str = "",
        day: str = "",
        time: str = "",
        repeat: str = "",
    ) -> None:
        """Set deadlines. With no options: see, extend or change them."""
        parts = {"zone": zone, "day": day, "at": time, "repeat": repeat}
        given = {key: text for key, text in parts.items() if text}

        def candidates(game: Game) -> list[Candidate]:
            words = _kept(game).but(**given)
            try:
                when = words.read()
            except Unclear:
                return [Candidate("GM", words.address(Address(game.id, GM), requests.ReadSchedule))]
            first = f"{when.first:%Y%m%dT%H%M}"
            return [
                from_seat(
                    game, GM, requests.SetSchedule(first=first, zone=when.zone, days=when.days)
                )
            ]

        await self.run_as_gm(interaction, candidates if given else requests.Deadlines())

    @handler
    async def from_command(self, context: Context, request: requests.SetSchedule) -> Reply:
        await context.game()  # The seat is checked before the date is believed.
        first = datetime.fromisoformat(request.first)
        return await _start(context, Recurrence(first=first, zone=request.zone, days=request.days))

    @handler
    async def from_form(self, context: Context, request: requests.AskSchedule) -> Reply:
        game = await context.game()
        kept = _kept(game)
        if context.typed:
            return await _start_or_ask(context, game, schedule_form.submitted(context.typed, kept))
        if request == requests.AskSchedule():
            return schedule_form.form(game, kept.but(at=kept.at or "20:00"))
        return schedule_form.form(game, TypedSchedule.carried_by(request))

    @handler
    async def from_words(self, context: Context, request: requests.ReadSchedule) -> Reply:
        return await _start_or_ask(context, await context.game(), TypedSchedule.carried_by(request))


def _schedule_of(game: Game) -> Schedule:
    if not game.seating.schedule:
        raise Refusal("This campaign has no deadlines. Set them with /gm schedule.")
    return game.seating.schedule


async def _start_or_ask(context: Context, game: Game, words: TypedSchedule) -> Reply:
    try:
        chosen = words.read()
    except Unclear as unclear:
        return schedule_form.question(game, words, unclear)
    return await _start(context, chosen)


async def _start(context: Context, chosen: Recurrence) -> Reply:
    async with context.change() as (game, _):
        return await game.compute(_set, game, chosen)


def _set(game: Game, chosen: Recurrence) -> Reply:
    due = deadlines.first_due(game.seating.schedule, chosen)
    if due is None:
        raise Refusal("That time has passed. Choose a later one with /gm schedule.")
    was = _in_words(game)
    deadlines.start(game, chosen, due)
    if _in_words(game) == was:
        return timetable(game, "Nothing changed: those were already the deadlines.")
    notifying.announce(game, "Deadlines", *_in_words(game))
    stands = "" if chosen.after(due - 1) == due else " This deadline is still extended."
    return timetable(game, f"✅ Set.{stands} {next_step(game).advice}")


def _in_words(game: Game) -> list[str]:
    kept = game.seating.schedule
    return [f"{kept.when}.", deadline_line(game)] if kept else []


def _kept(game: Game) -> TypedSchedule:
    """The present schedule in a person's words, for whatever they leave out."""
    if not game.seating.schedule:
        return TypedSchedule()
    kept = game.seating.schedule.when
    return TypedSchedule(
        zone=zone_label(kept.zone),
        day=days.label(deadlines.coming(game.seating.schedule)),
        at=times.words(kept.first.time()),
        repeat=periods.LABELS[kept.days],
    )
