"""What the GM and the players are shown while a turn's reports wait for the GM's rulings."""

from bot.model import requests
from bot.model.game import Game
from bot.screens.frame import gm_button
from bot.widgets.controls import Buttons, buttons
from bot.widgets.markdown import countdown, date
from engine.base.text import bold, counted


def for_players(game: Game) -> str:
    """It gives no reason, as the order that waits may be covert. Empty if nothing is held."""
    if not (held := game.seating.held):
        return ""
    return f"⏳ {bold(held.name)} is resolved. Its report is coming, by {date(held.until)}."


def for_gm(game: Game) -> str:
    if not (held := game.seating.held):
        return ""
    reports = f"The players' reports of {bold(held.name)}"
    if not (left := len(held.unanswered(game.campaign))):
        return f"📨 {reports} are going out."
    limit = countdown(held.until)
    return f"⏳ {reports} wait for {counted(left, 'ruling')}. They go out anyway {limit}."


def controls(game: Game) -> list[Buttons]:
    held = game.seating.held
    if not (held and held.unanswered(game.campaign)):
        return []
    send = requests.SendReports(revision=held.revision)
    return buttons(gm_button(game, "Send the reports now", send))
