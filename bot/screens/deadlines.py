"""The GM's view of the clock, with its controls."""

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import HOUR, Schedule
from bot.screens.frame import deadline_line, gm_button, gm_page
from bot.widgets.controls import Button, Option, Style, buttons, menu
from bot.widgets.markdown import date
from bot.widgets.screen import Block, Line, Screen, paragraph, small
from engine.api.facts import GM
from engine.base.text import aside, bold, counted

EXTENSIONS = {1: "An hour", 24: "A day", 48: "2 days", 72: "3 days", 168: "A week"}
HOLDING_SHOWS = (
    "A late report shows players that someone gave a free-form order, even a covert one."
)


def state(game: Game) -> str:
    """The clock in one line. Empty if there is none."""
    schedule = game.seating.schedule
    if schedule is None:
        return ""
    if schedule.paused:
        return "⏸️ The clock is paused."
    return deadline_line(game) or f"⏰ The deadline passed {date(schedule.due)}."


def timetable(game: Game, news: str = "") -> Screen:
    blocks: list[Block] = [Line(news, gap=True)] if news else []
    if schedule := game.seating.schedule:
        blocks += _running(game, schedule)
    else:
        blocks.append(Line("There are no deadlines. A turn ends when you resolve it."))
        blocks += buttons(gm_button(game, "Set deadlines", requests.AskSchedule(), Style.PRIMARY))
    remind = gm_button(game, "Remind now", requests.Remind())
    return gm_page(game, "Deadlines", *blocks, controls=[remind])


def _running(game: Game, schedule: Schedule) -> list[Block]:
    home = Address(game.id, GM)
    reminds, hours = game.seating.reminds, counted(schedule.when.notice // HOUR, "hour")
    action = "resolve" if schedule.resolves else "tell you"
    settings = [
        f"At the deadline: {bold(action)}",
        f"When all have filed: {bold(action if schedule.early else 'wait')}",
        f"Reminders: {bold(f'{hours} before' if reminds else 'off')}",
    ]
    holds = schedule.holds and schedule.resolves
    if holds:
        settings += [
            f"Reports: {bold(f'wait up to {hours} for your rulings')}",
            aside(HOLDING_SHOWS),
        ]
    holding = home.to(requests.SetTiming(option="holds", on=not schedule.holds))
    hold = (
        Option("Send reports at once", holding)
        if holds
        else Option("Hold reports for my rulings", holding, HOLDING_SHOWS)
    )
    resolving = home.to(requests.SetTiming(option="resolves", on=not schedule.resolves))
    early = home.to(requests.SetTiming(option="early", on=not schedule.early))
    reminding = home.to(requests.SetTiming(option="reminds", on=not reminds))
    early_hint = "On the hour. Players can then tell that everyone had filed."
    choices = [
        Option("Only tell me", resolving, "Nothing resolves until you press.")
        if schedule.resolves
        else Option("Resolve by itself", resolving),
        Option("Wait for the deadline", early)
        if schedule.early
        else Option("Go early when all have filed", early, early_hint),
        *([hold] if schedule.resolves else []),
        Option(f"Turn reminders {'off' if reminds else 'on'}", reminding),
        Option("Another day or time", home.to(requests.AskSchedule())),
        Option("No more deadlines", home.to(requests.Unschedule()), "The orders are kept."),
    ]
    longer = [
        Option(name, home.to(requests.Extend(hours=n, due=schedule.due)))
        for n, name in EXTENSIONS.items()
    ]
    step = game.campaign.pace == "step" and game.campaign.phase.step
    return [
        *paragraph([bold(schedule.when), state(game)]),
        *([small("Each deadline plays one step. /gm settings changes that.")] if step else []),
        *paragraph(settings),
        *menu("Extend this deadline by…", [] if schedule.paused else longer),
        *menu("Change…", choices),
        *buttons(
            Button("Resume", home.to(requests.Resume()), Style.GO)
            if schedule.paused
            else Button("Pause", home.to(requests.Pause()))
        ),
    ]
