"""How fast `orgturn run` is, against a bare bot on the same stand-in for Discord.

    python -m tests.benchmarks.speed [ROW ...] [--quick] [--only WORDS] [--folder FOLDER]

docs/performance.md has the method. Linux only, for the memory figures.
"""

import argparse
import asyncio
import gc
import os
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from statistics import median

from tests.benchmarks.speed import largest, letters, sizes, stock
from tests.benchmarks.speed.bots import Floor, Orgturn, Sampled
from tests.benchmarks.speed.rush import SENDS_A_SECOND, rush
from tests.databases import POSTGRES_URL


@dataclass(frozen=True)
class Size:
    months: int = 20
    month: int = 240
    stored: int = 10_000
    due: int = 1_000
    rulings: int = 190
    players: int = largest.EVERY_SEAT
    turns: int = 120
    year: int = 12
    campaigns: tuple[str, ...] = tuple(largest.CAMPAIGNS)


QUICK = Size(months=8, month=24, stored=300, due=40, rulings=3, players=50, turns=3, year=2)
WARM_UP = 2
"""Months that each process plays before any is counted."""

# The bots that each row compares: the one measured, and the one that it is measured against.
ROWS = {
    "filing": ("sample", "floor"),
    "resolving": ("sample", "floor"),
    "writing": ("writers",),
    "age": ("old", "sample"),
    "stored": ("crowded", "sample"),
    "orgs": ("wide", "sample"),
    "messages": ("sample",),
    "memory": ("crowded", "crowded floor"),
    "postgres": ("postgres", "sample"),
    "house": ("Etherole", *stock.HOUSE_SAMPLES),
    "sizes": (),
    "rush": (),
    "largest": (),
    "years": (),
    "letters": (),
    "stages": (),
}


async def played(stack, names, size, folder):
    """These bots, once they have played their months in rotation."""
    kinds = {
        "floor": (Floor, {}),
        "sample": (Orgturn, {}),
        "writers": (letters.Writers, {}),
        "old": (Orgturn, {"month": size.month}),
        "crowded": (Orgturn, {"stored": size.stored}),
        "crowded floor": (Floor, {"stored": size.stored}),
        "wide": (Orgturn, {"orgs": 25}),
        "postgres": (Orgturn, {}),
        **{name: (Sampled, {"name": name}) for name in ROWS["house"]},
    }
    bots = {}
    for name, (kind, options) in kinds.items():
        if name in names:
            opening = kind.open(folder, postgres=name == "postgres")
            bots[name] = await stack.enter_async_context(opening)
            await bots[name].start(**options)
    for month in range(WARM_UP + size.months):
        for bot in bots.values():
            if month == WARM_UP:
                bot.filing, bot.resolving, bot.writing = [], [], []
            await bot.month()
    return bots


