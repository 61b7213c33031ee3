"""A bot's real process on a stand-in for Discord, and people who play a month at a time on it."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager, nullcontext
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.base import clock
from bot.model.game import new_seed
from bot.model.schedule import DAY
from bot.store import messages
from engine.play import scenario
from engine.play.campaign import Change
from tests.benchmarks.speed import stock
from tests.databases import empty_postgres
from tests.harness.loopback import stand_in

PLAYED = 10
"""The campaigns that take turns to be played. Any others are only stored."""
CAMPAIGNS_A_SERVER = 100


class TimedBot:
    def __init__(self, discord):
        self.discord = discord
        self.filing, self.resolving, self.writing = [], [], []
        """Seconds from each interaction's leaving the stand-in to its answer's reaching it."""

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, *, postgres=False):
        with TemporaryDirectory(dir=folder) as own:
            database = empty_postgres() if postgres else nullcontext(f"sqlite:///{own}/bot.db")
            async with database as url, stand_in(own, url) as discord:
                yield cls(discord)

    def places(self, number, each=CAMPAIGNS_A_SERVER):
        """This many new channels, with their guilds."""
        for place in range(number):
            if place % each == 0:
                guild = self.discord.add_guild("Tabletop")
            yield guild, guild.add_channel("campaign")

    def took(self, answer, expected):
        assert expected in answer.text, f"The bot did not do it:\n{answer}"
        return self.discord.timing(answer).took


class Floor(TimedBot):
    async def start(self, *, stored=PLAYED):
        list(self.places(stored))
        self.player = self.discord.person("player")
        self.process = await self.discord.start(script=Path(__file__).with_name("floor.py"))

    async def month(self):
        for _ in range(8):
            modal = await (await self.player.dm.slash("panel")).press("File")
            answer = await modal.submit({"Narration": stock.NARRATION})
            self.filing.append(self.took(answer, "Saved"))
        answer = await (await self.discord.gm.slash("panel")).press("Resolve")
        self.resolving.append(self.took(answer, "Saved"))


class Orgturn(TimedBot):
    async def start(self, *, orgs=4, month=1, stored=PLAYED):
        await self.stock(orgs=orgs, month=month, stored=stored)
        self.process = await self.discord.start()

    async def stock(self, *, orgs=4, month=1, stored=PLAYED):
        self.sample = stock.sample(orgs=orgs, month=month)
        self.messages = []
        """For each month: how many went to the channel, and how many to each person."""
        strangers = count(1)
        async with stock.writing(self.discord) as db:
            self.tables = [await self.seat(db, self.sample, v) for v in self.venues(PLAYED, each=1)]
            for guild, channel in self.places(stored - PLAYED):
                people = [next(strangers) for _ in range(orgs + 1)]
                due = clock.now() + 3 * DAY
                await stock.store(db, stock.copy(self.sample, guild, channel, people, due=due))
        self._turn = cycle(self.tables)

    def venues(self, number, each):
        """Places for this many campaigns, each with a GM and a player for every org."""
        seats = ["gm", *self.sample.campaign.world.orgs]
        return [
            (guild, channel, [guild.person(f"{seat}{channel.id}") for seat in seats])
            for guild, channel in self.places(number, each)
        ]

    async def seat(self, db, sample, venue, *, due=None):
        """Stores a campaign whose people have had a DM from the bot before."""
        guild, channel, people = venue
        game = stock.copy(sample, guild, channel, [person.id for person in people], due=due)
        await stock.store(db, game)
        for person in people:
            await messages.keep_dm_channel(db, person.id, person.dm.id)
        return game, channel, people

    async def month(self):
        """Plays a campaign's month, then puts it back so that the next is the same month."""
        game, channel, (gm, *players) = next(self._turn)
        for player, (_, planned, rival) in zip(players, stock.plans(game.campaign), strict=True):
            screen = await player.dm.slash("declare")
            for _, label, covert in planned:
                modal, entries = await self.form(screen, label, covert, rival)
                screen = await modal.submit(entries)
                self.filing.append(self.took(screen, "✅ Filed"))
        ready = await gm.at(channel).slash("gm resolve")
        before = len(self.discord.requests)
        self.resolving.append(self.took(await ready.press("Resolve"), "is resolved"))
        await asyncio.sleep(0.05)
        await self.discord.delivered()
        sent = Counter(
            int(r.path.split("/")[2]) for r in self.discord.requests[before:] if r.is_send
        )
        self.messages.append((sent[channel.id], [sent[each.dm.id] for each in (gm, *players)]))
        await self.put_back(game)

    async def form(self, screen, label, covert, rival):
        modal = await screen.choose(label)
        entries = {"Covert": covert, "Narration": stock.NARRATION}
        if label == "Warfare":
            modal = await modal.choose(rival.name)
            entries["Strike at"] = "Territory"
        return modal, entries

    async def put_back(self, game):
        await self.discord.sql(
            "UPDATE campaigns SET state = :state, seed = :seed WHERE id = :id",
            state=game.campaign.model_dump_json(),
            seed=new_seed(),
            id=game.id,
        )


class Sampled(Orgturn):
    """Resolves whole turns of any sample, in which each org's player has filed as a rival would."""

    async def start(self, name):
        """Each of its campaigns is a turn older than the last."""
        founded = scenario.found(stock.written(name))
        people = range(len(founded.campaign.world.orgs) + 1)
        self.sample = stock.begin(Change(founded.campaign.but(pace="turn"), founded.facts), people)
        tables = []
        async with stock.writing(self.discord) as db:
            for venue in self.venues(PLAYED, each=1):
                stock.file_for_players(self.sample)
                tables.append(await self.seat(db, self.sample, venue))
                stock.play_turn(self.sample)
        self._turn = cycle(tables)
        self.process = await self.discord.start()

    async def month(self):
        game, channel, (gm, *_) = next(self._turn)
        ready = await gm.at(channel).slash("gm resolve")
        self.resolving.append(self.took(await ready.press("Resolve"), "is resolved"))
        await asyncio.sleep(0.05)
        await self.discord.delivered()
        await self.put_back(game)
