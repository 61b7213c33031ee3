"""One person's request. Its handler gets the game from here, with the seat checked."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

import discord
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.address import Address
from bot.model.game import Game
from bot.services.coordinator import Coordinator
from bot.services.rights import Caller
from bot.widgets.inputs import Typed, submitted
from engine.api.facts import Seat


@dataclass(frozen=True)
class Context:
    interaction: discord.Interaction
    address: Address
    coordinator: Coordinator

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def seat(self) -> Seat:
        return self.address.seat

    @property
    def caller(self) -> Caller:
        return Caller(self.user, self.interaction.channel_id, self.address)

    @property
    def typed(self) -> Typed:
        """The inputs of the modal that was submitted, if any."""
        return submitted(self._data.get("components", ()))

    @property
    def chosen(self) -> list[str]:
        """The values chosen in a menu."""
        return list(self._data.get("values", ()))

    @property
    def people(self) -> dict[int, Any]:
        """Discord's record of each person who was chosen in a modal."""
        chosen = self._data.get("resolved", {}).get("users", {}) if self.typed else {}
        return {int(user): record for user, record in chosen.items()}

    @property
    def _data(self) -> Any:
        return self.interaction.data or {}

    async def game(self) -> Game:
        return self.caller.admitted_to(await self.coordinator.read(self.address.game))

    def change(
        self, *, guild_id: int | None = None
    ) -> AbstractAsyncContextManager[tuple[Game, AsyncConnection]]:
        return self.coordinator.change_for(self.caller, guild_id=guild_id)
