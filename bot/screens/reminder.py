"""The private messages that the clock sends."""

from collections.abc import Sequence

from bot.model.address import Address
from bot.model.game import Game
from bot.screens import status
from bot.screens.frame import bottom_row, deadline_line, resolve_button
from bot.screens.ready import gaps
from bot.screens.sheet import alerts
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.screen import Colour, Line, Screen, paragraph, screen, small
from engine.api.facts import GM, OrgId
from engine.api.ruleset import Slot
from engine.base.text import bold


def to_player(game: Game, org: OrgId, owed: Sequence[Slot]) -> Screen:
    """The org's dangers come first, as they are the reason to file."""
    campaign = game.campaign
    name = campaign.world.name_of(org)
    lines = [
        f"{bold(name)} has not filed for {campaign.now}. If you leave it:",
        *gaps(game, org, owed)[:6],
        deadline_line(game),
    ]
    return screen(
        Colour.PRIVATE,
        *alerts(campaign.sheet(org))[:3],
        *paragraph(filter(None, lines)),
        small(f"{campaign.name} · private to {name}"),
        *buttons(Button("Give orders", Address(game.id, org), Style.PRIMARY)),
    )


def to_gm(game: Game, lines: Sequence[str]) -> Screen:
    return screen(
        Colour.PRIVATE,
        *map(Line, lines),
        small(f"{game.campaign.name} · {game.campaign.now}"),
        *status.decisions(game),
        *bottom_row(game, GM, resolve_button(game)),
    )
