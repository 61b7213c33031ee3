"""How fast `orgturn run` is, against a bare bot on the same stand-in for Discord.

    python -m tests.benchmarks.speed [ROW ...] [--quick] [--folder FOLDER]

docs/performance.md has the method. Linux only, for the memory figures.
"""

import argparse
import asyncio
import gc
import os
from contextlib import AsyncExitStack
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import median

from tests.benchmarks.speed import largest
from tests.benchmarks.speed.bots import Floor, Orgturn
from tests.benchmarks.speed.rush import SENDS_A_SECOND, rush


@dataclass(frozen=True)
class Size:
    months: int = 20
    month: int = 240
    stored: int = 10_000
    due: int = 1_000
    rulings_before_export: int = 120
    rulings_before_undo: int = 190
    seasons: int = 60


QUICK = Size(
    months=8,
    month=24,
    stored=300,
    due=40,
    rulings_before_export=3,
    rulings_before_undo=3,
    seasons=2,
)
WARM_UP = 2
"""Months that each process plays before any is counted."""

# The bots that each row compares: the one measured, and the one that it is measured against.
ROWS = {
    "filing": ("sample", "floor"),
    "resolving": ("sample", "floor"),
    "age": ("old", "sample"),
    "stored": ("crowded", "sample"),
    "orgs": ("wide", "sample"),
    "messages": ("sample",),
    "memory": ("crowded", "crowded floor"),
    "rush": (),
    "largest": (),
    "stages": (),
}


async def played(stack, names, size, folder):
    """These bots, once they have played their months in rotation."""
    kinds = {
        "floor": (Floor, {}),
        "sample": (Orgturn, {}),
        "old": (Orgturn, {"month": size.month}),
        "crowded": (Orgturn, {"stored": size.stored}),
        "crowded floor": (Floor, {"stored": size.stored}),
        "wide": (Orgturn, {"orgs": 25}),
    }
    bots = {}
    for name, (kind, options) in kinds.items():
        if name in names:
            bots[name] = await stack.enter_async_context(kind.open(folder))
            await bots[name].start(**options)
    for month in range(WARM_UP + size.months):
        for bot in bots.values():
            if month == WARM_UP:
                bot.filing, bot.resolving = [], []
            await bot.month()
    return bots


def compare(row, bots, size):
    ours, theirs = bots[ROWS[row][0]], bots[ROWS[row][-1]]
    filing = median(ours.filing), median(theirs.filing)
    resolving = median(ours.resolving), median(theirs.resolving)
    growth = {
        "age": (f"Month {size.month} against month 1", 1.2),
        "stored": (f"{size.stored:,} stored campaigns against 10", 1.2),
        "orgs": ("25 orgs against 4", 6),
    }
    if row == "filing":
        show_times("Filing an order, against the floor", *filing, 2)
    elif row == "resolving":
        show_times("Resolving a four-org month, against the floor", *resolving, 4)
    elif row == "messages":
        channel = {sent for sent, _ in ours.messages}
        person = {sent for _, people in ours.messages for sent in people}
        figures = f"{_span(channel)} in the channel, {_span(person)} a person"
        show("Messages for a month", figures, "", "1 and 1", channel == person == {1})
    elif row == "memory":
        used, floor = (bot.process.memory / 2**20 for bot in (ours, theirs))
        measure = f"Idle memory with {size.stored:,} campaigns, against the floor"
        show_ratio(measure, f"{used:.0f} MiB against {floor:.0f}", used / floor, 1.5)
    else:
        measure, target = growth[row]
        show_times(f"{measure}: filing", *filing, target)
        show_times(f"{measure}: resolving", *resolving, target)


async def show_rush(size, folder):
    async with Floor.open(folder) as floor, Orgturn.open(folder) as bot:
        await floor.start()
        for _ in range(size.months // 2):
            await floor.month()
        result = await rush(bot, size.due)
        for _ in range(size.months // 2):
            await floor.month()
    due, base = f"{size.due:,} due at once", median(floor.filing)
    show_wait(f"{due}: slowest response", result.slowest)
    for when, times in [
        ("until all is delivered", result.filing),
        (f"in the {result.resolved:.0f} s of resolving", result.filing_while_resolving),
    ]:
        slow = sorted(times)[ceil(0.99 * len(times)) - 1]
        show_times(f"{due}: 99% of {len(times):,} filings {when}", slow, base, 20)
    allowed = result.requests / SENDS_A_SECOND
    show_ratio(
        f"{due}: delivering {result.messages:,} messages in {result.requests:,} requests, "
        f"with {result.throttled} answered 429",
        f"{result.delivered:.1f} s against {allowed:.1f}",
        result.delivered / allowed,
        1.25,
    )


async def show_largest(size, folder):
    rulings = size.rulings_before_export
    export = await largest.export(folder, rulings)
    figures = f"{export.packed:.1f} MiB, and {export.unpacked:.1f} unpacked"
    measure = f"Largest campaign: the export after {rulings} rulings"
    show(measure, figures if export.sent else f"refused at {figures}", "", "a file", export.sent)

    rulings = size.rulings_before_undo
    wait = await largest.wait_during_undo(folder, rulings)
    show_wait(f"Largest campaign: another server's wait during undo after {rulings} rulings", wait)

    part = await largest.chronicle(folder, size.seasons)
    measure = f"Largest campaign: the chronicle's first file after {size.seasons} seasons"
    show(measure, f"{part:.1f} MiB", "", "10 MiB", part <= 10)


async def show_stages(size, folder):
    async with Orgturn.open(folder) as bot:
        await bot.stock()
        process = await bot.discord.start(script=Path(__file__).with_name("stages.py"))
        for _ in range(size.months):
            await bot.month()
        await process.stop()
    print("", *(line for line in process.log.splitlines() if line.startswith("|")), sep="\n")


def show_times(measure, ours, theirs, target):
    show_ratio(measure, f"{ours * 1000:.1f} ms against {theirs * 1000:.1f}", ours / theirs, target)


def show_wait(measure, seconds):
    """Discord gives up on an interaction that has had no response in 3 seconds."""
    show(measure, f"{seconds:.2f} s", "", "3 s", seconds < 3)


def show_ratio(measure, figures, ratio, target):
    show(measure, figures, f"{ratio:.2f} ×", f"{target} ×", ratio <= target)


def show(measure, figures, ratio, target, met):
    print(f"| {measure} | {figures} | {ratio} | {target} | {'yes' if met else 'no'} |", flush=True)


def _span(counts):
    return " to ".join(map(str, sorted({min(counts), max(counts)})))


async def measure(rows, size, folder):
    print("| Measure | Measured | Ratio | Target | Met |\n|---|---|---|---|---|", flush=True)
    async with AsyncExitStack() as stack:
        bots = await played(stack, {name for row in rows for name in ROWS[row]}, size, folder)
        for row in rows:
            if ROWS[row]:
                compare(row, bots, size)
    if "rush" in rows:
        await show_rush(size, folder)
    if "largest" in rows:
        await show_largest(size, folder)
    if "stages" in rows:
        await show_stages(size, folder)
    print(
        "\nLoad average over 1, 5 and 15 minutes: {:.1f}, {:.1f}, {:.1f}".format(*os.getloadavg())
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--quick", action="store_true", help="small sizes, for rough figures")
    parser.add_argument("--folder", help="for the databases; the default is the temporary one")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}. Choose from: {', '.join(ROWS)}")
    gc.disable()  # here in the stand-in, whose pauses would count as the bot's
    asyncio.run(
        measure(options.rows or list(ROWS), QUICK if options.quick else Size(), options.folder)
    )


if __name__ == "__main__":
    main()
