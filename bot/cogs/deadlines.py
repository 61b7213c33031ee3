"""Setting a campaign's deadlines: by command, or from a form."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from discord import app_commands

from bot.cogs.gm import gm
from bot.dates import days, periods, times, zones
from bot.dates.typed_schedule import TypedSchedule
from bot.dates.words import Unclear
from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import Recurrence, zone_label
from bot.routing.commands import Meaning, gm_command, gm_meaning, nearby
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.respond import in_time
from bot.screens import schedule_form
from bot.screens.deadlines import timetable
from bot.screens.next_step import next_step
from bot.services import deadlines, notifying
from bot.widgets.screen import MAX_OPTIONS
from engine.api.facts import GM
from engine.base.model import Refusal

Suggestions = list[app_commands.Choice[str]]
_STAMP = "%Y%m%dT%H%M"


async def _zones(_: Interaction, typed: str) -> Suggestions:
    offers = zones.suggest(typed)[:MAX_OPTIONS]
    return [app_commands.Choice(name=each.label, value=each.words) for each in offers]


@in_time
async def _days(interaction: Interaction, typed: str) -> Suggestions:
    kept = (_kept(game).zone for game in await nearby(interaction))
    zone = interaction.namespace.zone or next(filter(None, kept), "UTC")
    return _offer(days.suggest(typed, next(iter(zones.meanings(zone)), "UTC")))


async def _times(_: Interaction, typed: str) -> Suggestions:
    return _offer(times.suggest(typed))


async def _repeats(_: Interaction, typed: str) -> Suggestions:
    return _offer(periods.suggest(typed))


@gm.command(name="schedule")
@app_commands.describe(
    zone="Whose clock the time is on: a city, a country, EST or UTC+2.",
    day="The day of the first deadline: Sunday, tomorrow or 15 March.",
    time="The time of day: 20:00, 8 pm or noon.",
    repeat="How often. Every week if left out.",
)
@app_commands.autocomplete(zone=_zones, day=_days, time=_times, repeat=_repeats)
async def set_schedule(
    interaction: Interaction, zone: str = "", day: str = "", time: str = "", repeat: str = ""
) -> None:
    """Set deadlines. With no options: see, extend or change them."""
    given = {"zone": zone, "day": day, "at": time, "repeat": repeat}

    def reading(game: Game) -> list[Meaning]:
        if not any(given.values()):
            return gm_meaning(game, "clock")
        wish = _kept(game).but(**{key: text for key, text in given.items() if text})
        try:
            chosen = wish.read()
        except Unclear:
            return [("GM", wish.address(Address("", game.id, GM), "wish"))]
        return gm_meaning(game, "schedule", f"{chosen.first:{_STAMP}}", chosen.zone, chosen.days)

    await gm_command(interaction, reading)


@route("schedule", Seats.GM)
async def from_command(visit: Visit) -> Reply:
    await visit.game()  # the seat is checked before anything in the request is believed
    address = visit.address
    first = datetime.fromisoformat(address.arg(0))
    return await _start(visit, Recurrence(first=first, zone=address.arg(1), days=address.number(2)))


@route("when", Seats.GM)
async def from_form(visit: Visit) -> Reply:
    game = await visit.game()
    kept = _kept(game)
    if visit.typed:
        return await _start_or_ask(visit, game, schedule_form.submitted(visit.typed, kept))
    if visit.address.args:
        return schedule_form.form(game, TypedSchedule.carried_by(visit.address))
    return schedule_form.form(game, kept.but(at=kept.at or "20:00"))


@route("wish", Seats.GM)
async def from_words(visit: Visit) -> Reply:
    return await _start_or_ask(visit, await visit.game(), TypedSchedule.carried_by(visit.address))


async def _start_or_ask(visit: Visit, game: Game, wish: TypedSchedule) -> Reply:
    try:
        chosen = wish.read()
    except Unclear as unclear:
        return schedule_form.question(game, wish, unclear)
    return await _start(visit, chosen)


async def _start(visit: Visit, chosen: Recurrence) -> Reply:
    async with visit.change() as (game, _):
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
    return [f"{kept.when}.", deadlines.deadline_line(game)] if kept else []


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


def _offer(labels: Iterable[str]) -> Suggestions:
    return [app_commands.Choice(name=each, value=each) for each in islice(labels, MAX_OPTIONS)]
