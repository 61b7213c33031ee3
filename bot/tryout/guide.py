"""The bot with a guide, which posts a sign whenever there is something new to do."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import Interaction

from bot.app.client import Bot
from bot.model.address import Address
from bot.model.game import Game
from bot.model.requests import Home
from bot.routing.commands import Candidate, follow, from_seat
from bot.screens.frame import done
from bot.services import notifying
from bot.services.rights import NoSeat
from bot.store import games
from bot.tryout import sample, signs
from bot.widgets.components import Layout, Reply, components, naming
from bot.widgets.screen import Colour, Screen
from engine.api.facts import PUBLIC
from engine.base.model import Refusal
from engine.play.scenario import Scenario


class GuidedBot(Bot):
    guide: "Guide | None" = None
    """None until the simulated server has its channel and people."""

    async def setup_hook(self) -> None:
        def send(game_id: str) -> None:
            self.outbox.send(game_id)
            self.dispatch("news")

        # A command or a deadline can move the game on as well as a press can.
        self.coordinator.send = send
        await super().setup_hook()

    async def on_interaction(self, interaction: Interaction) -> None:
        if not (self.guide and await self.guide.answer(interaction)):
            await super().on_interaction(interaction)
        self.dispatch("news")

    async def on_news(self) -> None:
        await self.router.finish()  # A sign goes under the answer, where it is read last.
        if self.guide:
            await self.guide.look()


@dataclass
class Guide:
    bot: Bot
    scenario: Scenario
    guild_id: int
    channel_id: int
    gm: int
    players: Sequence[int]

    def __post_init__(self) -> None:
        self._seen: Game | None = None
        self._last_press = 0
        self._looking = asyncio.Lock()

    async def start(self) -> Reply:
        where = {"guild_id": self.guild_id, "channel_id": self.channel_id}
        game = sample.seated(self.scenario, **where, gm=self.gm, players=self.players)
        await self.bot.coordinator.start(game)
        return done("The campaign has begun.")

    async def answer(self, interaction: Interaction) -> bool:
        """Returns false if the press is not on one of the guide's buttons."""
        self._last_press = interaction.id
        data: Any = interaction.data
        try:
            request = Address.parse(data.get("custom_id", ""), signs.REQUESTS).request
        except Refusal:
            return False
        router = self.bot.router
        match request:
            case signs.OwnSeat():
                seats = partial(_seats, user=interaction.user.id)
                await router.respond(interaction, follow(router, interaction, seats))
            case signs.StartAgain():
                await router.respond(interaction, self.start())
            case signs.SeatPlayers():
                await router.respond(interaction, self._seat_players())
            case signs.ReadReport():
                await _show_report(interaction, request.since)
        return True

    async def look(self) -> None:
        """Posts the sign for whatever has changed since the last look."""
        async with self._looking:
            was, game = self._seen, await self._running()
            self._seen = game
            if game is None:
                if was:
                    await self._post_ending(was)
            elif not was or was.id != game.id or _is_seated(was) != _is_seated(game):
                sign = signs.welcome if _is_seated(game) else signs.unseated
                await self._post(game.id, sign(game))
            elif was.campaign.moment != game.campaign.moment:
                await self._post(game.id, signs.moved_on(game, self._last_press))

    async def _running(self) -> Game | None:
        return await self.bot.database.query(games.in_channel, self.channel_id)

    async def _post(self, game_id: str, sign: Screen) -> None:
        """As a message, so that it comes after the campaign's own."""
        async with self.bot.coordinator.change(game_id) as (game, _):
            notifying.write(game, PUBLIC, None, [sign])

    async def _post_ending(self, game: Game) -> None:
        with suppress(NoSeat):
            if (await self.bot.coordinator.read(game.id)).channel_id:
                await self._post(game.id, signs.ended())
                return
        # A deleted campaign has no channel to post in.
        channel = self.bot.get_partial_messageable(self.channel_id)
        await channel.send(view=Layout(components(signs.ended())))

    async def _seat_players(self) -> Reply:
        if (running := await self._running()) is None:
            raise Refusal("No campaign is running. Start one first.")
        async with self.bot.coordinator.change(running.id) as (game, _):
            if not sample.seat(game, self.players):
                raise Refusal("That seated nobody: it takes a free org, and a player without one.")
        return done("Seated. /gm assign changes who plays what.")


def _is_seated(game: Game) -> bool:
    return bool(game.seating.players)


def _seats(game: Game, user: int) -> list[Candidate]:
    return [from_seat(game, seat, Home()) for seat in game.seats_of(user)]


async def _show_report(interaction: Interaction, since: int) -> None:
    """Copies the presser's DMs to the page, without the panels that would push them out of view."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    found = False
    async for dm in interaction.user.history(after=discord.Object(since)):
        cards: list[Any] = [card.to_dict() for card in dm.components]
        if report := [card for card in cards if card["accent_color"] == Colour.PRIVATE]:
            await interaction.followup.send(
                view=Layout(report), allowed_mentions=naming(report), ephemeral=True
            )
            found = True
    onward = components(signs.after_report(found=found))
    await interaction.followup.send(view=Layout(onward), ephemeral=True)
