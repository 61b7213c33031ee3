"""Facts as a seat reads them, in reports and in the history."""

from collections.abc import Iterable, Sequence

from bot.forms.refs import answer_ref
from bot.model.address import Address
from bot.model.game import Game
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.paging import fits, pack
from bot.widgets.screen import Block, Card, Colour, Line, Screen, heading, paragraph, small
from engine.api.facts import GM, PUBLIC, Fact, Prompt, Seat
from engine.base.model import remembered
from engine.play import consequences


def seat_name(game: Game, seat: Seat) -> str:
    names = {GM: "GM", PUBLIC: "Everyone"}
    return names.get(seat) or game.campaign.world.name_of(seat)


def results(
    game: Game, seat: Seat, facts: Iterable[Fact], *, details: bool = False
) -> list[list[Block]]:
    """A group of blocks for each fact, with buttons under those that wait for this seat."""
    waiting = {fact.prompt.id for fact in game.campaign.waiting_for(seat) if fact.prompt}
    groups, section = [], ""
    for fact in facts:
        group: list[Block] = [heading(fact.section)] if fact.section not in ("", section) else []
        section = fact.section
        group += _lines(fact)
        if details:
            group += map(small, fact.details)
        if fact.prompt and fact.prompt.id in waiting:
            if fact.prompt.seat != seat:
                group.append(small(f"You answer for {seat_name(game, fact.prompt.seat)}."))
            group += map(small, consequences.of_one_tap(game.campaign, fact.prompt))
            group += _answers(game, fact.prompt)
        groups.append(group)
    return groups


def messages(
    colour: Colour,
    head: Sequence[Line],
    groups: Sequence[Sequence[Block]],
    after: Sequence[Card] = (),
) -> list[Screen]:
    """A report, split between results where it must be, followed by the cards `after`."""
    pages = pack(groups, head) if groups else []
    screens = [[Card(colour, [*head, *page])] for page in pages]
    if screens and fits(*(card.blocks for card in (*screens[-1], *after))):
        screens[-1] += after
    elif after:
        screens.append(list(after))
    return [Screen(cards) for cards in screens]


@remembered
def _lines(fact: Fact) -> Sequence[Line]:
    """Most facts go to several seats."""
    return paragraph(fact.lines)


def _answers(game: Game, prompt: Prompt) -> Sequence[Block]:
    offered = []
    for number, answer in enumerate(prompt.answers):
        to = Address(game.id, prompt.seat, answer_ref(prompt, number))
        style = Style.PRIMARY if answer.action and number == 0 else Style.PLAIN
        offered.append(Button(answer.label, to, style))
    return buttons(*offered)
