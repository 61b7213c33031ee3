"""Who could read a channel that is about to become an org's home, or the campaign's."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.game import Game
from bot.screens.frame import gm_button, gm_page
from bot.widgets.controls import Style
from bot.widgets.markdown import channel, mention
from bot.widgets.screen import Line, Screen, small
from engine.api.facts import OrgId
from engine.base.text import listed, shorten

SHOWN = 20
MOVING = "Open the new channel or thread, in the campaign's server, and use /gm move there."


def who_can_read(
    game: Game, request: requests.SetHome, people: Sequence[int], roles: Sequence[str]
) -> Screen:
    org, home = request.org, request.channel
    shut_out = [mention(user) for user in game.holders(org) if user not in people]
    return gm_page(
        game,
        f"A home for {game.campaign.world.name_of(org)}",
        Line(f"Its secrets would go to {channel(home)}, which these can read:", gap=True),
        Line(f"People: {listed(map(mention, people[:SHOWN]))}{'…' if people[SHOWN:] else ''}"),
        Line(f"Roles: {shorten(listed(roles), 600) or 'none'}"),
        *([Line(f"⚠️ Its own players cannot: {listed(shut_out)}", "> ")] if shut_out else []),
        *_old_secrets(game, home, besides=org),
        small("While a rival's player can read it, DMs are used instead and you are told."),
        controls=[gm_button(game, "Use this channel", request.but(sure=True), Style.GO)],
    )


def before_moving(game: Game, channel_id: int | None) -> Screen:
    """With no channel to move to, it says how to choose one."""
    if channel_id is None:
        return gm_page(game, "Move the campaign", Line(MOVING))
    return gm_page(
        game,
        "Move the campaign",
        Line("Results will be posted here, starting with any that were not delivered.", gap=True),
        *_old_secrets(game, channel_id),
        small("Anyone who can see this channel can then read the public /history."),
        controls=[gm_button(game, "Move it here", requests.Move(), Style.GO)],
    )


def _old_secrets(game: Game, channel_id: int, *, besides: OrgId | None = None) -> list[Line]:
    """A warning, if the channel is or was another org's home."""
    held = any(home == channel_id and org != besides for org, home in game.seating.homes_ever)
    warning = "⚠️ This channel has been an org's home. Its old messages hold that org's secrets."
    return [Line(warning, "> ")] if held else []
