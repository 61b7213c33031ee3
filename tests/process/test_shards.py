"""Two processes on one PostgreSQL: DMs reach the near one, and the server is on the far one."""

import asyncio
import os

import pytest

from bot.base import clock
from bot.services.coordinator import Coordinator
from bot.services.deadlines import DEADLINE
from bot.store.database import Database
from tests.bot.border import SCENARIO, SEATS, SECRET, plot
from tests.harness.loopback import stand_in
from tests.process.sample_campaign import reports

pytestmark = pytest.mark.skipif(
    not os.environ.get("TEST_POSTGRES_URL"), reason="processes can share only PostgreSQL"
)

IMPATIENT = """
import bot.services.alarms
bot.services.alarms.TAKEOVER = 1
from bot.cli import app
app()
"""


class Pair:
    def __init__(self, discord, script):
        self.discord, self.script = discord, script
        self.guild = discord.add_guild("Far", shard=1)
        self.gm = self.guild.gm
        self.players = [self.guild.person(name) for name in SEATS]
        self.places = [self.guild.channel, *(each.dm for each in self.players)]

    def start(self, shard):
        return self.discord.start(shards=[shard], script=self.script)

    async def begin(self):
        self.near, self.far = await asyncio.gather(self.start(0), self.start(1))
        await self.gm.slash("campaign start", name="Border", file=SCENARIO)
        for player, org in zip(self.players, SEATS.values(), strict=True):
            await self.gm.slash("gm assign", org=org, player=player)
        await self.gm.slash("gm schedule", zone="UTC", day="Sundays", time="8 pm")
        await self.discord.delivered()

    async def deadline(self, seconds):
        """Moves it, as a third process would: without telling either."""
        ((game_id,),) = await self.discord.sql("SELECT id FROM campaigns")
        database = await Database.open(self.discord.database_url)
        async with Coordinator(database, id, id).change(game_id) as (game, _):
            game.seating = game.seating.but(alarms={DEADLINE: clock.now() + seconds})
        await database.close()

    async def resolves(self):
        return len(await self.discord.sql("SELECT 1 FROM journal WHERE kind = 'resolve'"))

    async def reports(self, number):
        """The months that each place was told of, once there are this many and all is quiet."""

        async def played():
            return await self.resolves() >= number

        await self.discord.until(played)
        await self.discord.delivered()
        await asyncio.sleep(1.5)  # time for the other process to do it all again
        assert await self.resolves() == number
        return [reports(place) for place in self.places]

    def senders(self, since):
        return [each.process for each in self.discord.requests[since:] if each.is_send]


@pytest.fixture
async def pair(tmp_path, database_url):
    script = tmp_path / "impatient.py"
    script.write_text(IMPATIENT)
    async with stand_in(tmp_path, database_url, shards=2) as discord:
        pair = Pair(discord, script)
        await pair.begin()
        yield pair
    assert "Traceback" not in discord.log
    assert " while " not in discord.log


async def test_an_order_by_dm_counts_in_a_server_on_another_shard(pair):
    requests = pair.discord.requests
    assert [each.process for each in requests if each.method == "PUT"] == [pair.near.number]

    before = len(requests)
    await plot(pair.players[0].dm.last)
    assert {each.process for each in requests[before:]} == {pair.near.number}

    before = len(requests)
    await (await pair.gm.slash("gm resolve")).press("Resolve")
    await pair.discord.delivered()
    assert {each.process for each in requests[before:]} == {pair.far.number}
    assert SECRET in pair.players[0].dm.last


async def test_a_deadline_fires_once_when_both_processes_reach_for_it(pair):
    database = await Database.open(pair.discord.database_url)
    await pair.deadline(3)
    async with database.write() as db:
        await db.exec_driver_sql("SELECT 1 FROM campaigns FOR UPDATE")

        async def both_wait():
            blocked = await pair.discord.sql(
                "SELECT 1 FROM pg_stat_activity"
                " WHERE datname = current_database() AND wait_event_type = 'Lock'"
            )
            return len(blocked) == 2

        await pair.discord.until(both_wait)
    await database.close()
    assert await pair.reports(1) == [[1]] * 4


async def test_the_deadline_of_a_killed_process_is_kept_by_the_other(pair):
    await plot(await pair.players[0].slash("declare"))
    await pair.far.kill()
    await pair.deadline(0)
    assert await pair.reports(1) == [[1]] * 4
    assert SECRET in pair.players[0].dm.last


async def test_a_process_keeps_its_messages_until_it_dies_and_then_none_goes_twice(pair):
    discord, (ana, bo, _) = pair.discord, pair.players
    stuck, dead = asyncio.Event(), asyncio.Event()

    async def never_answer(request):
        if request.is_send and str(ana.dm.id) in request.path and not dead.is_set():
            stuck.set()
            await dead.wait()

    before = len(discord.requests)
    discord.api.after.append(never_answer)
    await (await pair.gm.slash("gm resolve")).press("Resolve")
    await asyncio.wait_for(stuck.wait(), 30)
    # The lock on the messages keeps nobody from playing, on either process.
    await plot(await bo.dm.slash("declare"))
    await (await pair.gm.dm.slash("gm resolve")).press("Resolve")
    await asyncio.sleep(2.5)
    assert set(pair.senders(before)) == {pair.far.number}

    discord.forget_nonces()
    await pair.far.kill()
    dead.set()
    assert await pair.reports(2) == [[1, 2]] * 4
    assert SECRET in bo.dm.last
    assert await discord.sql("SELECT * FROM deliveries") == []


async def test_messages_that_a_killed_process_left_are_found_unasked(pair):
    async def kill(request):
        if request.is_send and request.process == pair.far.number:
            pair.discord.forget_nonces()
            await pair.far.kill()

    ready = await pair.gm.slash("gm resolve")
    pair.discord.api.after.append(kill)
    press = asyncio.create_task(ready.press("Resolve"))
    assert await pair.reports(1) == [[1]] * 4
    await asyncio.gather(press, return_exceptions=True)  # it may have died before it answered
    assert not pair.far.running
