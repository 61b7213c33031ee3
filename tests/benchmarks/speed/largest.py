"""The largest campaign that the limits allow, and the GM's commands that read all its history."""

import asyncio
import gzip
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import cycle

from engine.api.world import MAX_ORGS
from engine.forms.fields import MAX_NAME, MAX_ROWS, MAX_TEXT
from engine.play.scenario import Scenario
from tests.benchmarks.speed import stock
from tests.benchmarks.speed.bots import Orgturn

MIB = 2**20


@dataclass(frozen=True)
class ExportSize:
    """Sizes are in MiB."""

    sent: bool
    packed: float
    unpacked: float


async def export(folder, rulings):
    async with _running(folder, seasons=1, rulings=rulings) as discord:
        answer = await discord.gm.slash("gm export")
    if answer.files:
        [data] = answer.files.values()
        return ExportSize(True, len(data) / MIB, len(gzip.decompress(data)) / MIB)
    sizes = re.search(r"would be (\d+\.\d) and (\d+\.\d)", answer.text)
    assert sizes, f"The bot gave neither a file nor its size:\n{answer}"
    return ExportSize(False, float(sizes[1]), float(sizes[2]))


async def wait_during_undo(folder, rulings):
    """The most seconds that someone in another server waits while the GM opens /gm undo."""
    async with _running(folder, seasons=1, rulings=rulings) as discord:
        bystander = discord.add_guild("Elsewhere").person("bystander")
        await bystander.slash("help")  # A process's first answer is slow, so it is not counted.
        undo, waits = asyncio.create_task(discord.gm.slash("gm undo")), []
        while not undo.done():
            waits.append(discord.timing(await bystander.slash("help")).first)
            await asyncio.sleep(0.1)
        answer = undo.result()
    assert "Undo?" in answer.text, f"The bot did not offer the undo:\n{answer}"
    return max(waits)


async def chronicle(folder, seasons):
    """The MiB in the first file of the GM's chronicle."""
    async with _running(folder, seasons=seasons, rulings=0) as discord:
        offer = await discord.gm.slash("gm export")
        # The export has used up the GM's share of the bot's time, which a new process forgets.
        await discord.processes[-1].stop()
        await discord.start()
        answer = await offer.press("GM's chronicle")
    assert answer.files, f"The bot gave no chronicle:\n{answer}"
    [data] = answer.files.values()
    return len(data) / MIB


@asynccontextmanager
async def _running(folder, *, seasons, rulings):
    """A stand-in whose first channel has the campaign, with the bot connected."""
    temperaments = cycle(["aggressive", "expansionist", "cautious"])
    sheets = [_sheet(number, next(temperaments)) for number in range(MAX_ORGS)]
    setting = Scenario(ruleset="ledger", name="Largest", org=sheets)
    game = stock.on_autopilot(setting, resolves=seasons, rulings=rulings)
    async with Orgturn.open(folder) as bot:
        discord = bot.discord
        async with stock.writing(discord) as db:
            await stock.store(db, stock.copy(game, discord, discord.channel, [discord.gm.id]))
        await discord.start()
        yield discord


def _sheet(number, temperament):
    return {
        "name": _name("Org", number),
        "description": "word " * (MAX_TEXT // 5),
        "temperament": temperament,
        "wealth": 500,
        "resources": _rows("Resource", amount=5),
        "factions": _rows("Faction", amount=3),
        "infrastructure": _rows("Building", cost=5, health=6, max_health=6),
        "problems": _rows("Problem", rating=3),
    }


def _rows(kind, **values):
    return [{"name": _name(kind, number), **values} for number in range(MAX_ROWS)]


def _name(kind, number):
    return f"{kind} {number} ".ljust(MAX_NAME, "x")
