"""Who could read a channel that is about to become an org's home, or the campaign's."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import header, way_home
from bot.widgets.markdown import channel, mention
from bot.widgets.screen import (
    Button,
    Colour,
    Line,
    Screen,
    Style,
    buttons,
    paragraph,
    screen,
    small,
)
from engine.api.facts import GM, OrgId
from engine.base.text import listed, shorten

SHOWN = 20
MOVING = "Open the new channel or thread, in the campaign's server, and use /gm move there."


def who_can_read(
    game: Game, request: requests.SetHome, people: Sequence[int], roles: Sequence[str]
) -> Screen:
    org, home = request.org, request.channel
    shut_out = [mention(user) for user in game.holders(org) if user not in people]
    sure = Address(game.id, GM, request.but(sure=True))
    return screen(
        Colour.PANEL,
        *header(game, f"A home for {game.campaign.world.name_of(org)}"),
        *paragraph([f"Its secrets would go to {channel(home)}, which these can read:"]),
        Line(f"People: {listed(map(mention, people[:SHOWN]))}{'…' if people[SHOWN:] else ''}"),
        Line(f"Roles: {shorten(listed(roles), 600) or 'none'}"),
        *([Line(f"⚠️ Its own players cannot: {listed(shut_out)}", "> ")] if shut_out else []),
        *_old_secrets(game, home, besides=org),
        small("While a rival's player can read it, DMs are used instead and you are told."),
        *buttons(Button("Use this channel", sure, Style.GO), *way_home(game, GM)),
    )


def before_moving(game: Game, channel_id: int | None) -> Screen:
    """With no channel to move to, it says how to choose one."""
    head = header(game, "Move the campaign")
    if channel_id is None:
        return screen(Colour.PANEL, *head, Line(MOVING), *buttons(*way_home(game, GM)))
    move = Button("Move it here", Address(game.id, GM, requests.Move()), Style.GO)
    return screen(
        Colour.PANEL,
        *head,
        *paragraph(["Results will be posted here, starting with any that were not delivered."]),
        *_old_secrets(game, channel_id),
        small("Anyone who can see this channel can then read the public /history."),
        *buttons(move, *way_home(game, GM)),
    )


def _old_secrets(game: Game, channel_id: int, *, besides: OrgId | None = None) -> list[Line]:
    """A warning, if the channel is or was another org's home."""
    homes = {*game.seating.homes.items(), *game.seating.past_homes}
    held = any(home == channel_id and org != besides for org, home in homes)
    warning = "⚠️ This channel has been an org's home. Its old messages hold that org's secrets."
    return [Line(warning, "> ")] if held else []
