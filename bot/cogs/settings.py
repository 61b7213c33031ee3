"""A campaign's name and pace, and the way to its other settings."""

from typing import Annotated

from pydantic import Field

from bot.forms.refs import act_ref
from bot.model.game import Game
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens import status
from bot.screens.frame import header, way_home
from bot.store import messages
from bot.widgets import inputs
from bot.widgets.components import Popup
from bot.widgets.screen import Button, Colour, buttons, paragraph, screen, small
from engine.api.facts import GM
from engine.api.ruleset import Pace
from engine.base.model import Model, Values
from engine.base.text import bold
from engine.forms.answers import read
from engine.forms.fields import Choice, Name, questions
from engine.forms.form import worded
from engine.play import acts
from engine.play.rulings import HouseRules


class Settings(Model):
    name: Name
    pace: Annotated[
        Pace,
        Field(description="How much one Resolve plays."),
        Choice("turn", "A whole turn", "Orders for later steps are filed ahead."),
        Choice("step", "One step", "Players can react between steps."),
    ]


@route("settings", Seats.GM)
async def settings(visit: Visit) -> Reply:
    game = await visit.game()
    rules = game.campaign.world.rules
    values = _settings(game) | rules.model_dump(mode="json")

    def lines(model: type[Model]) -> list[str]:
        return [
            f"{each.label}: {bold(worded(each, values[each.key]))}" for each in questions(model)
        ]

    house_rules = [
        Button(form.label, act_ref(form).address(visit.address, "open"))
        for form in acts.forms(game.campaign, GM)
        if issubclass(form.model, HouseRules)
    ]
    controls = [
        Button("Name and pace", visit.address.to("set")),
        Button("Deadlines", visit.address.to("clock")),
        Button("Pings", visit.address.to("pings")),
        *house_rules,
    ]
    return screen(
        Colour.PANEL,
        *header(game, "Settings"),
        small(game.campaign.ruleset.title),
        *paragraph(lines(Settings)),
        *paragraph(lines(type(rules))),
        *buttons(*([] if game.ended else controls), *way_home(game, GM)),
    )


@route("set", Seats.GM)
async def change_settings(visit: Visit) -> Reply:
    asked = questions(Settings)
    if not visit.typed:
        return Popup("Settings", visit.address, inputs.inputs(asked, _settings(await visit.game())))
    async with visit.change() as (game, _):
        chosen = read(Settings, _settings(game) | inputs.changes(asked, visit.typed))
        _set_pace(game, chosen.pace)
        game.campaign = game.campaign.but(name=chosen.name)
    return await visit.go(visit.address.to("settings"))


@route("live", Seats.GM)
async def live_or_by_post(visit: Visit) -> Reply:
    live = bool(visit.address.number(0))
    async with visit.change() as (game, db):
        game.seating = game.seating.but(live=live, reminds=not live)
        _set_pace(game, "step" if live else "turn")
        queue = await messages.waiting(db, game.id)
    news = (
        "✅ A live table: each Resolve plays one step, and no reminders go out by themselves."
        if live
        else "✅ Play-by-post: each Resolve plays a whole turn, and late players are reminded."
    )
    return status.status(game, visit.user, queue, news=news)


def _set_pace(game: Game, pace: Pace) -> None:
    # A Resolve button that is already on screen names what the old pace would play.
    game.revision += pace != game.campaign.pace
    game.campaign = game.campaign.but(pace=pace)


def _settings(game: Game) -> Values:
    return {"name": game.campaign.name, "pace": game.campaign.pace}
