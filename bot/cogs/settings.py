"""A campaign's name and pace, and the way to its other settings."""

from typing import Annotated

from pydantic import Field

from bot.cogs.visit import Reply, Seats, Visit, route
from bot.game import Game
from bot.store import letters
from bot.ui import inputs, status
from bot.ui.components import Popup
from bot.ui.frame import header, way_home
from bot.ui.screen import Button, Colour, buttons, paragraph, screen, small
from bot.ui.spot import act_spot
from engine import acts
from engine.answers import read
from engine.facts import GM
from engine.fields import Choice, Name, questions
from engine.forms import worded
from engine.model import Model, Values
from engine.ruleset import Pace
from engine.rulings import HouseRules
from engine.text import bold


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
        Button(form.label, act_spot(form).address(visit.address, "open"))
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
        game.table = game.table.but(live=live, reminds=not live)
        _set_pace(game, "step" if live else "turn")
        queue = await letters.waiting(db, game.id)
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
