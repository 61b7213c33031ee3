"""Delivers one campaign's letters, once each and in order. Only this maps a seat to a channel."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot import homes, leaving, mail, posting
from bot.coordinator import Coordinator, NoSeat
from bot.game import Game
from bot.membership import Members
from bot.store import games, letters
from bot.store.letters import Queued
from bot.undelivered import Problem, is_strange_channel, log_trouble, problem_of
from engine.facts import PUBLIC, Seat


class _Homeless(Exception):
    """An org's home channel must not be used just now."""


class Courier:
    """One round of what is queued now. The caller sees to it that no other is under way."""

    def __init__(self, client: discord.Client, coordinator: Coordinator, game_id: str) -> None:
        self._client = client
        self._coordinator = coordinator
        self._database = coordinator.database
        self._game_id = game_id
        self._game: Game | None = None
        self._done: list[Queued] = []
        """Struck off together at the end, as each commit holds up the players' orders."""
        self._begun: set[int] = set()
        """The letters whose stubs are in Discord, for a later round to find if this one fails."""
        self._members: set[int] = set()
        """Those found in this round to be in the server."""

    async def deliver(self) -> bool:
        """Returns false if Discord did not answer for some place."""
        async with self._database.write() as db:
            queue = await letters.take_out(db, self._game_id)
        try:
            with suppress(NoSeat):
                return await self._go_round(queue)
            return True
        finally:
            if self._done:
                async with self._database.write() as db:
                    await letters.remove(db, *self._done)
                    deleted = self._game and self._game.ended == "deleted"
                    if deleted and not await letters.waiting(db, self._game_id):
                        await games.remove(db, self._game_id)

    async def _go_round(self, queue: list[Queued]) -> bool:
        set_aside: dict[int | Seat, list[Queued]] = defaultdict(list)
        held: dict[int | Seat, Problem] = {}
        for letter in queue:
            missed = set_aside[letter.place]
            if letter.problem and not Problem[letter.problem].holds:
                missed.append(letter)
            elif letter.place not in held and (problem := await self._attempt(letter, missed)):
                if problem.holds:
                    held[letter.place] = problem
                else:
                    missed.append(replace(letter, problem=problem.name))
        return Problem.UNREACHABLE not in held.values()

    async def _attempt(self, letter: Queued, missed: list[Queued]) -> Problem | None:
        """Deliver one letter, given those `missed` in the same place, and record how it went."""
        # Later news makes a missed letter stale, and the history has both.
        stale = [each for each in missed if each.revision < letter.revision]
        try:
            await self._send(letter)
        except _Homeless:
            return await self._rehouse(letter)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            problem = problem_of(error, dm=letter.user_id is not None)
            log_trouble(self._game_id, error, problem)
            if letter.is_for_home and problem is not Problem.UNREACHABLE:
                return await self._rehouse(letter)
            if self._is_farewell(letter) and problem is not Problem.UNREACHABLE:
                self._done.append(letter)  # nobody could put it right, so it is not kept
                return None
            async with self._coordinator.change(self._game_id) as (game, db):
                passing = problem is Problem.UNREACHABLE
                unsure = letter.unsure or passing or letter.id in self._begun
                await letters.mark(db, letter, problem.name, unsure=unsure)
                if not problem.holds:
                    await letters.remove(db, *stale)
                if letter.user_id and is_strange_channel(error):
                    await letters.forget_dm_channel(db, letter.user_id)
                if not passing and all(each.problem != problem.name for each in (*missed, letter)):
                    mail.undelivered(game, letter.user_id, problem)
            return problem
        self._done += [letter, *stale]
        return None

    def _is_farewell(self, letter: Queued) -> bool:
        return bool(letter.user_id and self._game and letter.user_id not in self._game.table.people)

    async def _rehouse(self, letter: Queued) -> Problem:
        """Turns all that waits for a home channel into DMs, and ends this round for them."""
        async with self._coordinator.change(self._game_id) as (game, db):
            await letters.remove(db, *self._done)
            queue = await letters.waiting(db, game.id)
            stranded = [each for each in queue if each.place == letter.place]
            await letters.remove(db, *stranded)
            mail.homeless(game, letter.seat, stranded)
        return Problem.NO_ACCESS

    async def _send(self, letter: Queued) -> None:
        while channel := await self._channel_for(letter):
            if await self._post(channel, letter):
                return

    async def _post(self, channel: discord.PartialMessageable, letter: Queued) -> bool:
        """Returns false if it no longer belongs there: a request is time enough to lose a seat."""
        message = None
        if letter.unsure:
            message = await posting.find(channel, letter, self._client.user)
            if not message and not await self._still_goes_to(channel, letter):
                return False
        role = self._game.table.role if self._game else None
        message = message or await posting.begin(channel, letter, role)
        if posting.is_whole(message):
            return True
        self._begun.add(letter.id)
        if not await self._still_goes_to(channel, letter):
            await posting.withdraw(message)
            return False
        await posting.finish(message, letter)
        return True

    async def _still_goes_to(self, channel: discord.PartialMessageable, letter: Queued) -> bool:
        with suppress(_Homeless):
            return await self._channel_for(letter) == channel
        return False

    async def _channel_for(self, letter: Queued) -> discord.PartialMessageable | None:
        """The one check of the seat: nowhere, for someone who has left it.

        A DM never falls back to a channel.
        """
        async with self._database.read() as db:
            game, dm = await letters.bearings(db, letter, self._game)
        if game is None:  # an undo has cancelled it
            return None
        self._game, channel_id = game, None
        if letter.is_for_home:
            if not (channel_id := await homes.safe_home(self._client, game, letter.seat)):
                raise _Homeless
        elif letter.user_id is None:
            channel_id = game.channel_id
        elif letter.seat == PUBLIC or letter.user_id in game.holders(letter.seat):
            if letter.seat != PUBLIC and await self._has_left(game, letter.user_id):
                return None
            channel_id = dm
            if dm is None:  # opening it takes a while, so the seat is checked again
                await self._open_dm(letter.user_id)
                return await self._channel_for(letter)
        return self._client.get_partial_messageable(channel_id) if channel_id else None

    async def _has_left(self, game: Game, user: int) -> bool:
        """Someone put out of the server still gets DMs if they share another with the bot."""
        if user not in self._members:
            if await Members(self._client).has_left(game.guild_id, user):
                await leaving.left_the_server(self._client, self._coordinator, game.id, user)
                return True
            self._members.add(user)
        return False

    async def _open_dm(self, user: int) -> None:
        dm = await self._client.create_dm(discord.Object(user))
        async with self._database.write() as db:
            await letters.keep_dm_channel(db, user, dm.id)
