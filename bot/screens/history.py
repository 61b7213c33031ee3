"""The history, a turn at a time: as news, or with every roll."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Chapter, Game
from bot.screens import held, report
from bot.screens.frame import bottom_row
from bot.widgets.controls import Button, buttons
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, small, title
from engine.api.facts import GM, PUBLIC, Fact, Seat
from engine.play import reports
from engine.play.books import uncounted
from engine.play.dealings.letters import why_not

NEWS = "News"


def history(game: Game, seat: Seat, asked: requests.History, read: Sequence[Chapter]) -> Screen:
    """`read` has the turn that is asked for, and may have the one after it."""
    campaign, turn, about = game.campaign, asked.turn, asked.about
    here = Address(game.id, seat, asked.but(page=0))

    def facts_of(number: int) -> list[Fact]:
        every = (fact for chapter in read if chapter.turn == number for fact in chapter.facts)
        return uncounted(seat, [fact for fact in every if not about or fact.involves(about)])

    name = next((each.title for each in read if each.turn == turn), campaign.turn_name(turn))
    scope = [f"only what involves {campaign.world.name_of(about)}"] if about else []
    head: list[Block] = [title(name), byline(game, seat, *scope)]
    if game.seating.held and seat != GM:
        head.append(Line(held.for_players(game)))
    if facts_of(turn + 1):
        since = f"Since then: {campaign.turn_name(turn + 1)} ›"
        head += buttons(Button(since, here.to(here.request.but(turn=turn + 1))))

    if asked.view == "rolls":
        groups = report.results(game, seat, facts_of(turn), details=True)
        other = Button(NEWS, here.to(here.request.but(view="")))
    else:
        groups = report.news(game, seat, reports.story(campaign, seat, facts_of(turn)))
        other = Button(report.EVERY_ROLL, here.to(here.request.but(view="rolls")))
    books = Button("Books", here.to(here.request.but(view="books")))
    # Where no panel offers the correspondence any more, this does.
    is_offered = campaign.allowed.letters if seat == GM else not why_not(campaign, seat)
    letters = (
        [] if is_offered or seat == PUBLIC else [Button("Letters", here.to(requests.Letters()))]
    )
    foot = [
        *buttons(*turn_buttons(game, here, turn)),
        *bottom_row(game, seat, other, books, *letters),
    ]
    groups = groups or [[Line("Nothing is recorded.", gap=True)]]
    return paged(Colour.PRIVATE, head, groups, foot, asked.page, here)


def byline(game: Game, seat: Seat, *scope: str) -> Line:
    known_to = f"as known to {report.seat_name(game, seat)}"
    return small(" · ".join([game.campaign.name, known_to, *scope]))


def turn_buttons(game: Game, here: Address, turn: int) -> list[Button]:
    """For the turns on either side. The request must have a `turn`."""
    earlier, later = (here.to(here.request.but(turn=each)) for each in (turn - 1, turn + 1))
    return [
        Button("‹ Earlier", earlier, disabled=turn == 1),
        Button("Later ›", later, disabled=turn == game.campaign.world.turn),
    ]
