"""The role that the channel's report pings."""

import discord

from bot.model.game import Game
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens.frame import header
from bot.widgets.screen import Button, Colour, Line, Option, buttons, menu, paragraph, screen, small
from engine.base.model import Refusal
from engine.base.text import bold

_HOW = "In Server Settings → Roles, turn on “Allow anyone to @mention this role”."


@route("pings", Seats.GM)
async def pings(visit: Visit) -> Reply:
    game = await visit.game()
    return _screen(visit, game, await _roles(visit, game))


@route("ping", Seats.GM)
async def choose_role(visit: Visit) -> Reply:
    chosen = visit.address.number(0) or None
    roles = await _roles(visit, await visit.game())
    if chosen and not (chosen in roles and roles[chosen].mentionable):
        raise Refusal(f"That role is gone, or cannot be chosen. {_HOW}")
    async with visit.change() as (game, _):
        game.seating = game.seating.but(role=chosen)
    return _screen(visit, game, roles)


async def _roles(visit: Visit, game: Game) -> dict[int, discord.Role]:
    """Fetched, as a DM may reach a process that does not hold the server."""
    try:
        guild = await visit.interaction.client.fetch_guild(game.guild_id)
    except (discord.NotFound, discord.Forbidden):
        raise Refusal("The bot is not in this campaign's server. Invite it back first.") from None
    return {role.id: role for role in reversed(guild.roles) if not role.is_default()}


def _screen(visit: Visit, game: Game, roles: dict[int, discord.Role]) -> Reply:
    # Only what the GM could ping by hand is offered, whatever rights the bot was given.
    options = [
        Option(role.name, visit.address.to("ping", role.id))
        for role in roles.values()
        if role.mentionable and role.id != game.seating.role
    ]
    nobody = [Button("Ping nobody", visit.address.to("ping"))] if game.seating.role else []
    return screen(
        Colour.PANEL,
        *header(game, "Pings"),
        *paragraph(_state(game.seating.role, roles)),
        Line("Players get a notification of their own report either way."),
        small(f"Is a role missing? {_HOW} The bot never pings @everyone."),
        *menu("Choose a role to ping…", options),
        *buttons(*nobody, Button("Settings", visit.address.to("settings"))),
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
