"""What many screens share: their head, the way home, and frames for the usual kinds of screen."""

from collections.abc import Iterable

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.schedule import DEADLINE
from bot.widgets.controls import Button, Buttons, Style, buttons
from bot.widgets.markdown import countdown, date
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, screen, small, title
from engine.api.facts import GM, PUBLIC, Seat


def header(game: Game, name: str) -> list[Line]:
    """Every private message names its campaign."""
    return [title(name), small(f"{game.campaign.name} · {game.campaign.now}")]


def deadline_line(game: Game) -> str:
    """For anyone to read. Empty if there is no deadline."""
    if due := game.seating.alarms.get(DEADLINE):
        return f"⏰ Orders are due {date(due)}, {countdown(due)}."
    return ""


def way_home(game: Game, seat: Seat, style: Style = Style.PLAIN) -> list[Button]:
    label = "GM screen" if seat == GM else "Panel"
    return [] if seat == PUBLIC else [Button(label, Address(game.id, seat), style)]


def bottom_row(game: Game, seat: Seat, *controls: Button) -> list[Buttons]:
    """A screen's own buttons, then the way home."""
    return buttons(*controls, *way_home(game, seat))


def gm_button(game: Game, label: str, asks: requests.Request, style: Style = Style.PLAIN) -> Button:
    return Button(label, Address(game.id, GM, asks), style)


def resolve_button(game: Game, style: Style = Style.PLAIN) -> Button:
    return gm_button(game, "Resolve…", requests.AskResolve(), style)


def gm_page(
    game: Game,
    name: str,
    *body: Block,
    controls: Iterable[Button] = (),
    colour: Colour = Colour.PANEL,
) -> Screen:
    """A screen that leads back to the GM screen."""
    return screen(colour, *header(game, name), *body, *bottom_row(game, GM, *controls))


def confirm(game: Game, question: str, lines: Iterable[str], label: str, to: Address) -> Screen:
    """A last look before something that cannot be taken back."""
    return screen(
        Colour.WARNING,
        *header(game, question),
        *paragraph(lines),
        *buttons(Button("Cancel", to.to(requests.Home())), Button(label, to, Style.DANGER)),
    )


def done(news: str, *details: str) -> Screen:
    return screen(Colour.DONE, Line(f"✅ {news}"), *map(small, details))
