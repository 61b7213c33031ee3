"""Finds the handler of each request, and has its reply shown."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord

from bot.membership.members import Members
from bot.model.address import Address
from bot.model.requests import Request
from bot.routing.answer_in_time import respond
from bot.routing.context import Context
from bot.routing.rate_limit import RateLimit
from bot.services.coordinator import Coordinator
from bot.services.rights import NoSeat
from bot.widgets.components import MENU, Reply
from engine.base.model import Refusal

Handler = Callable[[Context, Any], Awaitable[Reply | Request]]
"""One that returns a request passes the person on to that request's handler."""

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router:
    def __init__(self, coordinator: Coordinator, members: Members) -> None:
        self.coordinator = coordinator
        self.members = members
        self.limit = RateLimit()
        self.kinds: dict[str, type[Request]] = {}
        """By verb."""
        self._handlers: dict[type[Request], Handler] = {}
        self._in_hand: set[asyncio.Task[Any]] = set()

    def add(self, kind: type[Request], handler: Handler) -> None:
        assert kind.verb not in self.kinds, f"Two handlers have the verb {kind.verb}."
        self.kinds[kind.verb], self._handlers[kind] = kind, handler

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Every button, menu and modal comes here, and is told apart by its custom id alone."""
        if interaction.type not in _PRESSES:
            return
        data: Any = interaction.data
        is_menu = data["custom_id"].rstrip("~") == MENU
        try:
            address = Address.parse(data["values"][0] if is_menu else data["custom_id"], self.kinds)
        except Refusal as refusal:
            await self.respond(interaction, _refused(refusal))
        else:
            await self.respond(interaction, self.go(interaction, address), address)

    async def go(self, interaction: discord.Interaction, address: Address) -> Reply:
        if address.game and await self.members.unseat_if_gone(interaction, address.game):
            raise NoSeat
        reply: Reply | Request = address.request
        while isinstance(reply, Request):
            caller = interaction.user.id, interaction.channel_id, address.to(reply)
            context = Context(*caller, interaction, self.coordinator)
            reply = await self._handlers[type(reply)](context, reply)
        return reply

    async def respond(
        self,
        interaction: discord.Interaction,
        work: Coroutine[Any, Any, Reply],
        pressed: Address | None = None,
    ) -> None:
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        typed = interaction.type is discord.InteractionType.modal_submit
        await respond(interaction, self.limit.run(interaction.user.id, work, typed=typed), pressed)

    async def finish(self) -> None:
        """Waits until every interaction has had its answer."""
        while self._in_hand:
            await asyncio.wait(self._in_hand)


async def _refused(refusal: Refusal) -> Reply:
    raise refusal
