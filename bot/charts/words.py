"""What the charts show, in words: for alt text, captions and the terminal."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.charts.comparison import Comparison
from engine.base.text import bold, counted, percent, shorten
from engine.play.forecast import Forecast, Prospect

Series = dict[str, dict[int, int]]
"""Each rating's values, by turn."""
SIDES = ("As it is", "Changed")
"""What the two forecasts of a comparison are called."""


class Trend(NamedTuple):
    """An org's fortune, by turn."""

    name: str
    values: dict[int, int]


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def basis(forecast: Forecast, wanted: int) -> list[str]:
    return [*_played(forecast, wanted), f"{forecast.measure}: now → median (8 futures in 10)."]


def basis_of_both(both: Comparison, wanted: int) -> list[str]:
    rule, now, tried = both.change
    return [
        f"{bold(rule)}: {now} changed to {tried}, on the same dice.",
        *_played(both.standing, wanted),
        f"{both.standing.measure} at the end: median (8 futures in 10).",
    ]


def _played(forecast: Forecast, wanted: int) -> list[str]:
    played = f"{counted(forecast.futures, 'future')} of {counted(forecast.turns, 'turn')}"
    lines = [f"{played}, with every org on autopilot."]
    if forecast.futures < wanted:
        lines.append(f"Time ran out before all {wanted} were played, so the figures are rougher.")
    return lines


def prospect(forecast: Forecast, place: int, longest_name: int = 60) -> str:
    each = forecast.prospects[place]
    name = bold(shorten(each.name, longest_name))
    return f"{place + 1}. {name} {number(each.now)} → {ending(forecast, each)}"


def ending(forecast: Forecast, each: Prospect, *, spread: bool = True) -> str:
    dash = " to " if each.low < 0 else "–"
    between = f" ({number(each.low)}{dash}{number(each.high)})" if spread else ""
    falls = f" · {forecast.fall} {percent(each.falls)}" if each.falls else ""
    return f"{number(each.median)}{between}{falls}"


def changes(each: Prospect) -> str:
    # No-break spaces keep each change whole when a phone wraps the line.
    return " · ".join(
        f"{name} {number(now)} → {number(end)}".replace(" ", "\xa0")
        for name, (now, end) in each.ratings.items()
        if now != end
    )


def forecast_alt(forecast: Forecast, places: range) -> str:
    rows = (forecast.prospects[place] for place in places)
    return f"Chart of {forecast.measure} after {counted(forecast.turns, 'turn')}. " + " ".join(
        f"{shorten(each.name, 40)}: from {number(each.now)} to {number(each.median)}, "
        f"{forecast.fall.lower()} in {percent(each.falls)}."
        for each in rows
    )


def comparison_alt(both: Comparison, places: range) -> str:
    (rule, now, tried), forecast = both.change, both.standing
    after = f"{forecast.measure} after {counted(forecast.turns, 'turn')}"
    return f"Chart of {after}, with {rule} as it is ({now}) and changed ({tried}). " + " ".join(
        f"{shorten(one.name, 40)}: {number(one.median)} as it is, {number(other.median)} changed."
        for one, other in (both.pairs[place] for place in places)
    )


def ratings_alt(series: Series) -> str:
    return " ".join(
        ["Line charts of ratings by turn.", *(_course(*each) for each in series.items())]
    )


def standings_alt(measure: str, trends: Iterable[Trend]) -> str:
    return " ".join([f"Line chart of {measure} by turn.", *(_course(*each) for each in trends)])


def _course(name: str, values: dict[int, int]) -> str:
    ends = dict.fromkeys([min(values), max(values)])
    course = " to ".join(f"{number(values[turn])} in turn {turn}" for turn in ends)
    low, high = min(values.values()), max(values.values())
    span = f", lowest {number(low)}, highest {number(high)}" if low != high else ""
    return f"{name}: {course}{span}."