def compare(row, bots, size):
    if row == "house":
        for name in stock.HOUSE_SAMPLES:
            times = (median(bots[each].resolving) for each in (name, "Etherole"))
            show_times(f"{name}: resolving a turn of the sample, against Etherole's", *times, 1.5)
        return
    ours, theirs = bots[ROWS[row][0]], bots[ROWS[row][-1]]
    filing = median(ours.filing), median(theirs.filing)
    if row == "writing":
        show_times("Sending a letter, against filing an order", median(ours.writing), filing[0], 1)
        return
    resolving = median(ours.resolving), median(theirs.resolving)
    growth = {
        "age": (f"Month {size.month} against month 1", 1.2),
        "stored": (f"{size.stored:,} stored campaigns against 10", 1.2),
        "orgs": ("25 orgs against 4", 6),
        "postgres": ("PostgreSQL against SQLite", None),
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


def show_sizes():
    for sample in stock.SAMPLES:
        for orgs, lines, stored in (None, 16, 4), (7, 25, 6):
            found, which = sizes.measure(sample, orgs), "seven orgs" if orgs else "the sample"
            figures = f"{found.lines:g}, or {found.spaced:g} with blank ones"
            measure = f"{sample}, {which}"
            show(
                f"{measure}: lines in the channel's report",
                figures,
                "",
                lines,
                found.lines <= lines,
            )
            figures, target = f"{found.stored:.1f} kB", f"{stored} kB"
            show(f"{measure}: stored for a turn", figures, "", target, found.stored <= stored)


async def show_tour(measure, name, size, folder, *, postgres=False, players=None):
    async with Orgturn.open(folder, postgres=postgres) as bot:
        watch = await largest.toured(bot.discord, name, rulings=size.rulings, players=players)
        show_watch(measure, watch)


async def show_largest(size, folder):
    for name in size.campaigns:
        await show_tour(f"Largest {name}", name, size, folder)
    for name in (each for each in ("Etherole", largest.WITH_HOUSE) if each in size.campaigns):
        measure = f"Largest {name}, {size.players} players"
        await show_tour(measure, name, size, folder, players=size.players)


async def show_years(size, folder):
    for name in size.campaigns:
        async with Orgturn.open(folder) as bot:
            aged = await largest.aged(bot.discord, name, length=size.turns)
            measure = f"Largest {name}, after {size.turns} turns"
            show_watch(measure, aged.watch)
        files = " + ".join(f"{part:.1f}" for part in aged.parts)
        figures = f"{files} MiB, with {aged.orgs} orgs left"
        show(f"{measure}: export", figures, "", "restores", aged.is_whole)
        figures, fits = f"{aged.chronicle:.1f} MiB", aged.chronicle <= 10
        show(f"{measure}: the chronicle's first file", figures, "", "10 MiB", fits)


async def show_letters(size, folder):
    measure = f"{size.year} turns of letters at the limit"
    async with Orgturn.open(folder) as bot:
        watch, is_whole = await letters.at_the_limit(bot.discord, length=size.year)
        show_watch(measure, watch)
    show(f"{measure}: export", "every letter" if is_whole else "not all", "", "restores", is_whole)


def show_watch(measure, watch):
    held, during = max(watch.holds, default=(0.01, "none longer"))
    slowest = max(watch.took, key=watch.took.get)
    show(f"{measure}: longest hold", f"{held:.2f} s, in {during}", "", "0.25 s", held < 0.25)
    show(f"{measure}: peak memory", f"{watch.peak:.0f} MiB", "", "300 MiB", watch.peak < 300)
    show(f"{measure}: slowest answer", f"{watch.took[slowest]:.1f} s, to {slowest}", "", None, None)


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
    show(measure, figures, f"{ratio:.2f} ×", target and f"{target} ×", target and ratio <= target)


def show(measure, figures, ratio, target, met):
    verdict = f"{target} | {'yes' if met else 'no'}" if target else "none |"
    print(f"| {measure} | {figures} | {ratio} | {verdict} |", flush=True)


def _span(counts):
    return " to ".join(map(str, sorted({min(counts), max(counts)})))


async def measure(rows, size, folder):
    print("| Measure | Measured | Ratio | Target | Met |\n|---|---|---|---|---|", flush=True)
    async with AsyncExitStack() as stack:
        bots = await played(stack, {name for row in rows for name in ROWS[row]}, size, folder)
        for row in rows:
            if ROWS[row]:
                compare(row, bots, size)
    if "postgres" in rows:
        name = largest.THRIVING
        await show_tour(f"Largest {name}, on PostgreSQL", name, size, folder, postgres=True)
    if "sizes" in rows:
        show_sizes()
    if "rush" in rows:
        await show_rush(size, folder)
    if "largest" in rows:
        await show_largest(size, folder)
    if "years" in rows:
        await show_years(size, folder)
    if "letters" in rows:
        await show_letters(size, folder)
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
    parser.add_argument("--only", default="", help="the largest campaigns whose names have this")
    options = parser.parse_args()
    if not (campaigns := tuple(name for name in largest.CAMPAIGNS if options.only in name)):
        parser.error(f"--only must be part of one of: {'; '.join(largest.CAMPAIGNS)}")
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}. Choose from: {', '.join(ROWS)}")
    if "postgres" in options.rows and not POSTGRES_URL:
        parser.error("the postgres row needs TEST_POSTGRES_URL. Run it under .ci/with-postgres")
    rows = options.rows or [row for row in ROWS if POSTGRES_URL or row != "postgres"]
    gc.disable()  # here in the stand-in, whose pauses would count as the bot's
    size = replace(QUICK if options.quick else Size(), campaigns=campaigns)
    asyncio.run(measure(rows, size, options.folder))


if __name__ == "__main__":
    main()
