"""When each campaign's messages go: in one of a few lanes, and again after a failure."""

import asyncio

import discord

from bot.base import clock
from bot.base.faults import log_fault
from bot.delivery.sender import Sender
from bot.delivery.throttle import Throttle
from bot.services.coordinator import Coordinator
from bot.store import messages

FIRST_WAIT, LONGEST_WAIT = 2, 300
ROUND_TRIP = 0.25
"""Seconds. There are enough lanes to use all of the throttle when a request takes this long."""
GIVE_WAY_AFTER = 1
"""Seconds after which a campaign that only waits for Discord gives its lane to the next."""
HEAD_START = 0.005
"""Seconds in which the answer to whoever caused the messages has the processor to itself."""


class Outbox:
    def __init__(
        self, client: discord.Client, coordinator: Coordinator, throttle: Throttle
    ) -> None:
        self._client = client
        self._coordinator = coordinator
        self._throttle = throttle
        self._waiting: dict[str, int] = {}
        """The campaigns that wait for a lane, each with the seconds before a retry if it fails."""
        self._lanes: dict[str, asyncio.TimerHandle] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._retries: dict[str, asyncio.TimerHandle] = {}
        self._closing = False

    async def resume(self, older_than: int | None = None) -> None:
        """Take up the messages that were left by an earlier run, or by another process."""
        before = None if older_than is None else clock.now() - older_than
        left = await self._coordinator.database.query(messages.unfinished, before)
        for game_id in left:
            if game_id not in self._retries and game_id not in self._tasks:
                self.send(game_id)

    def send(self, game_id: str, wait: int = FIRST_WAIT) -> None:
        if retry := self._retries.pop(game_id, None):
            retry.cancel()
        self._waiting[game_id] = wait
        self._admit()

    async def close(self) -> None:
        """Finish the deliveries under way. The rest stay queued for the next start."""
        self._closing = True
        await asyncio.gather(*self._tasks.values())
        for retry in self._retries.values():
            retry.cancel()

    def _admit(self) -> None:
        while len(self._lanes) < self._throttle.per_second * ROUND_TRIP and not self._closing:
            game_id = next((each for each in self._waiting if each not in self._tasks), None)
            if game_id is None:
                return
            self._keep_lane(game_id)
            self._tasks[game_id] = asyncio.create_task(self._work(game_id))

    def _keep_lane(self, game_id: str) -> None:
        loop = asyncio.get_running_loop()
        self._lanes[game_id] = loop.call_later(GIVE_WAY_AFTER, self._review_lane, game_id)

    def _review_lane(self, game_id: str) -> None:
        if self._throttle.is_full:  # another campaign would only queue behind it
            self._keep_lane(game_id)
        else:
            del self._lanes[game_id]
            self._admit()

    async def _work(self, game_id: str) -> None:
        await asyncio.sleep(HEAD_START)
        wait = self._waiting.pop(game_id)
        finished = await self._deliver(game_id)
        # Closing admits no more campaigns, so send what this one has queued meanwhile.
        while self._closing and finished and game_id in self._waiting:
            del self._waiting[game_id]
            finished = await self._deliver(game_id)
        del self._tasks[game_id]
        if lane := self._lanes.pop(game_id, None):
            lane.cancel()
        if not finished and game_id not in self._waiting:
            self._retries[game_id] = asyncio.get_running_loop().call_later(
                wait, self.send, game_id, min(wait * 2, LONGEST_WAIT)
            )
        self._admit()

    async def _deliver(self, game_id: str) -> bool:
        """Returns false if it is worth trying again soon."""
        try:
            async with messages.claim(self._coordinator.database, game_id) as ours:
                return ours and await Sender(self._client, self._coordinator, game_id).deliver()
        except Exception as fault:
            log_fault("delivering messages", fault)
            return False
