"""The largest campaigns that the limits allow: a tour of each, and each after years of play."""

from dataclasses import dataclass
from functools import partial
from itertools import cycle

from bot.base import clock
from bot.services.seats import MAX_PLAYERS
from bot.store import games, records, whole_campaign
from engine.api.world import MAX_ORGS
from engine.forms.fields import MAX_NAME, MAX_ROWS
from engine.play import scenario
from engine.play.campaign import Change
from engine.rulesets import RULESETS
from tests.benchmarks.speed import stock, tour
from tests.benchmarks.speed.watch import Watch
from tests.bot import house_limits
from tests.engine.suite.kits import kit_of

MIB = 2**20
EVERY_SEAT = MAX_ORGS * MAX_PLAYERS


def _thriving_ledger():
    """As large as the kit's, with ordinary amounts in place of extreme ones."""

    def name(kind, number):
        return f"{kind} {number} ".ljust(MAX_NAME, "x")

    def rows(kind, **values):
        return [{"name": name(kind, number), **values} for number in range(MAX_ROWS)]

    sheet = {
        "description": tour.STORY,
        "wealth": 500,
        "resources": rows("Resource", amount=5),
        "factions": rows("Faction", amount=3),
        "infrastructure": rows("Building", cost=5, health=6, max_health=6),
        "problems": rows("Problem", rating=3),
    }
    temperaments = zip(range(MAX_ORGS), cycle(["aggressive", "expansionist", "cautious"]))
    sheets = [sheet | {"name": name("Org", n), "temperament": each} for n, each in temperaments]
    return scenario.found(scenario.Scenario(ruleset="ledger", name="Largest", org=sheets)).campaign


THRIVING, WITH_HOUSE = "Ledger, thriving", "Etherole, with a house system"
CAMPAIGNS = {each.title: kit_of(each).largest for each in RULESETS.values()} | {
    THRIVING: _thriving_ledger,
    WITH_HOUSE: house_limits.etherole_with_house,
    "dice, in a system of three orgs": house_limits.most_dice,
}


async def toured(discord, name, *, rulings, players=None):
    """Returns the `Watch`. A twin of the campaign, in another channel, reaches its deadline.

    Without `players`, half of the orgs have one. The autopilot is slow in its own ways.
    """
    campaign = CAMPAIGNS[name]().but(pace="turn")
    players = players or len(campaign.world.orgs) // 2
    people = [discord.person(f"player{number}") for number in range(players)]
    ids = [discord.gm.id, *(person.id for person in people)]
    game = stock.begin(Change(campaign, []), ids)
    stock.play_turn(game)
    for number in range(rulings):
        stock.rule(game, f"Ruling {number}")
    stock.file_for_players(game, besides=next(iter(game.campaign.world.orgs)))
    place = partial(stock.copy, game, discord, people=ids)
    game, twin = place(discord.channel), place(discord.add_channel("twin"), due=clock.now())
    async with stock.writing(discord) as db:
        await stock.store(db, game)
        await stock.store(db, twin)
    watch = await Watch.start(discord)
    watch.begin("a resolve by deadline")
    resolved = "SELECT 1 FROM campaigns WHERE id = :id AND revision > :was"
    await discord.until(lambda: discord.sql(resolved, id=twin.id, was=twin.revision))
    await tour.everything(watch, game, discord.gm, people[0])
    return watch


@dataclass(frozen=True)
class Aged:
    watch: Watch
    orgs: int
    """How many are still in play."""
    parts: list[float]
    chronicle: float
    """The MiB in each file of the export, and in the first of the GM's chronicle."""
    is_whole: bool
    """Whether the restored campaign has the same world, and as many journal entries."""


async def aged(discord, name, *, length):
    """The requests that read a whole history, after so many turns with a ruling in each."""
    gm, player = discord.gm, discord.person("player")
    game = stock.begin(Change(CAMPAIGNS[name]().but(pace="turn"), []), [gm.id, player.id])
    rows = []
    for _ in range(length):
        stock.play_turn(game)
        stock.rule(game, tour.STORY)
        rows += map(records.row_of, game.entries)
        game.entries.clear()  # each holds two whole campaigns
    game = stock.copy(game, discord, discord.channel, [gm.id, player.id])
    async with stock.writing(discord) as db:
        await games.add(db, game)
        await whole_campaign.restore(db, game.id, rows)
    watch = await Watch.start(discord)
    await tour.read(watch, game, gm, player)
    chronicle, parts = await tour.download(watch, gm), await tour.export(watch, gm)
    there = await tour.restore(watch, parts)
    async with stock.writing(discord) as db:
        [restored] = await games.of_person(db, there.id)
        entries = len(await whole_campaign.journal_of(db, restored.id))
    await tour.forget(watch, player)
    world, sizes = game.campaign.world, [len(data) / MIB for _, data in parts]
    is_whole = (restored.campaign.world, entries) == (world, len(rows))
    return Aged(watch, len(world.orgs), sizes, chronicle / MIB, is_whole)
