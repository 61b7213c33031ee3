"""Many campaigns fall due in the same second, while the players of others go on filing."""

import asyncio
import time
from dataclasses import dataclass, replace
from random import Random

from bot.base import clock
from tests.benchmarks.speed import stock

SENDS_A_SECOND = 50
FILINGS_A_SECOND = 10


@dataclass(frozen=True)
class Rush:
    """Times are in seconds."""

    resolved: float
    delivered: float
    """Both from the deadline."""
    messages: int
    requests: int
    """All that count towards Discord's limit, until the last message is whole."""
    throttled: int
    slowest: float
    """The longest that any interaction waited for its first response."""
    filing: list[float]
    filing_while_resolving: list[float]


async def rush(bot, campaigns):
    discord = bot.discord
    await bot.stock()
    filed = replace(bot.sample, campaign=stock.with_orders(bot.sample.campaign))
    venues = bot.venues(campaigns, each=10)
    due = clock.now() + 15 + campaigns // 60  # time enough to store them and start the bot
    async with stock.writing(discord) as db:
        for venue in venues:
            await bot.seat(db, filed, venue, due=due)
    await discord.start()
    players = [player for _, _, (_, *seated) in bot.tables for player in seated]
    receipts = [await _first_order(player) for player in players]
    assert time.time() < due, "The campaigns fell due before the benchmark was ready."
    await asyncio.sleep(due - time.time())

    discord.api.rate_limit = SENDS_A_SECOND
    began, over, timings = time.perf_counter(), asyncio.Event(), []
    before, requested = len(discord.timings), len(discord.requests)
    patience = 60 + campaigns

    async def keep_filing(receipt, random):
        while not over.is_set():
            await asyncio.sleep(random.uniform(0, 2 * len(players) / FILINGS_A_SECOND))
            modal = await receipt.press("Edit")
            receipt = await modal.submit({"Narration": f"{stock.NARRATION} {len(timings)}"})
            bot.took(receipt, "✅ Filed")
            timings.append(discord.timing(receipt))

    async with asyncio.timeout(patience), asyncio.TaskGroup() as tasks:
        for seed, receipt in enumerate(receipts):
            tasks.create_task(keep_filing(receipt, Random(seed)))
        await _until_none(discord, "SELECT 1 FROM campaigns WHERE wake_at <= :due", due=due)
        resolved = time.perf_counter()
        await _until_none(discord, "SELECT 1 FROM outbox")
        over.set()

    [(months,)] = await discord.sql("SELECT count(*) FROM journal WHERE kind = 'resolve'")
    assert months == campaigns, f"{months} months were resolved, for {campaigns} campaigns."
    counted = [request for request in discord.requests[requested:] if request.token is None]
    mail = [request for request in counted if request.is_mail and request.status == 200]
    arrived = [request for request in mail if request.is_send]
    places = {request.path for request in arrived}
    assert len(places) == campaigns * (2 + len(filed.campaign.world.orgs)), "Someone had no report."
    return Rush(
        resolved=resolved - began,
        delivered=mail[-1].at - began,
        messages=len(arrived),
        requests=sum(request.status != 429 and request.at <= mail[-1].at for request in counted),
        throttled=sum(request.status == 429 for request in counted),
        slowest=max(timing.first for timing in discord.timings[before:]),
        filing=[timing.took for timing in timings],
        filing_while_resolving=[timing.took for timing in timings if timing.sent < resolved],
    )


async def _first_order(player):
    modal = await (await player.dm.slash("declare")).choose("Extract")
    return await modal.submit({"Narration": stock.NARRATION})


async def _until_none(discord, query, **values):
    while await discord.sql(f"{query} LIMIT 1", **values):  # noqa: ASYNC110 (another process)
        await asyncio.sleep(0.5)
