"""What is stored about a person, and the last look before they leave."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import KEPT_DAYS, Game
from bot.widgets.controls import Button, Option, Style, buttons, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Screen, paragraph, title
from engine.base.text import bold

STORED = (
    "The bot stores your Discord id with your seats, the orders you file, your drafts and "
    "messages on their way to you. It keeps the id of your DM with it.",
    "It stores no Discord name, and reads nobody's chat.",
    "Letters are stored under the org's name, without your id.",
    "Your GM, and whoever hosts the bot, can read your orders and letters, and can see who wrote "
    "an anonymous one.",
    f"A campaign is kept until its GM deletes it, or for {KEPT_DAYS} days after the bot is "
    "removed from its server.",
)
_HOME = Address(request=requests.Privacy())


def explain(campaigns: Sequence[Option], page: int) -> Screen:
    groups: list[Sequence[Block]] = [
        *(paragraph([text]) for text in STORED),
        *([each] for each in menu("Leave a campaign…", campaigns)),
    ]
    foot = buttons(Button("Forget me…", _HOME.to(requests.Forget())))
    return paged(Colour.PANEL, [title("Privacy")], groups, foot, page, _HOME)


def before_leaving(game: Game, user: int, here: Address, page: int) -> Screen:
    what = "You give up your seats and drafts there. The orders that you filed stand."
    lines = [what, *_warnings(game, user)]
    return _confirm(f"Leave {game.campaign.name}?", lines, "Leave", here, page)


def before_forgetting(own: Sequence[Game], user: int, here: Address, page: int) -> Screen:
    what = (
        "You leave every campaign, on every server, and your id is erased from all of them. "
        "What you wrote stays in the story, unsigned, and your letters stay the org's. "
        "Messages already sent stay in Discord."
    )
    lines = [what, *(line for game in own for line in _warnings(game, user))]
    return _confirm("Forget you?", lines, "Forget me", here, page)


def _warnings(game: Game, user: int) -> list[str]:
    name = bold(game.campaign.name)
    if game.has_only(user):
        return [f"⚠️ Nobody else is in {name}, so it will be {bold('deleted')}."]
    if game.seating.gms == (user,):
        waits = f"⚠️ You are the only GM of {name}. It will wait for a handover. "
        return [waits + "To choose your successor, use /gm cogm first."]
    return []


def _confirm(question: str, lines: Sequence[str], label: str, here: Address, page: int) -> Screen:
    go = Button(label, here.to(here.request.but(sure=True, page=0)), Style.DANGER)
    groups = [paragraph([text]) for text in lines]
    foot = buttons(Button("Cancel", _HOME), go)
    return paged(Colour.WARNING, [title(question)], groups, foot, page, here)
