"""The pictures. The only module that imports matplotlib, which the bot itself never loads.

Each is laid out at a phone's width, where a point is a pixel. It brings its own background, as no
one ink has enough contrast on both of Discord's. Shapes and words repeat what colours say.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import ceil, nan

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import EngFormatter, MaxNLocator

from bot.charts.comparison import Comparison
from bot.charts.words import SIDES, Series, Trend, number
from engine.base.text import counted, percent
from engine.play.forecast import Forecast, Prospect

WIDTH = 280
TEXT = 12
ROUND = [1, 2, 5, 10]
PAPER, INK, FAINT, RULE = "#22252b", "#f2f3f5", "#b9bec7", "#454a54"
BLUE, ORANGE = "#6cb6ff", "#ffb25b"
_LINES = (
    (BLUE, "o"),
    (ORANGE, "s"),
    ("#7ee0a3", "^"),
    ("#ff8fb3", "D"),
    (INK, "v"),
    ("#c4a7ff", "X"),
)

_STYLE = {
    "text.parse_math": False,  # a name may hold a $
    "font.size": TEXT,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.edgecolor": RULE,
    "axes.axisbelow": True,
    "grid.color": RULE,
    **{f"axes.spines.{side}": False for side in ("top", "right", "left")},
    **{f"{axis}tick.color": FAINT for axis in "xy"},
    **{f"{axis}tick.labelsize": TEXT - 1 for axis in "xy"},
    "ytick.major.size": 0,
}


def ratings(series: Series) -> bytes:
    """A small chart for each rating, as their scales can differ a hundredfold."""
    columns = 1 if len(series) <= 3 else 2
    rows = ceil(len(series) / columns)
    known = [turn for values in series.values() for turn in values]
    turns = range(min(known), max(known) + 1)
    with _figure(30 + 100 * rows) as figure:
        figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.09)
        figure.supxlabel("Turn", color=FAINT, size=TEXT - 1)
        for place, (name, values) in enumerate(series.items(), 1):
            axes = figure.add_subplot(rows, columns, place)
            points = [values.get(turn, nan) for turn in turns]  # what was not known stays a gap
            size = 4 if len(turns) * columns <= 30 else 2
            axes.plot(turns, points, "o-", color=BLUE, markersize=size, clip_on=False)
            title = _title(name, values[max(values)], WIDTH / columns - 45)
            axes.set_title(title, loc="left", size=TEXT)
            _by_turn(axes, turns, list(values.values()), ticks=8 // columns)
        return _png(figure)


def _title(name: str, value: int, width: float) -> str:
    """The value goes under a name that leaves it no room."""
    name = legible(name, width)
    line = f"{name}: {number(value)}"
    return line if legible(line, width) == line else f"{name}\n{number(value)}"


def standings(measure: str, trends: Sequence[Trend], places: range) -> bytes:
    """A line for each org in `places`, over faint ones for the rest. Its key is below it."""
    known = [turn for each in trends for turn in each.values]
    turns = range(min(known), max(known) + 1)
    top, plot, side, row = 34, 160, 12, 19
    key = 42 + row * len(places)
    height = top + plot + key
    with _figure(height) as figure:
        axes = figure.add_axes((46 / WIDTH, key / height, 1 - (46 + side) / WIDTH, plot / height))
        title = f"{measure}, by turn"
        figure.text(side / WIDTH, 1 - 20 / height, title, weight="bold", size=TEXT + 1)
        for place, (name, values) in enumerate(trends):
            points = [values.get(turn, nan) for turn in turns]
            if place not in places:
                axes.plot(turns, points, color=RULE, linewidth=0.8, zorder=1)
                continue
            colour, marker = _LINES[place - places.start]
            # Marks are counted back from the last turn, so that even a new org has one.
            marked = slice(None, None, -ceil(len(turns) / 12))
            axes.plot(turns, points, color=colour, marker=marker, markersize=5, markevery=marked)
            y = (row * (places.stop - place) - 3) / height
            sample = Line2D([(side + 5) / WIDTH], [y], color=colour, marker=marker, markersize=8)
            figure.add_artist(sample)
            label = f"{place + 1}. {legible(name, WIDTH - 130)}"
            figure.text((side + 16) / WIDTH, y, label, va="center")
            figure.text(1 - side / WIDTH, y, number(values[max(values)]), ha="right", va="center")
        _by_turn(axes, turns, [value for each in trends for value in each.values.values()], ticks=8)
        return _png(figure)


def _by_turn(axes: Axes, turns: range, values: Sequence[int], *, ticks: int) -> None:
    axes.set_xlim(turns[0] - 0.5, turns[-1] + 0.5)
    axes.set_ylim(min(0, *values), max(1, *values) * 1.15)
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=ROUND, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=ROUND))
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(axis="y")


def forecast(result: Forecast, places: range) -> bytes:
    """A row for each org in `places`, on a scale that holds all the forecast's orgs."""
    key = [("○ now   ▲■▼ median   ▬ 8 futures in 10", FAINT)]
    with _rows(result, result.scale, key, places, row=34) as (figure, axes):
        for place in places:
            each = result.prospects[place]
            _name(axes, each, place, down=0.44)
            _falls(axes, each, place + 0.44, ORANGE if each.falls else FAINT)
            marker, colour = "s", INK
            if each.median != each.now:
                marker, colour = ("^", BLUE) if each.median > each.now else ("v", ORANGE)
            _spread(axes, each, place + 0.73, colour, marker)
        return _png(figure)


