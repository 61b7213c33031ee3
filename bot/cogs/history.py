"""/history. Reading the journal is slow, so it is done off the event loop."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from discord import Interaction, app_commands

from bot.base.threads import in_queue
from bot.model import requests
from bot.model.game import Chapter, Game
from bot.routing.cog import Cog, handler
from bot.routing.commands import Candidate, from_seat, go_or_ask, orgs_named
from bot.routing.context import Context
from bot.screens import books
from bot.screens.history import history
from bot.store import journal
from bot.widgets.components import Reply
from engine.api.facts import PUBLIC, Seat
from engine.base.model import Refusal

TURNS_AT_ONCE = 12
"""How many turns of the journal are in memory while the books are added up."""

Turn = app_commands.Range[int, 1, 1_000_000]
_VIEWS = {"news": "", "every roll": "rolls", "books": "books"}


class History(Cog):
    @app_commands.command(name="history")
    @app_commands.describe(
        turn="Its number. The last one resolved if left out.",
        org="Only what involves this org.",
        show="The news, every roll, or the books: what moved an org's ratings.",
        since="Add up the books from this turn on.",
    )
    @app_commands.autocomplete(org=Cog.org_names)
    async def history_command(
        self,
        interaction: Interaction,
        turn: Turn | None = None,
        org: str | None = None,
        show: Literal["news", "every roll", "books"] | None = None,
        since: Turn | None = None,
    ) -> None:
        """Read what has happened, as your seat knows it."""
        user, view = interaction.user.id, _VIEWS[show or ("books" if since else "news")]
        asked = requests.History(turn=turn or 0, since=since or 0).but(view=view)

        def candidates(game: Game) -> Iterator[Candidate]:
            world = game.campaign.world
            if since and view != "books":
                raise Refusal("Only the books span several turns. Leave out since, or show books.")
            for about in orgs_named(game, org, retired=True) if org else [""]:
                for seat in [about] if user in game.holders(about) else _seats(game, user):
                    # Naming an org that has merged is how its players reach all that it knew.
                    only = "" if about == seat and seat in world.retired else about
                    viewer, to, _ = from_seat(game, seat, asked.but(about=only))
                    name = f"{world.name_of(about)}, as known to " if about else ""
                    yield Candidate(name + viewer, to)

        await self.run(interaction, candidates)

    @handler
    async def every_roll(self, context: Context, request: requests.EveryRoll) -> Reply:
        game, rolls = await context.game(), requests.History(turn=request.turn, view="rolls")
        seats = [from_seat(game, seat, rolls) for seat in _seats(game, context.user)]
        return await go_or_ask(self.router, context.interaction, seats)

    @handler
    async def history(self, context: Context, request: requests.History) -> Reply:
        game, seat = await context.game(), context.seat
        world, now = game.campaign.world, game.campaign.now
        if max(request.turn, request.since) > world.turn:
            raise Refusal(f"The campaign has reached {now}. Choose a turn up to {world.turn}.")
        if request.about and request.about not in (*world.orgs, *world.retired):
            raise Refusal("That org is not in this campaign. Use /history again.")
        if request.view == "books":
            return await self._books(context, game, request.but(turn=request.turn or world.turn))
        asked = request.but(turn=request.turn or _last_resolved(game))
        # Whoever asks for no turn wants the latest, so is also told of any acts since it.
        rows = await self.database.query(
            journal.told, game, seat, asked.turn, request.turn or world.turn
        )
        read = journal.as_chapters(game.campaign, rows, seat)
        return await in_queue(lambda: history(game, seat, asked, list(read)))

    async def _books(self, context: Context, game: Game, asked: requests.History) -> Reply:
        seat, last = context.seat, asked.turn
        if asked.since > last:
            raise Refusal(f"Turn {asked.since} comes after turn {last}. Choose an earlier since.")
        if not (org := books.whose(seat, asked)):
            return books.choose_org(game, seat, asked)
        usual = max(min(last, _last_resolved(game)) - books.USUAL_SPAN + 1, 1)
        asked = asked.but(since=asked.since or usual)
        kept: list[Chapter] = []
        for first in range(asked.since, last + 1, TURNS_AT_ONCE):
            until = min(first + TURNS_AT_ONCE - 1, last)
            rows = await self.database.query(journal.told, game, seat, first, until)
            read = journal.as_chapters(game.campaign, rows, seat)
            kept += await in_queue(partial(books.bearing_on, org, read))
        return await in_queue(lambda: books.books(game, seat, asked, kept))


def _last_resolved(game: Game) -> int:
    """The latest turn of which a step has been played, or the first."""
    turn, step = game.campaign.moment
    return turn if step else max(turn - 1, 1)


def _seats(game: Game, user: int) -> list[Seat]:
    """Players keep what their org knew after it has left the game."""
    held = [*game.seats_of(user), *game.fallen_of(user)]
    return [seat for seat in held if seat != PUBLIC] or held
