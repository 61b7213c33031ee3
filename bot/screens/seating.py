"""Choosing who plays an org, and the warning about someone who could spy."""

from collections.abc import Mapping, Sequence

from discord import ComponentType

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import gm_page
from bot.widgets import inputs
from bot.widgets.components import Popup, part
from bot.widgets.controls import Button, Style
from bot.widgets.markdown import channel, mention
from bot.widgets.screen import Colour, Line, Screen, paragraph, small
from engine.api.facts import GM
from engine.base.text import listed
from engine.forms.fields import Question


def which_org(game: Game) -> Question:
    return inputs.asking("org", "Org", choices=game.campaign.world.choices())


def form(game: Game) -> Popup:
    people = part(ComponentType.user_select, custom_id="players", max_values=10)
    fields = [
        *inputs.inputs([which_org(game)], {}),
        inputs.labelled("Players", "Several can share an org. Each gets a DM.", people),
    ]
    return Popup("Seat a player", Address(game.id, GM, requests.SeatPlayer()), fields)


def warning(
    game: Game,
    request: requests.SeatPlayer,
    spies: Mapping[int, Sequence[int]],
    names: Mapping[int, str],
    *news: str,
) -> Screen:
    """`spies` has the channels that each can read. A label cannot show a mention, hence `names`."""
    lines = [
        f"⚠️ {mention(user)} is not seated yet. They can read a rival's past secrets in "
        f"{listed(map(channel, channels[:3]))}{' and elsewhere' if channels[3:] else ''}."
        for user, channels in spies.items()
    ]
    anyway = [
        Button(
            f"Seat {names.get(user, 'them')} anyway",
            Address(game.id, GM, request.but(user=user, sure=True)),
            Style.DANGER,
        )
        for user in spies
    ]
    return gm_page(
        game,
        f"A seat in {game.campaign.world.name_of(request.org)}",
        *map(Line, news),
        *paragraph(lines),
        small("Hide that from them first. While they can read a home, its org gets DMs instead."),
        controls=anyway,
        colour=Colour.WARNING,
    )
