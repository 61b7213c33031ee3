"""What the GM should do next, from an empty campaign to a result, and the buttons that do it."""

from dataclasses import dataclass, replace

from bot.forms.refs import act_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import panel, progress
from bot.screens.frame import deadline_line, way_home
from bot.widgets.screen import Block, Button, Line, Style, buttons, small
from engine.api.facts import GM
from engine.base.text import bold
from engine.play import acts
from engine.play.rulings import Found, HouseRules

_RESOLVE = "Resolve…"


@dataclass(frozen=True)
class Step:
    advice: str
    request: type[requests.Request] | None = None
    """The buttons that ask for this are highlighted."""


def next_step(game: Game) -> Step:
    campaign = game.campaign
    if game.ended:
        return Step("This campaign has ended. /history and /gm export still work.")
    if not campaign.world.orgs:
        return Step("Next: add the players' org. A preset takes a moment.", requests.Open)
    if not game.seating.players:
        if len(campaign.world.orgs) == 1 and _setting_up(game):
            return Step("Next: add a rival org. Two or three make a good game.", requests.Open)
        return Step(
            "Next: seat a player, or yourself. The other orgs play themselves.",
            requests.AskWhoPlays,
        )
    if _unasked(game):
        return Step(
            "Next: press Live table or Play-by-post. You can change it later.", requests.SetLive
        )
    if _needs_deadlines(game):
        return Step(
            "Next: set deadlines, and the turns will run by themselves.", requests.AskSchedule
        )
    summary = progress.summary(game)
    if _runs_itself(game):
        regardless = "" if summary == progress.ALL_FILED else " at the deadline, even so"
        return Step(f"{summary} {campaign.now} resolves by itself{regardless}.")
    if summary == progress.ALL_FILED:
        return Step(f"{summary} Next: resolve {campaign.now}.", requests.AskResolve)
    return Step(f"{summary} You can still resolve {campaign.now}.", requests.AskResolve)


def controls(game: Game, step: Step) -> list[Block]:
    """The GM screen's buttons for setting up and playing."""
    campaign, home = game.campaign, Address(game.id, GM)
    offered = panel.waiting_button(home, len(campaign.waiting_for(GM)))
    for form in acts.forms(campaign, GM) if _setting_up(game) or not campaign.world.orgs else ():
        if issubclass(form.model, Found | HouseRules):
            button = Button(form.label, home.to(act_ref(form)))
            offered.append(_highlighted(button, step) if issubclass(form.model, Found) else button)
    if not campaign.world.orgs:
        return [*buttons(*offered)]
    offered += [_highlighted(button, step) for button in _playing(game, home)]
    return [*buttons(*offered), *(_live_or_by_post(home, step) if _unasked(game) else [])]


def onward(game: Game) -> list[Block]:
    """The next step on another screen: to resolve, or else on the GM screen."""
    step = next_step(game)
    if step.request is requests.AskResolve:
        offered = [
            _highlighted(Button(_RESOLVE, Address(game.id, GM, requests.AskResolve())), step),
            *way_home(game, GM),
        ]
    else:
        offered = way_home(game, GM, Style.PRIMARY if step.request else Style.PLAIN)
    return [Line(step.advice, "> "), *buttons(*offered)]


def _playing(game: Game, home: Address) -> list[Button]:
    offered = [Button("Seat a player", home.to(requests.AskWhoPlays()))]
    if _needs_deadlines(game):
        offered.append(Button("Set deadlines", home.to(requests.AskSchedule())))
    elif game.seating.schedule or not (game.seating.live or _unasked(game)):
        offered.append(Button("Deadlines", home.to(requests.Deadlines())))
    return [*offered, Button(_RESOLVE, home.to(requests.AskResolve()))]


def _live_or_by_post(home: Address, step: Step) -> list[Block]:
    return [
        Line(bold("Live table or play-by-post?")),
        small("Live table: everyone is online, and you resolve a step at a time."),
        small("Play-by-post: players file over days, and a deadline resolves the turn."),
        *buttons(
            _highlighted(Button("Live table", home.to(requests.SetLive(live=True))), step),
            _highlighted(Button("Play-by-post", home.to(requests.SetLive(live=False))), step),
        ),
    ]


def _highlighted(button: Button, step: Step) -> Button:
    return (
        replace(button, style=Style.PRIMARY) if type(button.to.request) is step.request else button
    )


def _setting_up(game: Game) -> bool:
    return (game.campaign.world.turn, game.campaign.world.step) == (1, 0)


def _unasked(game: Game) -> bool:
    return game.seating.live is None and not game.seating.schedule and _setting_up(game)


def _needs_deadlines(game: Game) -> bool:
    return game.seating.live is False and not game.seating.schedule and _setting_up(game)


def _runs_itself(game: Game) -> bool:
    kept = game.seating.schedule
    return bool(kept and kept.resolves and deadline_line(game))
