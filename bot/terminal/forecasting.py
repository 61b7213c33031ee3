"""A forecast in the terminal."""

import os
import secrets
import signal
import sys
import time
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.charts import words
from bot.terminal.printing import Page
from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.base.text import bold, quoted
from engine.play import forecast
from engine.play.campaign import Campaign
from engine.play.forecast import Forecast, Future

CELLS = 50


def play(campaign: Campaign, length: int, wanted: int, seconds: int, seed: int | None) -> Forecast:
    """On every core. Each future has its own dice, so their number changes no figure."""
    dice = Dice(secrets.token_hex(16) if seed is None else str(seed))
    console, end = Console(stderr=True), time.monotonic() + seconds
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # rich would also draw into a file or a pipe, wherever FORCE_COLOR is set.
    bar = Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty())
    job, futures = partial(_future, campaign.model_dump_json(), length, dice), []
    cores = min(os.cpu_count() or 1, wanted)
    # Only this process answers Ctrl-C, and it then stops the workers.
    pool = get_context("spawn").Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool, bar:
        played = pool.imap(job, range(wanted))
        for future in bar.track(played, wanted, description="Playing futures"):
            futures.append(future)
            if time.monotonic() >= end:
                break
    return forecast.summarise(campaign, length, futures)


def _future(save: str, length: int, dice: Dice, number: int) -> Future:
    return forecast.future(_opened(save), length, dice.at(number))


@cache
def _opened(save: str) -> Campaign:
    return Campaign.model_validate_json(save)


def show(campaign: Campaign, result: Forecast, wanted: int) -> None:
    page = Page()
    page.lines([f"{bold(campaign.name)} · {campaign.now}", *words.basis(result, wanted)])
    page.lines(["In the bars, o is now, # the median and = the range."])
    for place, each in enumerate(result.prospects):
        page.paragraph(words.prospect(result, place))
        page.lines([_bar(result, place)], style="cyan", margin="   ")
        page.lines(filter(None, [words.changes(each)]), style="dim", margin="   ")


def save_chart(result: Forecast, path: Path) -> None:
    from bot.charts import drawing

    try:
        path.write_bytes(drawing.forecast(result, range(len(result.prospects))))
    except OSError as error:
        problem = f"Cannot write {quoted(str(path))}: {error.strerror}"
        raise Refusal(f"{problem}. Give --chart another path.") from None


def _bar(result: Forecast, place: int) -> str:
    each, scale = result.prospects[place], result.scale
    now, low, median, high = (
        round((value - scale[0]) / (scale[1] - scale[0]) * (CELLS - 1))
        for value in (each.now, each.low, each.median, each.high)
    )
    marks = dict.fromkeys(range(low, high + 1), "=") | {now: "o", median: "#"}
    return "".join(marks.get(cell, ".") for cell in range(CELLS))
