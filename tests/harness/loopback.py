"""`orgturn run` as a real process, and a stand-in for Discord on loopback for it to talk to.

    async with stand_in(folder, database_url) as discord:        the `discord` fixture
        bot = await discord.start()                              returns once it is connected
        gm, ana = discord.gm, discord.person("ana")
        await gm.slash("campaign start", name="Saltmarsh", ruleset="etherole", sample=True)
        await gm.slash("gm assign", org="Lantern Guild", player=ana)
        await discord.delivered()
        targets = await ana.dm.last.press("Warfare")

People, messages and places are those of `tests/harness/__init__.py`. But time is real, and an
action returns as soon as it is answered, or raises `Unanswered`. Mail may follow.

Waiting
    await discord.delivered()                 until the outbox is empty, but for what has failed
    await discord.until(lambda: ana.dm.messages)        the function may be async
    await discord.sql("SELECT ...")           rows, from the bot's database

Processes
    await discord.start(shards=[1], memory=2**30, script=path, DATABASE_URL=...)
    await discord.spawn("run")                the same for any `orgturn` command; does not wait
    await bot.kill()  await bot.stop()  await bot.wait()         each gives the exit status
    bot.log  bot.memory  bot.pid  bot.signal(number)  discord.log

    `stand_in(..., shards=2)` has two shards, and `discord.add_guild("Far", shard=1)` puts a guild
    on the second. The first guild and all DMs are on shard 0. A `script` runs in place of
    `orgturn`, with the same environment. `memory` caps the address space.

Records
    discord.requests             .method .path .json .body .status .at .process .is_send
                                 .is_mail .notification
    discord.timing(answer)  discord.timings   .sent .first .took, by `time.perf_counter`

Faults
    discord.fail_sends(channel, status=429, code=0, times=2)     None: always; 0: no longer
    discord.fail_sends(ana.dm, status=RESET, stored=True)        no reply, but the message is there
    discord.fail_edits(channel, status=400, code=200000)         the same, for edits
    discord.fail(r"GET /channels/.*", status=500)  discord.close_dms(ana)  discord.open_dms(ana)
    discord.gateway.drop(resumable=False)  discord.gateway.is_up = False
    discord.api.rate_limit = 50  discord.api.latency = 0.05
    discord.api.before.append(hook)           `await hook(request)`; `.after`: once it took effect
    discord.forget_nonces()
    discord.skip(hours=3)                     an outage: for Discord, and processes started later
    discord.enforce_three_seconds()           off at first, so that a busy machine fails no test
"""

import asyncio
import inspect
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from itertools import count

from aiohttp import web
from aiohttp.test_utils import TestServer
from sqlalchemy import NullPool, make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.app.client import PERMISSIONS
from tests.harness.api import RESET, TOKEN, Api, Fault
from tests.harness.checks import Faults
from tests.harness.gateway import Gateway
from tests.harness.people import Guild
from tests.harness.process import Process
from tests.harness.remote import Remote, Unanswered
from tests.harness.simulator import STUCK_AFTER

__all__ = ["RESET", "TOKEN", "StandIn", "Unanswered", "stand_in"]

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}


@asynccontextmanager
async def stand_in(folder, database_url, *, shards=1):
    """Its processes run in this folder, and are killed when it closes."""
    discord = StandIn(folder, database_url, shards)
    async with discord.serving():
        yield discord


