"""The bot's life in a test: started, restarted, and stopped with nothing amiss."""

import asyncio
import logging
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

from tests.harness.checks import Faults
from tests.harness.people import Channel, Guild
from tests.harness.simulator import STUCK_AFTER, Env, Simulator


@asynccontextmanager
async def serve(launch, permissions):
    """Run a bot with these permissions. `async with launch()` gives it and its database."""
    faults = Faults()
    async with AsyncExitStack() as stack:
        logging.root.addHandler(faults)
        stack.callback(logging.root.removeHandler, faults)
        process = await stack.enter_async_context(_Process(launch))
        simulator = Simulator(Env(process.bot, faults), faults)
        await stack.enter_async_context(simulator.running())
        stack.push_async_callback(process.stop)
        faults.check()
        yield Server(simulator, process, permissions)
    faults.check()


class _Process(AsyncExitStack):
    def __init__(self, launch):
        super().__init__()
        self._launch = launch

    async def __aenter__(self):
        await self.start()
        return self

    async def start(self):
        self.bot, self.database = await self.enter_async_context(self._launch())

    async def stop(self):
        async with asyncio.timeout(STUCK_AFTER):
            await self.bot.close()
            await self.aclose()


class Server(Guild):
    """The first guild, and the world around it."""

    def __init__(self, simulator, process, permissions):
        super().__init__(simulator, "Tabletop", permissions)
        self._process = process
        self._permissions = permissions
        self.requests = simulator.requests
        self.expecting = simulator.faults.expecting

    @property
    def bot(self):
        return self._process.bot

    @property
    def database(self):
        return self._process.database

    @property
    def now(self):
        return self._simulator.now()

    def add_guild(self, name):
        return Guild(self._simulator, name, self._permissions)

    def add_group(self, *people):
        """A group DM. Commands reach the bot from it, as if an older registration lingered."""
        return Channel(self._simulator, self._simulator.add_group([each.id for each in people]))

    def fail_sends(self, channel, *, status=503, code=0, times=1):
        """Fail the next messages sent to a channel or DM: all of them, if `times` is None."""
        self._simulator.fail_sends(channel.id, status=status, code=code, times=times)

    def refuse(self, request, *, status=400, code=200000, times=1):
        """Refuse the next requests like "POST /interactions/*". The default code is AutoMod's."""
        self._simulator.refuse(*request.split(), status=status, code=code, times=times)

    def close_dms(self, person):
        self.fail_sends(person.dm, status=403, code=50007, times=None)

    def open_dms(self, person):
        self.fail_sends(person.dm, times=0)

    async def wait(self, **duration):
        await self._simulator.wait(timedelta(**duration).total_seconds())
        self._simulator.faults.check()

    async def restart(self, **outage):
        await self._process.stop()
        await self._process.start()
        await self._simulator.restart(self.bot, timedelta(**outage).total_seconds())
        self._simulator.faults.check()
