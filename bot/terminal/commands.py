"""`orgturn demo`, `orgturn play` and `orgturn forecast`.

Each imports what it needs when it is called, because `orgturn run` loads this module too.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.charts.limits import FUTURES, MAX_TURNS, SECONDS, TURNS
from engine.base.model import Refusal
from engine.base.text import clean

Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Roll other dice. The same seed repeats a game.")
]
As = Annotated[
    str, typer.Option("--as", metavar="gm|public|ORG", help="Show only what this seat knows.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def demo(
    ruleset_or_file: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULESET|FILE]", help="A ruleset, for its sample campaign, or a scenario file."
        ),
    ] = None,
    turns: Annotated[
        int, typer.Option(min=0, max=100, help="How many turns to play, after any in the file.")
    ] = 3,
    seat: As = "gm",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Watch a campaign play itself. Needs no token."""
    from bot.terminal import chronicle, news, records

    with refusals():
        played = chronicle.of_demo(ruleset_or_file, turns, seed)
        (records if as_json else news).show(played, played.seat_named(seat))


def play(
    file: Annotated[Path, typer.Argument(readable=False, help="A scenario, in TOML.")],
    seat: As = "gm",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a scenario file, and print its chronicle and sheets."""
    from bot.terminal import chronicle, printing, records

    with refusals():
        played = chronicle.of_file(file, seed)
        (records if as_json else printing).show(played, played.seat_named(seat))


def forecast(
    file: Annotated[Path, typer.Argument(readable=False, help="A scenario, in TOML.")],
    turns: Annotated[int, typer.Option(min=1, max=MAX_TURNS, help="How far to look.")] = TURNS,
    futures: Annotated[int, typer.Option(min=1, max=10_000, help="How many to play.")] = FUTURES,
    seconds: Annotated[int, typer.Option(min=1, help="Stop after so long.")] = SECONDS,
    chart: Annotated[
        Path | None, typer.Option(metavar="PNG", readable=False, help="Save the chart here.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat a forecast. Without it, dice are fresh.")
    ] = None,
) -> None:
    """Play a scenario's futures on autopilot, and show who grows and who collapses."""
    from bot.terminal import chronicle, forecasting

    with refusals():
        campaign = chronicle.of_file(file, None).end
        result = forecasting.play(campaign, turns, futures, seconds, seed)
        forecasting.show(campaign, result, futures)
        if chart:
            forecasting.save_chart(result, chart)


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        typer.echo(clean(str(refusal)), err=True)
        raise typer.Exit(2) from None
