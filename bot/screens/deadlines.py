"""The GM's view of the clock, with its controls."""

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import HOUR, Schedule
from bot.screens.frame import deadline_line, header, way_home
from bot.widgets.markdown import date
from bot.widgets.screen import (
    Block,
    Button,
    Colour,
    Line,
    Option,
    Screen,
    Style,
    buttons,
    menu,
    paragraph,
    screen,
    small,
)
from engine.api.facts import GM
from engine.base.text import bold, counted

EXTENSIONS = {1: "An hour", 24: "A day", 48: "2 days", 72: "3 days", 168: "A week"}


def state(game: Game) -> str:
    """The clock in one line. Empty if there is none."""
    kept = game.seating.schedule
    if kept is None:
        return ""
    if kept.paused:
        return "⏸️ The clock is paused."
    return deadline_line(game) or f"⏰ The deadline passed {date(kept.due)}."


def timetable(game: Game, news: str = "") -> Screen:
    home, kept = Address(game.id, GM), game.seating.schedule
    blocks: list[Block] = [*header(game, "Deadlines"), *paragraph([news] if news else [])]
    if kept:
        blocks += _running(game, kept, home)
    else:
        blocks.append(Line("There are no deadlines. A turn ends when you resolve it."))
        blocks += buttons(Button("Set deadlines", home.to(requests.AskSchedule()), Style.PRIMARY))
    return screen(
        Colour.PANEL,
        *blocks,
        *buttons(Button("Remind now", home.to(requests.Remind())), *way_home(game, GM)),
    )


def _running(game: Game, kept: Schedule, home: Address) -> list[Block]:
    reminds, hours = game.seating.reminds, counted(kept.when.notice // HOUR, "hour")
    action = "resolve" if kept.resolves else "tell you"
    settings = [
        f"At the deadline: {bold(action)}",
        f"When all have filed: {bold(action if kept.early else 'wait')}",
        f"Reminders: {bold(f'{hours} before' if reminds else 'off')}",
    ]
    choices = [
        Option(
            "Only tell me",
            home.to(requests.SetTiming(option="resolves", on=False)),
            "Nothing resolves until you press.",
        )
        if kept.resolves
        else Option("Resolve by itself", home.to(requests.SetTiming(option="resolves", on=True))),
        Option("Wait for the deadline", home.to(requests.SetTiming(option="early", on=False)))
        if kept.early
        else Option(
            "Go early when all have filed",
            home.to(requests.SetTiming(option="early", on=True)),
            "On the hour. Players can then tell that everyone had filed.",
        ),
        Option(
            f"Turn reminders {'off' if reminds else 'on'}",
            home.to(requests.SetTiming(option="reminds", on=not reminds)),
        ),
        Option("Another day or time", home.to(requests.AskSchedule())),
        Option("No more deadlines", home.to(requests.Unschedule()), "The orders are kept."),
    ]
    longer = [
        Option(name, home.to(requests.Extend(hours=n, due=kept.due)))
        for n, name in EXTENSIONS.items()
    ]
    step = game.campaign.pace == "step" and game.campaign.phase.step
    return [
        *paragraph([bold(kept.when), state(game)]),
        *([small("Each deadline plays one step. /gm settings changes that.")] if step else []),
        *paragraph(settings),
        *menu("Extend this deadline by…", [] if kept.paused else longer),
        *menu("Change…", choices),
        *buttons(
            Button("Resume", home.to(requests.Resume()), Style.GO)
            if kept.paused
            else Button("Pause", home.to(requests.Pause()))
        ),
    ]
