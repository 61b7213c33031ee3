"""A campaign's settings, and the role that its report pings."""

from typing import Annotated

import discord
from pydantic import Field

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import house_rules
from bot.screens.frame import gm_button, gm_page, header
from bot.widgets.controls import Button, Option, buttons, menu
from bot.widgets.screen import Colour, Line, Screen, paragraph, screen, small
from engine.api.facts import GM
from engine.api.ruleset import Pace
from engine.base.model import Model, Values
from engine.base.text import bold
from engine.forms.fields import Choice, Name, questions
from engine.forms.form import worded

OPEN_A_ROLE = "In Server Settings → Roles, turn on “Allow anyone to @mention this role”."


class NameAndPace(Model):
    name: Name
    pace: Annotated[
        Pace,
        Field(description="How much one Resolve plays."),
        Choice("turn", "A whole turn", "Orders for later steps are filed ahead."),
        Choice("step", "One step", "Players can react between steps."),
    ]


def name_and_pace(game: Game) -> Values:
    return {"name": game.campaign.name, "pace": game.campaign.pace}


def settings(game: Game) -> Screen:
    rules, allowed = game.campaign.world.rules, game.campaign.allowed

    def lines(chosen: Model) -> list[Line]:
        values, model = chosen.model_dump(mode="json"), type(chosen)
        return paragraph(
            f"{each.label}: {bold(worded(each, values[each.key]))}" for each in questions(model)
        )

    controls = [
        gm_button(game, "Name and pace", requests.EditSettings()),
        gm_button(game, "Deadlines", requests.Deadlines()),
        gm_button(game, "Dealings", requests.EditDealings()),
        gm_button(game, "Pings", requests.Pings()),
        gm_button(game, house_rules.TITLE, requests.ShowRules()),
    ]
    named = NameAndPace(**name_and_pace(game))
    body = [small(game.campaign.ruleset.title), *lines(named), *lines(allowed), *lines(rules)]
    return gm_page(game, "Settings", *body, controls=[] if game.ended else controls)


def pings(game: Game, roles: dict[int, discord.Role]) -> Screen:
    home = Address(game.id, GM)
    # Only what the GM could ping by hand is offered, whatever rights the bot was given.
    options = [
        Option(role.name, home.to(requests.SetPing(role=role.id)))
        for role in roles.values()
        if role.mentionable and role.id != game.seating.role
    ]
    nobody = [Button("Ping nobody", home.to(requests.SetPing()))] if game.seating.role else []
    return screen(
        Colour.PANEL,
        *header(game, "Pings"),
        *paragraph(_state(game.seating.role, roles)),
        Line("Players get a notification of their own report either way."),
        small(f"Is a role missing? {OPEN_A_ROLE} The bot never pings @everyone."),
        *menu("Choose a role to ping…", options),
        *buttons(*nobody, Button("Settings", home.to(requests.Settings()))),
    )


def _state(chosen: int | None, roles: dict[int, discord.Role]) -> list[str]:
    if chosen is None:
        return ["The channel's report pings nobody."]
    if not (role := roles.get(chosen)):
        return ["⚠️ The role that you chose was deleted, so the channel's report pings nobody."]
    if not role.mentionable:
        return [
            f"⚠️ {bold(role.name)} is no longer open for anyone to mention.",
            "The channel's report cannot ping it, unless the bot may mention all roles.",
        ]
    return [f"The channel's report pings {bold(role.name)}."]
