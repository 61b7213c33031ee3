"""The files that a GM can download."""

import re
from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import gm_button, gm_page
from bot.widgets.controls import Button, buttons
from bot.widgets.screen import Attachment, Block, Line, Screen, small
from engine.api.facts import GM, PUBLIC

_SECRET = "🔒 It holds secrets. Keep it from the players."


def whole(game: Game, data: bytes, at: int, count: int, last_letter: int) -> Screen:
    what = "The whole campaign. Give it to /campaign start as the file, on any server."
    if count > 1:
        what = f"The whole campaign. Download all {count} parts: /campaign start needs every one."
    here = Address(game.id, GM, requests.Export(revision=game.revision, letter=last_letter))
    file = _part(_file_name(game, ""), ".jsonl.gz", data, at, count, here)
    return offer(game, Line(what), small(_SECRET), *file)


def chronicle(game: Game, request: requests.Chronicle, parts: Sequence[bytes]) -> Screen:
    public, here = request.seat == PUBLIC, Address(game.id, GM, request)
    return offer(
        game,
        Line(f"{'What everyone knows' if public else 'All that happened'}, turn by turn."),
        small("Safe to share." if public else _SECRET),
        *file_part(game, f"-chronicle-{request.seat}", ".md", parts, request.page, here),
    )


def ratings_by_turn(game: Game, parts: Sequence[bytes], page: int) -> Screen:
    return offer(
        game,
        Line("Every org's ratings, turn by turn, for a spreadsheet."),
        small(_SECRET),
        *file_part(game, "-ratings", ".csv", parts, page, Address(game.id, GM, requests.Ratings())),
    )


def set_up(game: Game, data: bytes, notes: Sequence[str], problem: str, *, secrets: bool) -> Screen:
    warning = f"⚠️ /campaign start will refuse this file until it is edited. {problem}"
    return offer(
        game,
        *map(Line, notes),
        *([Line(warning)] if problem else []),
        small(_SECRET if secrets else "Safe to share."),
        Attachment(_file_name(game, "-set-up-secret.toml" if secrets else "-set-up.toml"), data),
    )


def file_part(
    game: Game, kind: str, suffix: str, parts: Sequence[bytes], page: int, here: Address
) -> list[Block]:
    """One part of a file, with buttons for its neighbours."""
    at = min(page, len(parts) - 1)
    return _part(_file_name(game, kind), suffix, parts[at], at, len(parts), here)


def _part(name: str, suffix: str, data: bytes, at: int, count: int, here: Address) -> list[Block]:
    if count == 1:
        return [Attachment(name + suffix, data)]
    others = [other for other in (at - 1, at + 1) if 0 <= other < count]
    return [
        Line(f"Part {at + 1} of {count}. The whole is too large for one file in Discord."),
        Attachment(f"{name}-part-{at + 1}{suffix}", data),
        *buttons(*(Button(f"Part {other + 1}", here.at_page(other)) for other in others)),
    ]


def offer(game: Game, *blocks: Block) -> Screen:
    files = [
        gm_button(game, "Whole campaign", requests.Export()),
        gm_button(game, "Public chronicle", requests.Chronicle(seat="public")),
        gm_button(game, "GM's chronicle", requests.Chronicle(seat="gm")),
        gm_button(game, "Ratings", requests.Ratings()),
        gm_button(game, "Set-up to share", requests.SetUp()),
        gm_button(game, "Set-up with secrets", requests.SetUp(secrets=True)),
    ]
    return gm_page(game, "Export", *blocks, controls=files)


def _file_name(game: Game, ending: str) -> str:
    """Discord rewrites any other character, and then cannot find the file by its name."""
    words = re.findall("[a-z0-9]+", game.campaign.name.lower()) or ["campaign"]
    return f"{'-'.join(words)}-turn-{game.campaign.world.turn}{ending}"
