"""To answer: the questions that wait for a seat, newest first."""

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import held, report
from bot.screens.frame import bottom_row, header
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, heading, small
from engine.api.facts import GM, Fact, Prompt, Seat
from engine.base.text import aside, bold
from engine.play.campaign import Campaign


def prompts(game: Game, seat: Seat, page: int) -> Screen:
    own, piloted = list[list[Block]](), list[list[Block]]()
    for fact in reversed(game.campaign.waiting_for(seat)):
        if prompt := fact.prompt:
            (own if prompt.seat == seat else piloted).append(_question(game, seat, fact, prompt))
    if piloted:
        piloted[0].insert(0, small(f"You may answer these. {report.LEFT_ALONE}"))
    if seat == GM:
        for name, groups in (("For your ruling", own), ("For orgs on autopilot", piloted)):
            if groups:
                groups[0].insert(0, heading(name))
    head = header(game, f"To answer: {report.seat_name(game, seat)}")
    waiting = [*own, *piloted] or [[Line("Nothing is waiting for you.")]]
    if game.seating.held and seat != GM:
        waiting = [[Line(held.for_players(game))]]
    here = Address(game.id, seat, requests.Prompts())
    return paged(Colour.PRIVATE, head, waiting, bottom_row(game, seat), page, here)


def _question(game: Game, seat: Seat, fact: Fact, prompt: Prompt) -> list[Block]:
    campaign, org = game.campaign, fact.actor or fact.event.target
    if prompt.seat != seat:
        whose = [f"For {bold(campaign.world.name_of(prompt.seat))}"]
    else:
        whose = [bold(campaign.world.name_of(org))] if org not in ("", seat) else []
    label = " · ".join([*whose, campaign.turn_name(prompt.turn), _lapse(campaign, prompt)])
    return [
        Line(aside(label), gap=True),
        *map(Line, campaign.words(fact).brief),
        # The label has said whose it is, so the buttons need not.
        *report.question(game, prompt.seat, fact),
    ]


def _lapse(campaign: Campaign, prompt: Prompt) -> str:
    if prompt.lasts is None:
        return "does not lapse"
    last = prompt.turn + prompt.lasts
    if last == campaign.world.turn:
        return "⏳ lapses after this turn"
    return f"lapses after {campaign.turn_name(last)}"
