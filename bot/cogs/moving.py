"""/gm move: taking a campaign to another channel, with what could not reach the old one."""

from discord import Interaction, app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.membership.permissions import check_channel
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler
from bot.routing.commands import Candidate, go_or_ask, place_of
from bot.routing.context import Context
from bot.screens import status
from bot.screens.homes import MOVING, before_moving
from bot.services import notifying
from bot.store import games, messages
from bot.widgets.components import Reply
from bot.widgets.markdown import channel
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.text import bold


class Moving(Cog):
    @app_commands.command(extras=UNDER_GM)
    async def move(self, interaction: Interaction) -> None:
        """Move a campaign to this channel, with any results that were not delivered."""
        await self.router.respond(interaction, self._choose(interaction))

    async def _choose(self, interaction: Interaction) -> Reply:
        if interaction.guild_id is None:
            raise Refusal(MOVING)
        async with self.database.read() as db:
            own = await games.of_person(db, interaction.user.id, interaction.guild_id)
        run = [game for game in own if game.is_gm(interaction.user.id) and not game.ended]
        if not run:
            raise Refusal(
                "You run no campaign in this server. To bring one from another, "
                "use /gm export there and /campaign start here."
            )
        ask = requests.AskMove()
        meant = [
            Candidate(g.campaign.name, Address(g.id, GM, ask), place_of(interaction, g))
            for g in run
        ]
        return await go_or_ask(self.router, interaction, meant)

    @handler
    async def ask(self, context: Context, request: requests.AskMove) -> Reply:
        game, here = await context.game(), context.interaction.channel_id
        if context.interaction.guild_id != game.guild_id or here in (None, game.channel_id):
            return before_moving(game, None)
        async with self.database.read() as db:
            await _check_place(context, game, db)
        return before_moving(game, here)

    @handler
    async def move_here(self, context: Context, request: requests.Move) -> Reply:
        here = context.interaction.channel_id
        async with context.change(guild_id=context.interaction.guild_id) as (game, db):
            if here is None or context.interaction.guild_id != game.guild_id:
                raise Refusal(MOVING)
            if here != game.channel_id:
                await _check_place(context, game, db)
                game.channel_id = here
                await messages.clear_problems(db, game.id)
                notifying.announce(
                    game, game.campaign.name, "The campaign goes on in this channel."
                )
        return status.after(game, context.user, f"Results now go to {channel(here)}.")


async def _check_place(context: Context, game: Game, db: AsyncConnection) -> None:
    here = context.interaction.channel_id or 0
    check_channel(context.interaction)
    if await games.in_channel(db, here):
        raise Refusal("This channel already has a campaign. Use another channel or a thread.")
    parent = getattr(context.interaction.channel, "parent_id", None)
    for org, home in game.seating.homes.items():
        if home in (here, parent):
            raise Refusal(
                f"{channel(home)} is home to {bold(game.campaign.world.name_of(org))}, "
                "and holds its secrets. Use a channel that every player may read."
            )
