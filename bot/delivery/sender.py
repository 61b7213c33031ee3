"""Delivers one campaign's messages, once each and in order. Only this maps a seat to a channel."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot.delivery import posting
from bot.delivery.errors import is_unknown_channel, log_trouble, problem_of
from bot.membership import homes
from bot.membership.members import Members
from bot.model.game import Game
from bot.model.messages import Problem, Queued
from bot.services import notifying
from bot.services.coordinator import Coordinator
from bot.services.rights import NoSeat
from bot.store import games, messages
from engine.api.facts import PUBLIC, Seat


class _UnsafeHome(Exception):
    """An org's home channel must not be used just now."""


class Sender:
    """One round of what is queued now. The caller sees to it that no other is under way."""

    def __init__(self, client: discord.Client, coordinator: Coordinator, game_id: str) -> None:
        self._client = client
        self._coordinator = coordinator
        self._database = coordinator.database
        self._game_id = game_id
        self._game: Game | None = None
        self._done: list[Queued] = []
        """Removed together at the end, as each commit holds up the players' orders."""
        self._begun: set[int] = set()
        """The messages whose stubs are in Discord, for a later round to find if this one fails."""
        self._members: set[int] = set()
        """Those found in this round to be in the server."""

    async def deliver(self) -> bool:
        """Returns false if Discord did not answer for some place."""
        async with self._database.write() as db:
            queue = await messages.start_sending(db, self._game_id)
        try:
            with suppress(NoSeat):
                return await self._send_all(queue)
            return True
        finally:
            if self._done:
                async with self._database.write() as db:
                    await messages.remove(db, *self._done)
                    deleted = self._game and self._game.ended == "deleted"
                    if deleted and not await messages.waiting(db, self._game_id):
                        await games.remove(db, self._game_id)

    async def _send_all(self, queue: list[Queued]) -> bool:
        set_aside: dict[int | Seat, list[Queued]] = defaultdict(list)
        held: dict[int | Seat, Problem] = {}
        for queued in queue:
            missed = set_aside[queued.place]
            if queued.problem and not Problem[queued.problem].holds:
                missed.append(queued)
            elif queued.place not in held and (problem := await self._attempt(queued, missed)):
                if problem.holds:
                    held[queued.place] = problem
                else:
                    missed.append(replace(queued, problem=problem.name))
        return Problem.UNREACHABLE not in held.values()

    async def _attempt(self, queued: Queued, missed: list[Queued]) -> Problem | None:
        """Deliver one message, given those `missed` in the same place, and record how it went."""
        # Later news makes a missed message stale, and the history has both.
        stale = [each for each in missed if each.revision < queued.revision]
        try:
            await self._send(queued)
        except _UnsafeHome:
            return await self._redirect_to_dms(queued)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            problem = problem_of(error, dm=queued.user_id is not None)
            log_trouble(self._game_id, error, problem)
            temporary = problem is Problem.UNREACHABLE
            if queued.is_for_home and not temporary:
                return await self._redirect_to_dms(queued)
            if self._is_farewell(queued) and not temporary:
                self._done.append(queued)  # nobody could put it right, so it is not kept
                return None
            async with self._coordinator.change(self._game_id) as (game, db):
                unsure = queued.unsure or temporary or queued.id in self._begun
                await messages.mark(db, queued, problem.name, unsure=unsure)
                if not problem.holds:
                    await messages.remove(db, *stale)
                if queued.user_id and is_unknown_channel(error):
                    await messages.forget_dm_channel(db, queued.user_id)
                already_told = any(each.problem == problem.name for each in (*missed, queued))
                if not temporary and not already_told:
                    notifying.undelivered(game, queued.user_id, problem)
            return problem
        self._done += [queued, *stale]
        return None

    def _is_farewell(self, queued: Queued) -> bool:
        return bool(
            queued.user_id and self._game and queued.user_id not in self._game.seating.people
        )

    async def _redirect_to_dms(self, queued: Queued) -> Problem:
        """Turns all that waits for a home channel into DMs, and ends this round for them."""
        async with self._coordinator.change(self._game_id) as (game, db):
            await messages.remove(db, *self._done)
            queue = await messages.waiting(db, game.id)
            stranded = [each for each in queue if each.place == queued.place]
            await messages.remove(db, *stranded)
            notifying.redirect_to_dms(game, queued.seat, stranded)
        return Problem.NO_ACCESS

    async def _send(self, queued: Queued) -> None:
        while channel := await self._channel_for(queued):
            if await self._post(channel, queued):
                return

    async def _post(self, channel: discord.PartialMessageable, queued: Queued) -> bool:
        """Returns false if it no longer belongs there, as a seat can be lost during a request."""
        message = None
        if queued.unsure:
            message = await posting.find(channel, queued, self._client.user)
            if not message and not await self._still_goes_to(channel, queued):
                return False
        role = self._game.seating.role if self._game else None
        message = message or await posting.begin(channel, queued, role)
        if posting.is_whole(message):
            return True
        self._begun.add(queued.id)
        if not await self._still_goes_to(channel, queued):
            await posting.withdraw(message)
            return False
        await posting.finish(message, queued)
        return True

    async def _still_goes_to(self, channel: discord.PartialMessageable, queued: Queued) -> bool:
        with suppress(_UnsafeHome):
            return await self._channel_for(queued) == channel
        return False

    async def _channel_for(self, queued: Queued) -> discord.PartialMessageable | None:
        """Checks the seat: None for someone who has left it. A DM never falls back to a channel."""
        game, dm = await self._database.query(messages.destination, queued, self._game)
        if game is None:  # an undo has cancelled it
            return None
        self._game, channel_id = game, None
        if queued.is_for_home:
            if not (channel_id := await homes.safe_home(self._client, game, queued.seat)):
                raise _UnsafeHome
        elif queued.user_id is None:
            channel_id = game.channel_id
        elif queued.seat == PUBLIC or queued.user_id in game.holders(queued.seat):
            if queued.seat != PUBLIC and await self._has_left(game, queued.user_id):
                return None
            channel_id = dm
            if dm is None:  # opening it takes a while, so the seat is checked again
                await self._open_dm(queued.user_id)
                return await self._channel_for(queued)
        return self._client.get_partial_messageable(channel_id) if channel_id else None

    async def _has_left(self, game: Game, user: int) -> bool:
        """Someone put out of the server still gets DMs if they share another with the bot."""
        if user not in self._members:
            if await Members(self._client, self._coordinator).unseat_if_left(game, user):
                return True
            self._members.add(user)
        return False

    async def _open_dm(self, user: int) -> None:
        dm = await self._client.create_dm(discord.Object(user))
        async with self._database.write() as db:
            await messages.keep_dm_channel(db, user, dm.id)