class StandIn(Guild):
    """The first guild, and the world around it."""

    def __init__(self, folder, database_url, shards):
        self.gateway = Gateway()
        world = Remote(Faults(), self.gateway.publish)
        super().__init__(world, "Tabletop", PERMISSIONS, shard_id=0, shard_count=shards)
        self.api = Api(world, shards)
        self.database_url = database_url
        self.processes = []
        self.requests = world.requests
        self.application_id = world.application_id
        self.forget_nonces = world.forget_nonces
        self.expecting = world.faults.expecting
        self._numbers = count()
        self._folder = folder
        self._shards = shards

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get(r"/{process:\d+}/gateway{slash:/?}", self._serve_gateway)
        app.router.add_route("*", r"/{process:\d+}/api/{path:.*}", self.api.serve)
        app.router.add_get("/attachments/{path:.*}", self._serve_file)
        async with AsyncExitStack() as stack:
            server = TestServer(app, host="127.0.0.1")
            await server.start_server(access_log=None)
            stack.push_async_callback(server.close)
            self._address = f"127.0.0.1:{server.port}"
            stack.enter_context(self._simulator.files_at(f"http://{self._address}"))
            try:
                yield
            finally:
                for process in self.processes:
                    await process.kill()
        self._simulator.faults.check()

    async def _serve_gateway(self, request):
        return await self.gateway.serve(request, self._simulator)

    async def _serve_file(self, request):
        return web.Response(body=self._simulator.download(f"http://{request.host}{request.path}"))

    # Processes

    async def spawn(self, *args, shards=None, memory=None, script=None, **settings):
        usual = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": self.database_url}
        if shards is not None:
            usual |= {"SHARD_COUNT": str(self._shards), "SHARD_IDS": ",".join(map(str, shards))}
        number = next(self._numbers)
        launch = {
            "address": f"{self._address}/{number}",
            "ahead": self._simulator.ahead,
            "memory": memory,
            "script": script and str(script),
            "args": args,
        }
        process = await Process.start(number, self._folder, usual | settings, launch, self._ended)
        self.processes.append(process)
        return process

    async def start(self, *, shards=None, **options):
        process = await self.spawn("run", shards=shards, **options)

        def connected():
            assert process.running, f"The bot did not start:\n{process.log}"
            sessions = self.gateway.sessions.values()
            mine = [each for each in sessions if each.process == process.number]
            return mine and len(mine) == (len(shards) if shards else mine[0].shards)

        await self.until(connected)
        return process

    def _ended(self, process):
        self.gateway.forget(process)
        self._simulator.abandon(process)

    @property
    def log(self):
        return "".join(process.log for process in self.processes)

    # Waiting and looking

    async def until(self, holds, seconds=STUCK_AFTER):
        """The first true value that the function gives."""
        __tracebackhide__ = True
        deadline = asyncio.get_running_loop().time() + seconds
        while asyncio.get_running_loop().time() < deadline:
            value = holds()
            if value := (await value if inspect.isawaitable(value) else value):
                return value
            await asyncio.sleep(0.02)
        raise AssertionError(f"Waited {seconds} s in vain. The bot printed:\n{self.log[-4000:]}")

    async def delivered(self, seconds=STUCK_AFTER, *, guild=None):
        """A failed message, and whatever is queued behind it for the same reader, may remain."""

        async def nothing_left():
            return not await self.sql(
                "SELECT 1 FROM outbox a JOIN campaigns c ON c.id = a.campaign_id"
                f" WHERE {f'c.guild_id = {guild.id}' if guild else 'true'}"
                " AND NOT EXISTS (SELECT 1 FROM outbox b"
                " WHERE b.campaign_id = a.campaign_id AND (b.id = a.id AND b.problem IS NOT NULL"
                " OR b.id < a.id AND coalesce(b.user_id, 0) = coalesce(a.user_id, 0)"
                " AND b.problem IN ('UNREACHABLE', 'NO_CHANNEL', 'NO_ACCESS'))) LIMIT 1"
            )

        await self.until(nothing_left, seconds)

    async def sql(self, query, **values):
        url = make_url(self.database_url)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
        async with create_async_engine(url, poolclass=NullPool).begin() as db:
            result = await db.execute(text(query), values)
            return result.all() if result.returns_rows else []

    @property
    def timings(self):
        return list(self._simulator.timings.values())

    def timing(self, answer):
        return self._simulator.timings[answer.interaction.token]

    # The world

    @property
    def now(self):
        return self._simulator.now()

    def add_guild(self, name, shard=0):
        return Guild(self._simulator, name, PERMISSIONS, shard_id=shard, shard_count=self._shards)

    def add_role(self, name, *, mentionable=True):
        return self._simulator.add_role(self.id, name, mentionable)

    def let_mention(self, role, mentionable):
        self._simulator.let_mention(self.id, role, mentionable)

    def skip(self, **outage):
        self._simulator.skip(timedelta(**outage).total_seconds())

    def enforce_three_seconds(self):
        self._simulator.strict = True

    def fail(self, pattern, **fault):
        self.api.failures[pattern] = Fault(**fault)

    def fail_sends(self, channel, **fault):
        self.fail(f"POST /channels/{channel.id}/messages", **fault)

    def fail_edits(self, channel, **fault):
        self.fail(rf"PATCH /channels/{channel.id}/messages/\d+", **fault)

    def close_dms(self, person):
        self.fail_sends(person.dm, status=403, code=50007, times=None)

    def open_dms(self, person):
        self.fail_sends(person.dm, times=0)
