"""What every cog shares: its commands turn into requests, and its handlers answer those.

Most handlers are plain methods, marked `reads` or `changes`, which are given the game and are run
by `Game.compute`. One that must wait for Discord or the journal is a coroutine marked `handler`,
and passes its own rules and screens to `Game.compute`.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from itertools import islice
from typing import Any, TypeVar, get_args, get_type_hints

from discord import Interaction, app_commands
from discord.ext import commands

from bot.base.outage import Unavailable
from bot.model.game import Game
from bot.model.requests import Request
from bot.routing.answer_in_time import ANSWER_WITHIN
from bot.routing.commands import Candidate, Candidates, follow, from_seat, nearby
from bot.routing.context import Context
from bot.routing.router import Router
from bot.services.rights import NotGM
from bot.widgets.components import Reply
from bot.widgets.controls import MAX_OPTIONS
from engine.api.facts import GM
from engine.base.names import matches

H = TypeVar("H", bound=Callable[..., Awaitable[Reply | Request]])
C = TypeVar("C", bound="Cog")
R = TypeVar("R", bound=Request)
Plain = Callable[[C, Game, Context, R], Reply | Request]
Awaited = Callable[[C, Context, R], Awaitable[Reply | Request]]
Suggestions = list[app_commands.Choice[str]]

UNDER_GM: dict[str, Any] = {"group": "gm"}
UNDER_CAMPAIGN: dict[str, Any] = {"group": "campaign"}
"""As a command's `extras`, these have the client put it in a group, which cogs cannot share."""


def handler(method: H) -> H:
    """Marks a method as answering the kinds of request that its `request` is annotated with."""
    annotation = get_type_hints(method)["request"]
    vars(method)["handles"] = get_args(annotation) or (annotation,)
    return method


def reads(method: Plain[C, R]) -> Awaited[C, R]:
    """A handler that only looks at the game."""

    @wraps(method)
    async def look(cog: C, context: Context, request: R) -> Reply | Request:
        game = await context.game()
        return await game.compute(method, cog, game, context, request)

    return handler(look)


def changes(method: Plain[C, R]) -> Awaited[C, R]:
    """A handler that has the game locked. What it does is saved, unless it raises an error."""

    @wraps(method)
    async def change(cog: C, context: Context, request: R) -> Reply | Request:
        async with context.change() as (game, _):
            return await game.compute(method, cog, game, context, request)

    return handler(change)


def offered(labels: Iterable[str]) -> Suggestions:
    return [app_commands.Choice(name=each, value=each) for each in islice(labels, MAX_OPTIONS)]


def matching(typed: str, names: Iterable[str]) -> Suggestions:
    return offered(matches(typed, {name: name for name in names}))


class Cog(commands.Cog):
    def __init__(self, router: Router) -> None:
        self.router = router
        self.coordinator = router.coordinator
        self.database = router.coordinator.database
        self.members = router.members

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            for kind in getattr(method, "handles", ()):
                self.router.add(kind, method)

    async def run(self, interaction: Interaction, candidates: Candidates) -> None:
        await self.router.respond(interaction, follow(self.router, interaction, candidates))

    async def run_as_gm(self, interaction: Interaction, wanted: Request | Candidates) -> None:
        def candidates(game: Game) -> Iterable[Candidate]:
            if not game.is_gm(interaction.user.id):
                raise NotGM
            return [from_seat(game, GM, wanted)] if isinstance(wanted, Request) else wanted(game)

        await self.run(interaction, candidates)

    async def games_to_suggest_from(self, interaction: Interaction) -> list[Game]:
        """Autocomplete can neither wait nor explain, so without a database it finds none."""
        try:
            return await asyncio.wait_for(nearby(self.router, interaction), ANSWER_WITHIN)
        except (TimeoutError, Unavailable):
            return []

    async def org_names(self, interaction: Interaction, typed: str) -> Suggestions:
        """Org names are public within a campaign."""
        found = await self.games_to_suggest_from(interaction)
        return matching(typed, (org.label for g in found for org in g.campaign.world.choices()))
