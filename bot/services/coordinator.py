"""The turn coordinator: lock, load, let the engine run, save, then send."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import Game
from bot.store import games, journal, messages, records
from bot.store.database import Database
from engine.base.model import Refusal

MAX_CAMPAIGNS = 100


class NoSeat(Refusal):
    """The same words whether the campaign is gone or someone else's."""

    def __init__(self) -> None:
        super().__init__(
            "That belongs to a seat that you do not hold. "
            "Use /declare for your own orders, or ask the GM for a seat."
        )


class Coordinator:
    def __init__(
        self, database: Database, send: Callable[[str], None], wake: Callable[[int], None]
    ) -> None:
        self.database = database
        self.send = send
        """Starts delivering a campaign's queued messages."""
        self.wake = wake
        """Makes sure that the alarms are looked at by this time."""
        self._servers: dict[str, int] = {}

    async def server_of(self, game_id: str) -> int:
        """A campaign never changes its server, so this is read once."""
        if game_id not in self._servers:
            async with self.database.read() as db:
                if (server := await games.server_of(db, game_id)) is None:
                    raise NoSeat
            self._servers[game_id] = server
        return self._servers[game_id]

    async def read(self, game_id: str) -> Game:
        async with self.database.read() as db:
            game = await games.load(db, game_id)
        if game is None:
            raise NoSeat
        return game

    @asynccontextmanager
    async def change(
        self, game_id: str, *, guild_id: int | None = None
    ) -> AsyncIterator[tuple[Game, AsyncConnection]]:
        """All that is done to the game in this block is committed together, or none of it.

        To take a channel, give its `guild_id`: such changes and new campaigns then take turns.
        """
        async with self.database.write(lock=guild_id) as db:
            game = await games.load(db, game_id, lock=True)
            if game is None:
                raise NoSeat
            was = replace(game)
            yield game, db
            await games.save(db, game, was)
            if gone := was.seating.people - game.seating.people:
                # Before the new messages are queued, as one of those may tell them of it.
                await messages.drop_for(db, game.id, gone)
            if game.seed != was.seed:
                await journal.note_new_seed(db, game.id)
            await journal.append(db, game, was.seating.schedule)
            await messages.queue(db, game)
        if game.outgoing:
            self.send(game.id)
        if game.wake_at not in (None, was.wake_at):
            self.wake(game.wake_at or 0)

    async def start(self, game: Game, past: Sequence[dict[str, Any]] = ()) -> None:
        """A campaign that is restored brings its `past` journal."""
        async with self.database.write(lock=game.guild_id) as db:
            if game.channel_id and await games.in_channel(db, game.channel_id):
                raise Refusal(
                    "This channel already has a campaign. Start yours in another channel or thread."
                )
            if await games.count(db, game.guild_id) >= MAX_CAMPAIGNS:
                raise Refusal(
                    f"This server has {MAX_CAMPAIGNS} campaigns, which is the limit. "
                    "Archives count: a GM can delete one with /gm end."
                )
            await games.add(db, game)
            await records.restore(db, game.id, past)
            await journal.note_new_seed(db, game.id)
            await journal.append(db, game)
            await messages.queue(db, game)
        self.send(game.id)