def comparison(both: Comparison, places: range) -> bytes:
    """Two bars for each org in `places`: as the campaign is, and with the rule changed."""
    rule, now, tried = both.change
    key = [
        ("○ now   ■◆ median   ▬ 8 futures in 10", FAINT),
        (rule, INK),
        (f"■ {SIDES[0]}: {legible(now, WIDTH - 110)}", BLUE),
        (f"◆ {SIDES[1]}: {legible(tried, WIDTH - 110)}", ORANGE),
    ]
    sides = [(0.54, BLUE, "s"), (0.82, ORANGE, "D")]
    with _rows(both.standing, both.scale, key, places, row=54) as (figure, axes):
        least, most = axes.get_xlim()
        axes.set_xlim(least, most + (most - least) * 0.17)  # the bars stop short of the shares
        for place in places:
            _name(axes, both.pairs[place][0], place, down=0.29)
            for each, (down, colour, marker) in zip(both.pairs[place], sides, strict=True):
                _spread(axes, each, place + down, colour, marker)
                _falls(axes, each, place + down + 0.08, colour)
        return _png(figure)


@contextmanager
def _rows(
    result: Forecast,
    scale: tuple[int, int],
    key: Sequence[tuple[str, str]],
    places: range,
    *,
    row: int,
) -> Iterator[tuple[Figure, Axes]]:
    """A forecast's frame. `key` has the lines under its title, with their colours."""
    top, bottom, side = 49 + 17 * len(key), 26, 12
    height = top + row * len(places) + bottom
    with _figure(height) as figure:
        axes = figure.add_axes(
            (side / WIDTH, bottom / height, 1 - 2 * side / WIDTH, 1 - (top + bottom) / height)
        )
        least, most = scale
        axes.set_xlim(least - (most - least) * 0.03, most + (most - least) * 0.04)
        axes.set_ylim(places.stop, places.start)
        axes.set_yticks([])
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=ROUND))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        title = f"{result.measure} after {counted(result.turns, 'turn')}"
        figure.text(side / WIDTH, 1 - 20 / height, title, weight="bold", size=TEXT + 1)
        for line, (text, colour) in enumerate(key):
            y = 1 - (38 + 17 * line) / height
            figure.text(side / WIDTH, y, text, color=colour, size=TEXT - 1)
        figure.text(1 - side / WIDTH, 1 - (top - 6) / height, result.fall, color=FAINT, ha="right")
        yield figure, axes


def _name(axes: Axes, each: Prospect, place: int, *, down: float) -> None:
    label = f"{place + 1}. {legible(each.name, WIDTH - 120)}"
    axes.axhline(place, color=RULE, linewidth=0.6)
    axes.text(0, place + down, label, transform=axes.get_yaxis_transform())


def _falls(axes: Axes, each: Prospect, y: float, colour: str) -> None:
    across = axes.get_yaxis_transform()
    axes.text(1, y, percent(each.falls), transform=across, ha="right", color=colour)


def _spread(axes: Axes, each: Prospect, y: float, colour: str, marker: str) -> None:
    axes.plot(
        [each.low, each.high], [y, y], color=colour, alpha=0.55, linewidth=5, solid_capstyle="butt"
    )
    size = 10 if marker in "^v" else 8
    axes.plot(each.median, y, marker, color=colour, markersize=size, markeredgecolor=PAPER)
    axes.plot(each.now, y, "o", color=INK, markersize=13, fillstyle="none", markeredgewidth=1.3)


def legible(name: str, width: float) -> str:
    """Drops letters that the font lacks, and cuts the rest to fit. The caption has it whole."""
    font = FontProperties(size=TEXT)
    glyphs = get_font(findfont(font)).get_charmap()
    kept = " ".join("".join(each if ord(each) in glyphs else " " for each in name).split())
    shown = kept or "(see the list)"
    while text_to_path.get_text_width_height_descent(shown, font, ismath=False)[0] > width:
        kept = kept[:-1]
        shown = kept.rstrip() + "…"
    return shown


@contextmanager
def _figure(height: int) -> Iterator[Figure]:
    with style.context(["default", _STYLE]):  # this overrides the machine's matplotlibrc
        yield Figure(figsize=(WIDTH / 72, height / 72), dpi=72 * 3)


def _png(figure: Figure) -> bytes:
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
