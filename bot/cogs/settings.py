"""/gm settings: a campaign's name and pace, its dealings, and the role that it pings."""

import discord
from discord import Interaction, app_commands

from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler, reads
from bot.routing.context import Context
from bot.screens import settings, status
from bot.screens.settings import OPEN_A_ROLE, NameAndPace, name_and_pace
from bot.store import messages
from bot.widgets import inputs
from bot.widgets.components import Popup, Reply
from engine.api.ruleset import Pace
from engine.base.model import Refusal
from engine.forms.answers import read
from engine.forms.fields import questions
from engine.play.campaign import Allowed


class Settings(Cog):
    @app_commands.command(name="settings", extras=UNDER_GM)
    async def settings_command(self, interaction: Interaction) -> None:
        """Change the campaign's name, pace or house rules."""
        await self.run_as_gm(interaction, requests.Settings())

    @reads
    def show(self, game: Game, context: Context, request: requests.Settings) -> Reply:
        return settings.settings(game)

    @handler
    async def edit(self, context: Context, request: requests.EditSettings) -> Reply:
        asked = questions(NameAndPace)
        if not context.typed:
            fields = inputs.inputs(asked, name_and_pace(await context.game()))
            return Popup("Settings", context.address, fields)
        async with context.change() as (game, _):
            chosen = read(NameAndPace, name_and_pace(game) | inputs.changes(asked, context.typed))
            _set_pace(game, chosen.pace)
            game.campaign = game.campaign.but(name=chosen.name)
        return await game.compute(settings.settings, game)

    @handler
    async def allow(self, context: Context, request: requests.EditDealings) -> Reply:
        asked = questions(Allowed)
        if not context.typed:
            fields = inputs.inputs(asked, (await context.game()).campaign.allowed.model_dump())
            return Popup("Dealings that orgs may have", context.address, fields)
        async with context.change() as (game, _):
            allowed = game.campaign.allowed.but(**inputs.changes(asked, context.typed))
            game.campaign = game.campaign.but(allowed=allowed)
        return await game.compute(settings.settings, game)

    @handler
    async def live_or_by_post(self, context: Context, request: requests.SetLive) -> Reply:
        live = request.live
        async with context.change() as (game, db):
            game.seating = game.seating.but(live=live, reminds=not live)
            _set_pace(game, "step" if live else "turn")
            queue = await messages.waiting(db, game.id)
        news = (
            "✅ A live table: each Resolve plays one step, and no reminders go out by themselves."
            if live
            else "✅ Play-by-post: each Resolve plays a whole turn, and late players are reminded."
        )
        return await game.compute(status.status, game, context.user, queue, news=news)

    @handler
    async def pings(self, context: Context, request: requests.Pings) -> Reply:
        game = await context.game()
        return settings.pings(game, await _roles(context, game))

    @handler
    async def choose_role(self, context: Context, request: requests.SetPing) -> Reply:
        chosen = request.role or None
        roles = await _roles(context, await context.game())
        if chosen and not (chosen in roles and roles[chosen].mentionable):
            raise Refusal(f"That role is gone, or cannot be chosen. {OPEN_A_ROLE}")
        async with context.change() as (game, _):
            game.seating = game.seating.but(role=chosen)
        return settings.pings(game, roles)


def _set_pace(game: Game, pace: Pace) -> None:
    # A Resolve button that is already on screen names what the old pace would play.
    game.revision += pace != game.campaign.pace
    game.campaign = game.campaign.but(pace=pace)


async def _roles(context: Context, game: Game) -> dict[int, discord.Role]:
    """Fetched, as a DM may reach a process that does not hold the server."""
    try:
        guild = await context.interaction.client.fetch_guild(game.guild_id)
    except (discord.NotFound, discord.Forbidden):
        raise Refusal("The bot is not in this campaign's server. Invite it back first.") from None
    return {role.id: role for role in reversed(guild.roles) if not role.is_default()}
