"""The turn coordinator: lock, load, let the engine run, save, then send."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.base.threads import in_thread
from bot.model import requests
from bot.model.game import Entry, Game
from bot.model.messages import Queued
from bot.services import filing, letters, turns, undo
from bot.services.rights import Caller, NoSeat
from bot.store import games, journal, messages, whole_campaign
from bot.store import letters as letter_store
from bot.store.database import Database
from bot.store.records import Row
from bot.widgets.inputs import Typed
from engine.base.model import Refusal
from engine.play.dealings.letters import Letter
from engine.play.undo import vanished

MAX_CAMPAIGNS = 100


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

    async def submit(self, caller: Caller, ref: requests.FormRef, typed: Typed) -> filing.Outcome:
        """Files an order, makes an act or sends a letter. One that is refused stays as a draft."""
        async with self.change_for(caller) as (game, db):
            if ref.is_letter:
                return await letters.submit(game, db, caller, ref, typed)
            if not ref.is_order and (
                ref.mark in game.seating.spent or await journal.has_used(db, game.id, ref.mark)
            ):
                raise Refusal("That has already been done, so it was not done again.")
            return await game.compute(filing.submit, game, caller, ref, typed)

    async def resolve(self, caller: Caller, revision: int) -> tuple[Game, str, list[Queued]]:
        """Returns the game, the name of what was played, and the messages still undelivered."""
        async with self.change_for(caller) as (game, db):
            turns.check_has_orgs(game)
            played = game.campaign.now
            if revision != game.revision:
                # No live button here: it would lie under the finger of someone tapping twice.
                raise Refusal(
                    f"That press resolved nothing: the game had moved on. It is now {played}. "
                    "Look again with /gm resolve."
                )
            await game.compute(turns.resolve, game)
            return game, played, await messages.waiting(db, game.id)

    async def undo(self, caller: Caller, request: requests.Undo) -> tuple[Game, list[Entry]]:
        """Returns the game, and the journal entries that were taken back."""
        async with self.change_for(caller) as (game, db):
            undo.check_revision(game, request.revision)
            entries = undo.since(await journal.undoable(db, game.id), request.since)
            await journal.remove(db, game.id, entries)
            before = game.campaign
            # Even an ordinary game may have any number of acts to take back.
            await in_thread(
                lambda: undo.take_back(game, entries, caller.user, reroll=request.reroll)
            )
            if gone := vanished(before, game.campaign):
                await letter_store.erase_orgs(db, game.id, gone)
        # A cancelled message may have been holding up others.
        self.send(game.id)
        return game, entries

    async def start(
        self, game: Game, past: Sequence[Row] = (), written: Sequence[Letter] = ()
    ) -> None:
        """A campaign that is restored brings its `past` journal, and the letters `written`."""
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
            await whole_campaign.restore(db, game.id, past)
            await letter_store.restore(db, game.id, written)
            await journal.append(db, game)
            await messages.queue(db, game, clock.now())
        self.send(game.id)

    async def server_of(self, game_id: str) -> int:
        """A campaign never changes its server, so this is read once."""
        if game_id not in self._servers:
            if (server := await self.database.query(games.server_of, game_id)) is None:
                raise NoSeat
            self._servers[game_id] = server
        return self._servers[game_id]

    async def read(self, game_id: str) -> Game:
        if (game := await self.database.query(games.load, game_id)) is None:
            raise NoSeat
        return game

    @asynccontextmanager
    async def change_for(
        self, caller: Caller, *, guild_id: int | None = None
    ) -> AsyncIterator[tuple[Game, AsyncConnection]]:
        """As `change`, with the caller's seat checked under the lock."""
        async with self.change(caller.address.game, guild_id=guild_id) as (game, db):
            yield caller.admitted_to(game), db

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
            if game.reported:
                await letters.with_the_reports(game, db, game.reported)
            await games.save(db, game, was)
            if gone := was.seating.people - game.seating.people:
                # Before the new messages are queued, as one of those may tell them of it.
                await messages.drop_for(db, game.id, gone)
            if game.seed != was.seed:
                await journal.note_new_seed(db, game.id)
            await journal.append(db, game, was.seating.schedule)
            await messages.queue(db, game, clock.now())
        if game.outgoing:
            self.send(game.id)
        if game.wake_at is not None and game.wake_at != was.wake_at:
            self.wake(game.wake_at)
