"""Facts as a seat reads them: as news in reports, and in full with every roll."""

from collections.abc import Iterable, Sequence

from bot.forms.refs import answer_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.widgets.controls import Button, Buttons, Style, buttons
from bot.widgets.paging import fits, pack
from bot.widgets.screen import Block, Card, Colour, Line, Screen, heading, paragraph, small
from engine.api.facts import GM, PUBLIC, Fact, Prompt, Seat, Weight
from engine.base.model import remembered
from engine.base.text import bold
from engine.play import consequences
from engine.play.campaign import Campaign
from engine.play.reports import Part

EVERY_ROLL = "Every roll"
LEFT_ALONE = "If you do not, the autopilot answers when you next resolve."


def seat_name(game: Game, seat: Seat) -> str:
    names = {GM: "GM", PUBLIC: "Everyone"}
    return names.get(seat) or game.campaign.world.name_of(seat)


def private_to(game: Game, seat: Seat) -> Line:
    return small(f"{game.campaign.name} · private to {seat_name(game, seat)}")


def news(game: Game, seat: Seat, parts: Iterable[Part]) -> list[list[Block]]:
    """A group of blocks for each item. Short routine ones stand close together, as a list."""
    groups = []
    for part in parts:
        apart = True
        for number, (lines, fact) in enumerate(part.items):
            group: list[Block] = [heading(part.heading)] if part.heading and not number else []
            stands_out = len(lines) > 1 or bool(
                fact and (fact.prompt or fact.event.weight > Weight.ROUTINE)
            )
            group += [Line(lines[0], gap=apart or stands_out), *map(Line, lines[1:])]
            groups.append([*group, *(question(game, seat, fact) if fact else ())])
            apart = stands_out
    return groups or [[Line("Nothing of note.", gap=True)]]


def results(
    game: Game, seat: Seat, facts: Iterable[Fact], *, details: bool = False
) -> list[list[Block]]:
    """A group of blocks for each fact, in full."""
    groups, section = [], ""
    for fact in facts:
        group: list[Block] = [heading(fact.section)] if fact.section not in ("", section) else []
        section, words = fact.section, game.campaign.words(fact)
        group += paragraph(words.lines)
        if details:
            group += map(small, words.details)
        groups.append([*group, *question(game, seat, fact)])
    return groups


def question(game: Game, seat: Seat, fact: Fact) -> list[Block]:
    """The buttons under a fact, if it still waits for this seat."""
    if not fact.prompt or fact.prompt.id not in _waiting(game.campaign, seat):
        return []
    whose = []
    if fact.prompt.seat != seat:
        choice = f" {LEFT_ALONE}" if len(fact.prompt.answers) > 1 else ""
        whose = [f"You answer for {seat_name(game, fact.prompt.seat)}.{choice}"]
    notes = [*whose, *consequences.of_one_tap(game.campaign, fact.prompt)]
    effects = consequences.of_accepting(game.campaign, fact.prompt.id)
    foreseen = paragraph([bold("If you accept:"), *effects] if effects else [])
    answers = _answers(game, fact.prompt, consequences.seal(effects))
    return [*foreseen, *map(small, notes), *answers]


def every_roll(game: Game, seat: Seat, turn: int) -> list[Buttons]:
    """In the channel, anyone may press it, so it must find their seat."""
    request = requests.History(turn=turn, view="rolls")
    to = Address(game.id, seat, requests.EveryRoll(turn=turn) if seat == PUBLIC else request)
    return buttons(Button(EVERY_ROLL, to))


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
def _waiting(campaign: Campaign, seat: Seat) -> set[str]:
    return {fact.prompt.id for fact in campaign.waiting_for(seat) if fact.prompt}


def _answers(game: Game, prompt: Prompt, seal: str) -> Sequence[Block]:
    """The first button carries the `seal` of what is shown above it."""
    offered = []
    for number, answer in enumerate(prompt.answers):
        ref = answer_ref(prompt, number).but(at="" if number else seal)
        to = Address(game.id, prompt.seat, ref)
        style = Style.PRIMARY if answer.action and number == 0 else Style.PLAIN
        offered.append(Button(answer.label, to, style))
    return buttons(*offered)
