"""The private messages that the clock sends."""

from collections.abc import Sequence

from bot import schedule
from bot.game import Game
from bot.ui import status
from bot.ui.address import Address
from bot.ui.frame import way_home
from bot.ui.ready import gaps
from bot.ui.screen import Button, Colour, Line, Screen, Style, buttons, paragraph, screen, small
from bot.ui.sheet import alerts
from engine.facts import GM, OrgId
from engine.ruleset import Slot
from engine.text import bold


def to_player(game: Game, org: OrgId, owed: Sequence[Slot]) -> Screen:
    """The org's dangers come first, as they are the reason to file."""
    campaign = game.campaign
    name = campaign.world.name_of(org)
    lines = [
        f"{bold(name)} has not filed for {campaign.now}. If you leave it:",
        *gaps(game, org, owed)[:6],
        schedule.deadline_line(game),
    ]
    return screen(
        Colour.PRIVATE,
        *alerts(campaign.sheet(org))[:3],
        *paragraph(filter(None, lines)),
        small(f"{campaign.name} · private to {name}"),
        *buttons(Button("Give orders", Address("home", game.id, org), Style.PRIMARY)),
    )


def to_gm(game: Game, lines: Sequence[str]) -> Screen:
    resolve = Button("Resolve…", Address("ready", game.id, GM))
    return screen(
        Colour.PRIVATE,
        *map(Line, lines),
        small(f"{game.campaign.name} · {game.campaign.now}"),
        *status.decisions(game),
        *buttons(resolve, *way_home(game, GM)),
    )
