"""The GM's view of the clock, with its controls."""

from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import HOUR
from bot.model.seating import Schedule
from bot.screens.frame import header, way_home
from bot.services import deadlines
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
    return deadlines.deadline_line(game) or f"⏰ The deadline passed {date(kept.due)}."


def timetable(game: Game, news: str = "") -> Screen:
    home, kept = Address("home", game.id, GM), game.seating.schedule
    blocks: list[Block] = [*header(game, "Deadlines"), *paragraph([news] if news else [])]
    if kept:
        blocks += _running(game, kept, home)
    else:
        blocks.append(Line("There are no deadlines. A turn ends when you resolve it."))
        blocks += buttons(Button("Set deadlines", home.to("when"), Style.PRIMARY))
    return screen(
        Colour.PANEL,
        *blocks,
        *buttons(Button("Remind now", home.to("remind")), *way_home(game, GM)),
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
            "Only tell me", home.to("timing", "resolves", 0), "Nothing resolves until you press."
        )
        if kept.resolves
        else Option("Resolve by itself", home.to("timing", "resolves", 1)),
        Option("Wait for the deadline", home.to("timing", "early", 0))
        if kept.early
        else Option(
            "Go early when all have filed",
            home.to("timing", "early", 1),
            "On the hour. Players can then tell that everyone had filed.",
        ),
        Option(
            f"Turn reminders {'off' if reminds else 'on'}",
            home.to("timing", "reminds", int(not reminds)),
        ),
        Option("Another day or time", home.to("when")),
        Option("No more deadlines", home.to("unschedule"), "The orders are kept."),
    ]
    longer = [Option(name, home.to("extend", n, kept.due)) for n, name in EXTENSIONS.items()]
    step = game.campaign.pace == "step" and game.campaign.phase.step
    return [
        *paragraph([bold(kept.when), state(game)]),
        *([small("Each deadline plays one step. /gm settings changes that.")] if step else []),
        *paragraph(settings),
        *menu("Extend this deadline by…", [] if kept.paused else longer),
        *menu("Change…", choices),
        *buttons(
            Button("Resume", home.to("resume"), Style.GO)
            if kept.paused
            else Button("Pause", home.to("pause"))
        ),
    ]
