"""/privacy: what is stored about a person, leaving a campaign, and being forgotten."""

from contextlib import suppress

from discord import Interaction, app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base.threads import in_queue
from bot.membership import homes
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.routing.cog import Cog, handler
from bot.routing.commands import place_of
from bot.routing.context import Context
from bot.screens import privacy
from bot.screens.frame import done
from bot.services import notifying, seats
from bot.services.rights import NoSeat
from bot.store import games, whole_campaign
from bot.widgets.components import Reply
from bot.widgets.controls import Option
from engine.api.facts import PUBLIC, OrgId
from engine.base.model import Refusal
from engine.base.text import bold


class Privacy(Cog):
    @app_commands.command(name="privacy")
    async def privacy_command(self, interaction: Interaction) -> None:
        """See what is stored about you, leave a campaign, or be forgotten."""
        home = Address(request=requests.Privacy())
        await self.router.respond(interaction, self.router.go(interaction, home))

    @handler
    async def explain(self, context: Context, request: requests.Privacy) -> Reply:
        leave, interaction = requests.Leave(), context.interaction
        options = [
            Option(game.campaign.name, Address(game.id, PUBLIC, leave), place_of(interaction, game))
            for game in await self._games(interaction)
        ]
        return privacy.explain(options, request.page)

    @handler
    async def leave(self, context: Context, request: requests.Leave) -> Reply:
        game, user = await context.game(), context.user
        if not request.sure:
            return privacy.before_leaving(game, user, context.address, request.page)
        readable = await homes.open_to(context.interaction.client, game, user)
        async with context.change() as (game, db):
            if user not in game.seating.people:
                raise Refusal(f"You have no seat in {game.campaign.name}.")
            await _leave(game, db, user, readable)
        return done(f"You have left {bold(game.campaign.name)}.")

    @handler
    async def forget(self, context: Context, request: requests.Forget) -> Reply:
        interaction, user = context.interaction, context.user
        if not request.sure:
            own = await self._games(interaction)
            return privacy.before_forgetting(own, user, context.address, request.page)
        ever = await self.database.query(whole_campaign.ever_of, user)
        for game_id in ever:
            with suppress(NoSeat):
                await self._forget_in(interaction, game_id)
        async with self.database.write() as db:
            await whole_campaign.unaddress(db, user, f"<@{user}>")
        return done("You are forgotten.")

    async def _forget_in(self, interaction: Interaction, game_id: str) -> None:
        user = interaction.user.id
        # Someone who was put out of the server must not take its campaign with them.
        await self.members.unseat_if_gone(interaction, game_id)
        readable = await homes.open_to(
            interaction.client, await self.coordinator.read(game_id), user
        )
        async with self.coordinator.change(game_id) as (game, db):
            if (asked := game.seating.handover) and user in (asked.to, asked.by):
                game.drop_handover()
                notifying.announce(game, "No handover", "Someone named in it has left.")
            if user in game.seating.people:
                await _leave(game, db, user, readable)
        while not await self._unsign(game_id, user):
            pass

    async def _unsign(self, game_id: str, user: int) -> bool:
        """The journal is searched outside the lock. Returns False if it changed meanwhile."""
        revision = (await self.coordinator.read(game_id)).revision
        rows = await self.database.query(whole_campaign.journal_of, game_id)
        changes = await in_queue(lambda: whole_campaign.unsigned(rows, user))
        async with self.coordinator.change(game_id) as (game, db):
            if user in game.seating.people:  # a GM has just seated them again
                return True
            return game.revision == revision and await whole_campaign.unsign(
                db, game.id, user, changes
            )

    async def _games(self, interaction: Interaction) -> list[Game]:
        own = await self.database.query(games.of_person, interaction.user.id)
        return [game for game in own if not await self.members.unseat_if_gone(interaction, game.id)]


async def _leave(game: Game, db: AsyncConnection, user: int, readable: list[OrgId]) -> None:
    if game.has_only(user):
        await games.remove(db, game.id)
    else:
        await game.compute(seats.leave, game, user, readable)
