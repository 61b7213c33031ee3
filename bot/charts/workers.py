"""Slow work, in low-priority processes that start on demand and go away when idle.

The process pools do not fit. `concurrent.futures` cannot stop a call before Python 3.14, and
pebble cannot stop an idle worker. loky does both, but all three leave tracking processes running
until the bot exits: loky's take 29 MiB, which is more than the bot's memory target leaves.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import Any, TypeVar, TypeVarTuple, cast

from bot.base.faults import log
from engine.base.model import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Process = subprocess.Popen[bytes]

IDLE_SECONDS = 60
LONGEST_CALL = 75
"""Even if every call in the queue takes so long, a forecast ends within its token's 15 minutes."""
RESTARTING = "The bot is restarting. Try again in a minute."


class Worker:
    """One process. Its callers take turns, in the order in which they asked."""

    def __init__(self, job: str, *, places: int, niceness: int) -> None:
        self._job, self._places, self._niceness = job, places, niceness
        self._people: set[int] = set()
        self._turn = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None
        self._closed = False
        self.process: Process | None = None

    @contextmanager
    def place_for(self, user: int) -> Iterator[None]:
        """A person has one place at most, so asking again and again takes nothing from others."""
        if user in self._people:
            raise Refusal(f"Your last {self._job} is still under way. Wait for it to finish.")
        if len(self._people) >= self._places:
            raise Refusal(
                f"The bot is busy with {self._places} other {self._job}s. Try again shortly."
            )
        self._people.add(user)
        try:
            yield
        finally:
            self._people.remove(user)

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        async with self._turn:
            if self._closed:
                raise Refusal(RESTARTING)
            if self._idle:
                self._idle.cancel()
            if self.process is None or self.process.poll() is not None:
                self.process = _start(self._niceness)
            process, answered = self.process, False
            try:
                async with asyncio.timeout(LONGEST_CALL):
                    how, answer = await asyncio.to_thread(_ask, process, (function, arguments))
                answered = True
            except (OSError, EOFError, pickle.UnpicklingError) as fault:
                if self._closed:
                    raise Refusal(RESTARTING) from None
                log.warning("The worker for %ss gave no answer: %r", self._job, fault)
                raise Refusal(f"The bot could not finish that {self._job}. Try later.") from None
            finally:
                if answered:
                    # The timer is no part of the caller's work, so it gets an empty context.
                    call_later = asyncio.get_running_loop().call_later
                    self._idle = Context().run(call_later, IDLE_SECONDS, self._stop)
                else:
                    self._stop()  # otherwise its late answer would go to the next caller
        if how == "refused":
            raise Refusal(answer)
        if how == "broke":
            log.error("%s", answer)
            raise Refusal(f"Something broke in that {self._job}. The campaign is unchanged.")
        return cast(T, answer)

    async def close(self) -> None:
        self._closed = True
        if self.process:
            self.process.kill()
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            self._stop()

    def _stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            # A process of low priority can be slow even to die.
            asyncio.get_running_loop().run_in_executor(None, _reap, process)


class Workers:
    """There are two, so that a sheet's chart never waits behind a forecast."""

    def __init__(self) -> None:
        self.charts = Worker("chart", places=12, niceness=5)
        self.forecasts = Worker("forecast", places=4, niceness=10)

    async def close(self) -> None:
        await asyncio.gather(self.charts.close(), self.forecasts.close())


def _start(niceness: int) -> Process:
    return subprocess.Popen(
        # With -P and our own path, a stray `bot.py` in the working folder is not run instead.
        [sys.executable, "-P", "-m", "bot.charts.worker_process", str(niceness)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,  # Ctrl-C is for the bot, which then stops its workers
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def _ask(process: Process, call: object) -> Any:
    assert process.stdin and process.stdout
    pickle.dump(call, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _reap(process: Process) -> None:
    with suppress(OSError), process:  # leaving it closes its pipes
        process.wait()
