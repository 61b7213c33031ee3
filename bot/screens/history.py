"""The chronicle, a turn at a time, and the prompts that wait in it."""

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Chapter, Game
from bot.screens import report
from bot.screens.frame import bottom_row, header
from bot.widgets.controls import Button
from bot.widgets.paging import paged
from bot.widgets.screen import Colour, Line, Screen, small, title
from engine.api.facts import OrgId, Seat


def history(game: Game, seat: Seat, chapter: Chapter, about: OrgId, page: int) -> Screen:
    """With `about`, only what that org is known to have done."""
    world, turn = game.campaign.world, chapter.turn
    here = Address(game.id, seat, requests.History(turn=turn, about=about))
    facts = [fact for fact in chapter.facts if not about or fact.actor == about]
    scope = [f"only {world.name_of(about)}"] if about else []
    known_to = f"as known to {report.seat_name(game, seat)}"
    head = [title(chapter.title), small(" · ".join([game.campaign.name, known_to, *scope]))]
    foot = bottom_row(game, seat, *turn_buttons(game, here, turn))
    groups = report.results(game, seat, facts, details=True) or [[Line("Nothing is recorded.")]]
    return paged(Colour.PRIVATE, head, groups, foot, page, here)


def turn_buttons(game: Game, here: Address, turn: int) -> list[Button]:
    """For the turns on either side. The request must have a `turn`."""
    earlier, later = (here.to(here.request.but(turn=each)) for each in (turn - 1, turn + 1))
    return [
        Button("‹ Earlier", earlier, disabled=turn == 1),
        Button("Later ›", later, disabled=turn == game.campaign.world.turn),
    ]


def prompts(game: Game, seat: Seat, page: int) -> Screen:
    waiting = [fact.but(section="") for fact in reversed(game.campaign.waiting_for(seat))]
    groups = report.results(game, seat, waiting) or [[Line("Nothing is waiting for you.")]]
    head = header(game, f"To answer: {report.seat_name(game, seat)}")
    here = Address(game.id, seat, requests.Prompts())
    return paged(Colour.PRIVATE, head, groups, bottom_row(game, seat), page, here)
