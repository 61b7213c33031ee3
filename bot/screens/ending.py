"""The ways to end a campaign, and its epilogue."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Chapter, Game
from bot.screens import letters, report
from bot.screens.exports import file_part
from bot.screens.frame import confirm, gm_page
from bot.screens.history import turn_buttons
from bot.widgets.controls import Button, Option, Style, buttons, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Colour, Line, Screen, heading, screen, small, title
from engine.api.facts import GM, PUBLIC
from engine.base.text import bold
from engine.play import reports
from engine.play.dealings.letters import Letter

_WAYS: dict[requests.Way, tuple[str, str, str]] = {
    "archive": (
        "Archive",
        "Frees the channel. Secrets stay secret.",
        "The clock stops, the channel is freed, and nothing more can change. "
        "Everyone can still read what they knew, and you can still export.",
    ),
    "reveal": (
        "Publish all secrets",
        "Archives it, with an epilogue in the channel.",
        "It is archived, and everyone in the channel can read the GM's chronicle: "
        "every secret deed, every private ruling and every letter. "
        "It names the writers of anonymous letters.",
    ),
    "delete": (
        "Delete",
        "Erases it for good.",
        "Its orgs, orders, letters and history are erased, and its players are told. "
        "Messages already sent stay in Discord. Export it first if you may want it back.",
    ),
}
"""Each way's label, hint and warning."""


def open_ways(game: Game) -> list[requests.Way]:
    """Each way goes further than the one before it, and there is no going back."""
    taken = {None: 0, "archived": 1, "revealed": 2}[game.ended]
    return list(_WAYS)[taken:]


def ask(game: Game, way: requests.Way | None) -> Screen:
    to = Address(game.id, GM).to
    if way:
        label, _, warning = _WAYS[way]
        lines = [warning, bold("This cannot be undone.")]
        return confirm(game, f"{label}?", lines, label, to(requests.End(way=way)))
    options = [
        Option(label, to(requests.AskEnd(way=each)), hint)
        for each, (label, hint, _) in _WAYS.items()
        if each in open_ways(game)
    ]
    return gm_page(
        game,
        "End the campaign",
        Line("It is already archived." if game.ended else "You will be asked to confirm."),
        *menu("Choose how…", options),
        controls=[Button("Export", to(requests.Export()))],
    )


def epilogue_notice(game: Game) -> Screen:
    read = Button("Read the epilogue", Address(game.id, PUBLIC, requests.Epilogue()), Style.PRIMARY)
    news = Line("The campaign has ended, and its GM has published every secret.")
    return screen(Colour.PUBLIC, title(f"{game.campaign.name}: epilogue"), news, *buttons(read))


def epilogue(
    game: Game,
    here: Address,
    turn: int,
    found: Sequence[Chapter],
    written: Sequence[Letter],
    page: int,
) -> Screen:
    here = here.to(requests.Epilogue(turn=turn))
    facts = [fact for chapter in found for fact in chapter.facts]
    head = [title(found[0].title if found else f"Turn {turn}"), small(game.campaign.name)]
    download = Button("Download", here.to(requests.Epilogue(turn="file")))
    foot = buttons(*turn_buttons(game, here, turn), download)
    groups = report.news(game, PUBLIC, reports.story(game.campaign, GM, facts))
    for number, letter in enumerate(written):
        groups.append(
            [*([] if number else [heading("Letters")]), *letters.in_full(game, GM, letter)]
        )
    return paged(Colour.PUBLIC, head, groups, foot, page, here)


def epilogue_file(game: Game, here: Address, parts: Sequence[bytes], page: int) -> Screen:
    file = file_part(game, "-chronicle-gm", ".md", parts, page, here)
    read = Button("Read it here", here.to(requests.Epilogue()))
    return screen(Colour.PUBLIC, *file, *buttons(read))
