"""Setting a campaign's deadlines, by command or from a form."""

from datetime import datetime

from discord import Interaction, app_commands

from bot.dates import days, periods, times, zones
from bot.dates.typed_schedule import TypedSchedule
from bot.dates.words import Unclear
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import Recurrence, zone_label
from bot.routing.cog import UNDER_GM, Cog, Suggestions, handler, offered
from bot.routing.commands import Candidate, from_seat
from bot.routing.context import Context
from bot.screens import schedule_form
from bot.screens.deadlines import timetable
from bot.screens.frame import deadline_line
from bot.screens.next_step import next_step
from bot.services import deadlines, notifying
from bot.widgets.components import Reply
from bot.widgets.controls import MAX_OPTIONS
from engine.api.facts import GM
from engine.base.model import Refusal


class Scheduling(Cog):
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


async def _start_or_ask(context: Context, game: Game, words: TypedSchedule) -> Reply:
    try:
        chosen = words.read()
    except Unclear as unclear:
        return schedule_form.question(game, words, unclear)
    return await _start(context, chosen)


async def _start(context: Context, chosen: Recurrence) -> Reply:
    async with context.change() as (game, _):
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
