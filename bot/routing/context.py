"""One person's request. Its handler gets the game from here, with the seat checked."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import discord
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import Game
from bot.services.coordinator import Coordinator
from bot.services.rights import Caller
from bot.widgets.inputs import Typed, submitted


@dataclass(frozen=True)
class Context(Caller):
    interaction: discord.Interaction
    coordinator: Coordinator

    @cached_property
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
        return self.admitted_to(await self.coordinator.read(self.address.game))

    def change(
        self, *, guild_id: int | None = None
    ) -> AbstractAsyncContextManager[tuple[Game, AsyncConnection]]:
        return self.coordinator.change_for(self, guild_id=guild_id)
