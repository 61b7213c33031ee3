"""One person's request. A handler gets its game only through here, which checks their seat."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.address import Address
from bot.model.game import Game
from bot.services.coordinator import Coordinator, NoSeat
from bot.widgets.components import Popup
from bot.widgets.inputs import Typed, submitted
from bot.widgets.screen import Screen
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal

if TYPE_CHECKING:
    from bot.app.client import Bot

Interaction: TypeAlias = "discord.Interaction[Bot]"
Reply = Screen | Popup


class Seats(Flag):
    """The kinds of seat that may make a request."""

    GM = auto()
    ORG = auto()
    PUBLIC = auto()
    ACTORS = GM | ORG
    ANY = GM | ORG | PUBLIC


class NotGM(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Only the campaign's GM can do that. To give your own orders, use /declare."
        )


class Ended(Refusal):
    def __init__(self, game: Game) -> None:
        super().__init__(
            f"{game.campaign.name} has ended, so nothing in it can change. /history still works."
        )


_ON_ARCHIVES = {
    *("home", "sheet", "order", "prompts", "history", "chart", "forecast", "help", "settings"),
    *("export", "chronicle", "ratings", "epilogue"),
    *("end", "ended", "object", "leave", "retry"),
}
"""The verbs that work once a campaign has ended: reading it, taking it away, and winding it up."""


def check_open(game: Game, verb: str) -> None:
    if game.ended and verb not in _ON_ARCHIVES:
        raise Ended(game)


@dataclass(frozen=True)
class Visit:
    interaction: Interaction
    address: Address

    @property
    def coordinator(self) -> Coordinator:
        return self.interaction.client.coordinator

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def seat(self) -> str:
        return self.address.seat

    @property
    def typed(self) -> Typed:
        """The inputs of the modal that was submitted, if any."""
        return submitted(self._data.get("components", ()))

    @property
    def chosen(self) -> list[str]:
        """The values chosen in a menu."""
        return list(self._data.get("values", ()))

    @property
    def names_a_bot(self) -> bool:
        return any(person.get("bot") for person in self._people.values())

    def name_of(self, user: int) -> str:
        """Of someone chosen in a modal, for a label, which cannot show a mention."""
        person = self._people[str(user)]
        return str(person.get("global_name") or person["username"])

    @property
    def _people(self) -> Any:
        return self._data.get("resolved", {}).get("users", {})

    @property
    def _data(self) -> Any:
        return self.interaction.data or {}

    async def game(self) -> Game:
        return self._admitted(await self.coordinator.read(self.address.game))

    @asynccontextmanager
    async def change(
        self, *, guild_id: int | None = None
    ) -> AsyncIterator[tuple[Game, AsyncConnection]]:
        async with self.coordinator.change(self.address.game, guild_id=guild_id) as (game, db):
            yield self._admitted(game), db

    async def go(self, address: Address) -> Reply:
        if address.verb not in ROUTES:
            raise Refusal("That button no longer does anything. Use /declare or /gm status.")
        return await ROUTES[address.verb][0](replace(self, address=address))

    def _admitted(self, game: Game) -> Game:
        kind = {GM: Seats.GM, PUBLIC: Seats.PUBLIC}.get(self.seat, Seats.ORG)
        if kind not in ROUTES[self.address.verb][1] or game.ended == "deleted":
            raise NoSeat
        if kind is Seats.PUBLIC:
            # Someone who cannot see the campaign's channel is not its public.
            allowed = (
                self.user in game.seating.people or self.interaction.channel_id == game.channel_id
            )
        else:
            exists = self.seat in (GM, *game.campaign.world.orgs, *game.campaign.world.retired)
            allowed = exists and (game.is_gm(self.user) or self.user in game.holders(self.seat))
        if not allowed:
            raise NoSeat
        check_open(game, self.address.verb)
        return game


Handler = Callable[[Visit], Awaitable[Reply]]
ROUTES: dict[str, tuple[Handler, Seats]] = {}


def route(verb: str, seats: Seats) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES[verb] = handler, seats
        return handler

    return register
