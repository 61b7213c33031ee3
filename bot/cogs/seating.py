"""Who sits where: seating and unseating players and co-GMs."""

from collections.abc import Iterable

import discord
from discord import Interaction, app_commands

from bot.membership import homes
from bot.membership.permissions import check_person
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler, reads
from bot.routing.commands import Candidate, about, from_seat, orgs_named
from bot.routing.context import Context
from bot.screens import seating, status
from bot.services import seats
from bot.services.rights import check_org
from bot.services.seats import MAX_PLAYERS
from bot.widgets import inputs
from bot.widgets.components import Reply
from bot.widgets.markdown import mention
from engine.api.facts import GM, OrgId
from engine.base.model import Refusal
from engine.base.text import bold, listed


class Seats(Cog):
    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(
        org="The org that they will play.",
        player="Who plays it.",
        replacing="Who leaves it to them.",
    )
    @app_commands.autocomplete(org=Cog.org_names)
    async def assign(
        self,
        interaction: Interaction,
        org: str,
        player: discord.User,
        replacing: discord.User | None = None,
    ) -> None:
        """Seat a player in an org, and DM them their panel."""
        request = requests.SeatPlayer(user=player.id, replacing=replacing.id if replacing else 0)

        def candidates(game: Game) -> list[Candidate]:
            check_person(player)
            return about(game, orgs_named(game, org), lambda each: request.but(org=each))

        await self.run_as_gm(interaction, candidates)

    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(player="Who leaves.", org="Which org, if they play several.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def unassign(
        self, interaction: Interaction, player: discord.User, org: str | None = None
    ) -> None:
        """Take a player out of an org. With nobody left, it plays itself."""

        def candidates(game: Game) -> list[Candidate]:
            held = [*game.orgs_of(player.id), *game.fallen_of(player.id)]
            named = orgs_named(game, org, retired=True) if org else held
            if not (meant := [each for each in held if each in named]):
                who = mention(player.id)
                raise Refusal(f"{who} does not have that seat. /gm status shows who plays what.")
            return about(game, meant, lambda each: requests.Unseat(org=each, user=player.id))

        await self.run_as_gm(interaction, candidates)

    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(
        person="They will see every secret.", remove="Take the role away instead."
    )
    async def cogm(
        self, interaction: Interaction, person: discord.User, remove: bool = False
    ) -> None:
        """Make someone a GM beside you."""

        def candidates(game: Game) -> list[Candidate]:
            check_person(person)
            return [from_seat(game, GM, requests.CoGM(user=person.id, remove=remove))]

        await self.run_as_gm(interaction, candidates)

    @reads
    def ask_who(self, game: Game, context: Context, request: requests.AskWhoPlays) -> Reply:
        if context.interaction.guild_id != game.guild_id:
            raise Refusal(
                "Players are chosen in the server. Use /gm status there, and press it again."
            )
        return seating.form(game)

    @handler
    async def seat(self, context: Context, request: requests.SeatPlayer) -> Reply:
        game, users = await context.game(), [request.user]
        if context.typed:
            request = request.but(**inputs.answers([seating.which_org(game)], context.typed))
            users = [int(user) for user in context.typed["players"]]
            if any(person.get("bot") for person in context.people.values()):
                raise Refusal("One of those is a bot. Choose people.")
        org, leaving = request.org, request.replacing
        names = {user: p.get("global_name") or p["username"] for user, p in context.people.items()}
        check_org(game, org)
        await self.members.check_in_server(game, users)
        spies = {} if request.sure else await _can_read_a_rivals_home(context, game, org, users)
        if not (users := [user for user in users if user not in spies]):
            return seating.warning(game, request, spies, names)
        readable = await _homes_open_to(context, leaving) if leaving else []
        async with context.change() as (game, _):
            check_org(game, org)
            if leaving in users:
                raise Refusal("Nobody can replace themselves. Leave that option out.")
            if len({*game.holders(org), *users} - {leaving}) > MAX_PLAYERS:
                raise Refusal(f"An org can have at most {MAX_PLAYERS} players. Unassign one first.")
            for user in users:
                await game.compute(seats.seat, game, user, org)
            name = bold(game.campaign.world.name_of(org))
            news = f"{listed(map(mention, users))} seated in {name}. Sending the panel by DM."
            if leaving:
                news += " " + await game.compute(
                    seats.vacate, game, leaving, org, readable, by=context.user
                )
        if spies:
            return seating.warning(game, request, spies, names, f"✅ {news}")
        return await game.compute(status.after, game, context.user, news)

    @handler
    async def unseat(self, context: Context, request: requests.Unseat) -> Reply:
        readable = await _homes_open_to(context, request.user)
        async with context.change() as (game, _):
            news = await game.compute(
                seats.vacate, game, request.user, request.org, readable, by=context.user
            )
        return await game.compute(status.after, game, context.user, news)

    @handler
    async def set_gm(self, context: Context, request: requests.CoGM) -> Reply:
        user, remove = request.user, request.remove
        readable = await _homes_open_to(context, user) if remove else []
        if not remove:
            await self.members.check_in_server(await context.game(), [user])
        async with context.change() as (game, _):
            seats.set_gm(game, user, remove=remove, by=context.user)
            closed = seats.shut_out(game, user, readable)
        news = f"{mention(user)} is {'no longer' if remove else 'now'} a GM."
        return await game.compute(status.after, game, context.user, " ".join([news, *closed]))


async def _can_read_a_rivals_home(
    context: Context, game: Game, org: OrgId, users: Iterable[int]
) -> dict[int, list[int]]:
    """Those who can, each with the channels."""
    found = {
        user: await homes.secrets_open_to(context.interaction.client, game, user, besides=org)
        for user in users
        if user not in game.holders(org)
    }
    return {user: channels for user, channels in found.items() if channels}


async def _homes_open_to(context: Context, user: int) -> list[OrgId]:
    """Asked before the game is locked, as Discord may be slow to say."""
    return await homes.open_to(context.interaction.client, await context.game(), user)
