"""Rings each campaign's alarms when they fall due. They are stored, so a restart misses none."""

import asyncio
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.base.faults import log_fault
from bot.base.shards import Shards
from bot.model.game import HANDOVER, Game
from bot.model.schedule import DEADLINE, EARLY, RELEASE, REMINDER
from bot.services import deadline_alarms, ending, handover, holding
from bot.services.coordinator import Coordinator
from bot.services.rights import NoSeat
from bot.store import all_campaigns

Handler = Callable[[Game, AsyncConnection, int], Awaitable[None]]
"""Takes the locked game, its transaction, and the time for which the alarm was set."""

HANDLERS: dict[str, Handler] = {
    REMINDER: deadline_alarms.before_the_deadline,
    DEADLINE: deadline_alarms.at_the_deadline,
    EARLY: deadline_alarms.after_a_lull,
    RELEASE: holding.stop_waiting,
    HANDOVER: handover.take_over,
    ending.GIVE_UP: ending.give_up,
}
RETRY = 60
TAKEOVER = 10
"""Seconds after which any process may take over work that another has left undone."""
BETWEEN_CAMPAIGNS = 0.02
"""Seconds between two campaigns, in which players have the database and the processor."""


class Alarms:
    """Sleeps until the next alarm, and takes one campaign at a time so that players can get in."""

    def __init__(self, coordinator: Coordinator, shards: Shards) -> None:
        self._coordinator = coordinator
        self._shards = shards
        self._held = True
        self._timer: asyncio.TimerHandle | None = None
        self._next: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._closing = False

    def hold(self) -> None:
        """Nobody can file while the bot is cut off, so alarms run late as if it were down."""
        self._held = True

    def release(self) -> None:
        self._held = False
        self.wake(0)

    def wake(self, at: int) -> None:
        if self._closing or (self._next is not None and self._next <= at):
            return
        self._next = at
        if self._task is None:
            self._set_timer(at)

    async def close(self) -> None:
        self._closing = True
        if self._timer:
            self._timer.cancel()
        if self._task:
            await self._task

    def _set_timer(self, at: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(max(at - clock.now(), 0), self._start)

    def _start(self) -> None:
        self._next = None
        if not self._held:
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        database, began = self._coordinator.database, clock.now()
        try:
            due = await database.query(all_campaigns.due, self._shards, began, or_late_by=TAKEOVER)
            for position, game_id in enumerate(due):
                if position:
                    await asyncio.sleep(BETWEEN_CAMPAIGNS)
                if self._closing or self._held:
                    break
                await self._ring(game_id)
            if (at := await database.query(all_campaigns.next_alarm, began)) is not None:
                self.wake(at)
        except Exception as fault:
            log_fault("looking for alarms", fault)
            self.wake(clock.now() + RETRY)
        self._task = None
        if self._next is not None and not self._closing:
            self._set_timer(self._next)

    async def _ring(self, game_id: str) -> None:
        """Rings the earliest alarm, if it is still due once the game is locked."""
        try:
            async with self._coordinator.change(game_id) as (game, db):
                alarms = game.seating.alarms
                name = min(alarms, key=alarms.__getitem__, default=None)
                if name and alarms[name] <= clock.now():
                    game.seating = game.seating.with_alarm(name, None)
                    await HANDLERS[name](game, db, alarms[name])
            if game.wake_at is not None:
                self.wake(game.wake_at)
        except NoSeat:
            pass  # the campaign has been deleted
        except Exception as fault:
            log_fault("ringing an alarm", fault)
            self.wake(clock.now() + RETRY)
