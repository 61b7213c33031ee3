"""What the GM should do next, from an empty campaign to a result, and the buttons that do it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.forms.refs import act_ref
from bot.model import requests
from bot.model.game import Game
from bot.screens import house_rules, panel, progress, set_up
from bot.screens.frame import bottom_row, deadline_line, gm_button, resolve_button, way_home
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.screen import Block, Line, small
from engine.api.facts import GM
from engine.api.house.system import HouseOrder
from engine.base.text import bold
from engine.forms.form import Pass
from engine.play import acts
from engine.play.rulings import Found


@dataclass(frozen=True)
class Step:
    advice: str
    request: type[requests.Request] | None = None
    """The buttons that ask for this are highlighted."""


def next_step(game: Game) -> Step:
    campaign = game.campaign
    if game.ended:
        return Step("This campaign has ended. /history and /gm export still work.")
    if _needs_rules(game):
        advice = "Next: choose the rules that decide the game. The recommended ones are filled in."
        return Step(advice, requests.ChooseRules)
    if _needs_actions(game):
        what = "an action" if campaign.world.house.tracks else "your tracks, and then your actions"
        return Step(f"Next: add {what}, under House rules.", requests.ShowRules)
    if not campaign.world.orgs:
        return Step("Next: add the players' org. A preset takes a moment.", requests.Open)
    if not game.seating.players:
        rivals = len(campaign.world.orgs) - 1
        # A file may hold a duel on purpose, but a GM who is adding orgs is led to a second rival.
        if setting_up(game) and rivals < (2 if GM in campaign.acts else 1):
            which = "another rival" if rivals else "a rival org"
            return Step(f"Next: add {which}. Two or three make a good game.", requests.Open)
        advice = "Next: seat a player, or yourself. The other orgs play themselves."
        return Step(advice, requests.AskWhoPlays)
    if _needs_play_style(game):
        advice = "Next: press Live table or Play-by-post. You can change it later."
        return Step(advice, requests.SetLive)
    if _needs_deadlines(game):
        advice = "Next: set deadlines, and the turns will run by themselves."
        return Step(advice, requests.AskSchedule)
    summary = progress.summary(game)
    if _runs_itself(game):
        regardless = "" if summary == progress.ALL_FILED else " at the deadline, even so"
        return Step(f"{summary} {campaign.now} resolves by itself{regardless}.")
    if summary == progress.ALL_FILED:
        return Step(f"{summary} Next: resolve {campaign.now}.", requests.AskResolve)
    return Step(f"{summary} You can still resolve {campaign.now}.", requests.AskResolve)


def controls(game: Game, step: Step) -> Sequence[Block]:
    """The GM screen's buttons for setting up and playing."""
    campaign = game.campaign
    offered = panel.waiting_button(game, GM)
    if _needs_rules(game):
        offered.append(_button(game, step, set_up.CHOOSE, requests.ChooseRules()))
    if setting_up(game) or not campaign.world.orgs:
        for form in acts.forms(campaign, GM):
            if issubclass(form.model, Found):
                offered.append(_button(game, step, form.label, act_ref(form)))
    if (setting_up(game) and not _needs_rules(game)) or _needs_actions(game):
        offered.append(_button(game, step, house_rules.TITLE, requests.ShowRules()))
    if not campaign.world.orgs:
        return buttons(*offered)
    offered.append(_button(game, step, "Seat a player", requests.AskWhoPlays()))
    if _needs_deadlines(game):
        offered.append(_button(game, step, "Set deadlines", requests.AskSchedule()))
    elif game.seating.schedule or not (game.seating.live or _needs_play_style(game)):
        offered.append(_button(game, step, "Deadlines", requests.Deadlines()))
    offered.append(_button(game, step, "Resolve…", requests.AskResolve()))
    return [*buttons(*offered), *(_live_or_by_post(game, step) if _needs_play_style(game) else [])]


def onward(game: Game) -> list[Block]:
    """The next step on another screen: to resolve, or else on the GM screen."""
    step = next_step(game)
    if step.request is requests.AskResolve:
        row = bottom_row(game, GM, resolve_button(game, Style.PRIMARY))
    else:
        row = buttons(*way_home(game, GM, Style.PRIMARY if step.request else Style.PLAIN))
    return [Line(step.advice, "> "), *row]


def _live_or_by_post(game: Game, step: Step) -> list[Block]:
    return [
        Line(bold("Live table or play-by-post?"), gap=True),
        small("Live table: everyone is online, and you resolve a step at a time."),
        small("Play-by-post: players file over days, and a deadline resolves the turn."),
        *buttons(
            _button(game, step, "Live table", requests.SetLive(live=True)),
            _button(game, step, "Play-by-post", requests.SetLive(live=False)),
        ),
    ]


def _button(game: Game, step: Step, label: str, request: requests.Request) -> Button:
    is_next = type(request) is step.request
    return gm_button(game, label, request, Style.PRIMARY if is_next else Style.PLAIN)


def setting_up(game: Game) -> bool:
    return bool(game.campaign.world.is_setting_up)


def _needs_rules(game: Game) -> bool:
    """A GM who goes on without answering keeps the recommended rules, so is not asked again."""
    return game.seating.asks_rules and setting_up(game) and not game.campaign.world.orgs


def _needs_actions(game: Game) -> bool:
    """Whether orgs could do nothing but pass."""
    orders, house = game.campaign.ruleset.orders, game.campaign.world.house
    return not house.actions and set(orders) == {HouseOrder, Pass}


def _needs_play_style(game: Game) -> bool:
    return game.seating.live is None and not game.seating.schedule and setting_up(game)


def _needs_deadlines(game: Game) -> bool:
    return game.seating.live is False and not game.seating.schedule and setting_up(game)


def _runs_itself(game: Game) -> bool:
    schedule = game.seating.schedule
    return bool(schedule and schedule.resolves and deadline_line(game))
