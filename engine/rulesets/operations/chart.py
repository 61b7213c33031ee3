"""Chart A, and where a season falls in the calendar."""

from engine.api.exalted.calendar import DAY, HOUR, MONTH, SEASON, WEEK, YEAR, date

CHART_A = (HOUR, DAY, WEEK, MONTH, SEASON, YEAR, 4 * YEAR)


def interval(size: int) -> int:
    """Below Size 0 takes no time. Past the chart, each step is four times longer."""
    last = len(CHART_A) - 1
    return 0 if size < 0 else CHART_A[min(size, last)] * 4 ** max(size - last, 0)


def opening(season: int) -> int:
    return (season - 1) * SEASON


def next_roll(since: int, hours: int, season: int) -> int:
    """A roll that is overdue, as after the org has shrunk, comes in the season's first hour."""
    return max(since + hours, opening(season) + HOUR)


def when(time: int) -> str:
    return f"{date(time)} (season {(time - 1) // SEASON + 1})"
