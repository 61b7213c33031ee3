"""Letters as they are sent and as they arrive, and the GM's digest."""

from collections.abc import Sequence

from bot.forms.letter_refs import reply_ref, write_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import report
from bot.screens.frame import bottom_row, gm_button
from bot.widgets.controls import Button, Menu, Option, Style, buttons, menu
from bot.widgets.paging import leading
from bot.widgets.screen import Block, Colour, Line, Screen, heading, paragraph, screen, small
from engine.api.facts import GM, OrgId, Seat
from engine.api.wording import Words
from engine.base.text import counted, quoted, shorten
from engine.play.dealings import letters
from engine.play.dealings.letters import Letter, Write
from engine.play.dealings.letters_known import known_to

CORRESPONDENCE = "Correspondence"
DELIVERED, DIGESTED = 10, 8
"""The most letters that one delivery shows, and one digest. The correspondence has the rest."""


def options(game: Game, home: Address) -> list[Option]:
    """For the panel's menu of dealings."""
    if letters.why_not(game.campaign, home.seat):
        return []
    return [
        Option(Write.label, home.to(write_ref(game.campaign)), Write.hint),
        Option(CORRESPONDENCE, home.to(requests.Letters()), "Read past letters, reply or mute."),
    ]


def sender_of(letter: Letter) -> str:
    """Whom its reader files it under, and can mute."""
    return requests.ANONYMOUS if letter.hidden == "writer" else letter.writer


def in_full(game: Game, seat: Seat, letter: Letter) -> list[Block]:
    words = _words(game, seat, letter)
    return [*paragraph(words.lines), *(small(shorten(each, 150)) for each in words.details)]


def reply_button(game: Game, org: OrgId, letter: Letter) -> list[Button]:
    to = Address(game.id, org, reply_ref(game.campaign, letter))
    is_open = not (game.ended or letters.why_not(game.campaign, org))
    return [Button("Reply", to, Style.PRIMARY)] if is_open else []


def reply_as(game: Game, letter: Letter, orgs: Sequence[OrgId]) -> list[Menu]:
    """For the GM, in the voice of any of these readers."""
    name, reply = game.campaign.world.name_of, reply_ref(game.campaign, letter)
    return menu("Reply as…", [Option(name(org), Address(game.id, org, reply)) for org in orgs])


def sent(game: Game, org: OrgId, letter: Letter) -> Screen:
    """It is the same whoever reads the letter, and whether or not they have muted its writer."""
    onward = Button(CORRESPONDENCE, Address(game.id, org, requests.Letters()))
    blocks = [Line("✅ Sent."), report.private_to(game, org), *in_full(game, org, letter)]
    return screen(Colour.DONE, *blocks, *bottom_row(game, org, onward))


def delivery(game: Game, org: OrgId, arrivals: Sequence[Letter]) -> list[Screen]:
    home, groups = Address(game.id, org), list[list[Block]]()
    for letter in arrivals[:DELIVERED]:
        past = Button(CORRESPONDENCE, home.to(requests.Letters(rival=sender_of(letter))))
        controls = buttons(*reply_button(game, org, letter), past)
        groups.append([*in_full(game, org, letter), *controls])
    if rest := len(arrivals[DELIVERED:]):
        more = Line(f"And {counted(rest, 'more letter')}.", gap=True)
        groups.append([more, *buttons(Button("Read them all", home.to(requests.Letters())))])
    return report.messages(Colour.PRIVATE, [report.private_to(game, org)], groups)


def for_the_gm(game: Game, letter: Letter, piloted: Sequence[OrgId]) -> list[Screen]:
    why = small("You answer for orgs on autopilot.")
    group = [*in_full(game, GM, letter), why, *reply_as(game, letter, piloted)]
    return report.messages(Colour.PRIVATE, [report.private_to(game, GM)], [group])


def digest(game: Game, due: Sequence[Letter]) -> Screen:
    head = [heading(f"{counted(len(due), 'letter')} between orgs"), report.private_to(game, GM)]
    foot = buttons(gm_button(game, "Read them in full", requests.Letters()))
    briefly = (
        [Line(_words(game, GM, each).lines[0]), small(quoted(shorten(each.text, 80)))]
        for each in due[:DIGESTED]
    )
    shown = leading(briefly, [*foot, Line(f"And {len(due)} more."), *head])
    rest = len(due) - len(shown) // 2
    more = [Line(f"And {rest} more.")] if rest else []
    return screen(Colour.PRIVATE, *head, *shown, *more, *foot)


def _words(game: Game, seat: Seat, letter: Letter) -> Words:
    fact = known_to(game.campaign, seat, letter)
    assert fact, "A letter was fetched for a seat that does not know of it."
    return game.campaign.words(fact)
