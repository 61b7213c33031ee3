"""A seat's letters, newest first: all of them, or those with one rival."""

from collections.abc import Iterator, Sequence

from bot.forms.letter_refs import reply_ref, write_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.requests import ANONYMOUS
from bot.screens import letters as screens
from bot.screens.frame import bottom_row
from bot.screens.history import byline
from bot.widgets.controls import Button, Option, buttons, menu
from bot.widgets.paging import fits
from bot.widgets.screen import Block, Colour, Line, Screen, heading, screen, small, title
from engine.api.facts import GM, Seat
from engine.base.text import counted
from engine.play.dealings import letters
from engine.play.dealings.letters import Letter, Write
from engine.play.dealings.letters_known import reached, selves

PAGE = 6
"""The most letters on a page. Fewer fit if they are long."""


def correspondence(
    game: Game, seat: Seat, asked: requests.Letters, found: Sequence[Letter]
) -> Screen:
    """`found` begins at the page's first letter, and has one more than a page if there is one."""
    here = Address(game.id, seat, asked)
    head, foot = _head(game, seat, asked.rival), _foot(game, seat, asked.rival)
    shown, count = list[Block](), 0
    for group in _groups(game, seat, found[:PAGE]):
        if shown and not fits([*head, *shown, *group, *_paging(here, asked, 1, more=True), *foot]):
            break
        shown, count = shown + group, count + 1
    paging = _paging(here, asked, count, more=count < len(found))
    shown = shown or [Line("No letters.", gap=True)]
    return screen(Colour.PRIVATE, *head, *shown, *paging, *foot)


def _head(game: Game, seat: Seat, rival: str) -> list[Block]:
    head: list[Block] = [title(_name(game, rival)), byline(game, seat)]
    muted = game.muted_by(seat)
    if rival in muted:
        head.append(Line("🔕 Muted. Their letters come only here, and they are not told."))
    elif muted and not rival:
        head.append(small(f"🔕 This leaves out {counted(len(muted), 'muted sender')}."))
    return head


def _groups(game: Game, seat: Seat, found: Sequence[Letter]) -> Iterator[list[Block]]:
    """Of the letters whose replies would go the same way, only the newest has the button."""
    campaign, turn, offered = game.campaign, 0, set[object]()
    for letter in found:
        group: list[Block] = (
            [] if letter.turn == turn else [heading(campaign.turn_name(letter.turn))]
        )
        group += screens.in_full(game, seat, letter)
        turn, reply = letter.turn, reply_ref(campaign, letter)
        if seat == GM:
            voices = _voices(game)
            group += screens.reply_as(
                game, letter, [org for org in reached(campaign, letter) if org in voices]
            )
        elif letter.writer not in selves(campaign, seat) and reply not in offered:
            offered.add(reply)
            group += buttons(*screens.reply_button(game, seat, letter))
        yield group


def _paging(here: Address, asked: requests.Letters, count: int, *, more: bool) -> Sequence[Block]:
    newest = Button("‹ Newest", here.to(asked.but(skip=0)), disabled=not asked.skip)
    older = Button("Older ›", here.to(asked.but(skip=asked.skip + count)), disabled=not more)
    return buttons(newest, older) if asked.skip or more else []


def _foot(game: Game, seat: Seat, rival: str) -> list[Block]:
    campaign, home, muted = game.campaign, Address(game.id, seat), game.muted_by(seat)
    others = [*(each.value for each in campaign.rivals(seat)), *([] if seat == GM else [ANONYMOUS])]
    threads = [
        Option(_name(game, each), home.to(requests.Letters(rival=each)), "Muted" * (each in muted))
        for each in others
        if each != rival
    ]
    controls = [Button("All letters", home.to(requests.Letters()))] if rival else []
    voices = []
    if seat == GM:
        write = write_ref(campaign)
        voices = [Option(_name(game, org), Address(game.id, org, write)) for org in _voices(game)]
    elif not (game.ended or letters.why_not(campaign, seat)):
        write = write_ref(campaign, rival if rival in campaign.world.orgs else "")
        controls.append(Button(Write.label, home.to(write)))
        if rival in others:
            mute = requests.Mute(rival=rival, on=rival not in muted)
            controls.append(Button("Mute" if mute.on else "Unmute", home.to(mute)))
    return [
        *menu("Only letters with…", threads),
        *menu("Write as…", voices),
        *bottom_row(game, seat, *controls),
    ]


def _voices(game: Game) -> list[str]:
    """The orgs on autopilot for which the GM can write now."""
    piloted = () if game.ended else game.campaign.piloted
    return [org for org in piloted if not letters.why_not(game.campaign, org)]


def _name(game: Game, rival: str) -> str:
    names = {"": screens.CORRESPONDENCE, ANONYMOUS: "Anonymous writers"}
    return names.get(rival) or game.campaign.world.name_of(rival)
