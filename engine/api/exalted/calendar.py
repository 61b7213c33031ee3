"""The calendar of Exalted's world. A time is a number of hours since the campaign began."""

from engine.base.text import counted

HOUR = 1
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 4 * WEEK
SEASON = 3 * MONTH
YEAR = 5 * SEASON

UNITS = {"year": YEAR, "season": SEASON, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR}


def span(hours: int) -> str:
    """A length of time in its two largest units, such as "1 month, 2 weeks"."""
    parts = []
    for unit, size in UNITS.items():
        whole, hours = divmod(hours, size)
        if whole:
            parts.append(counted(whole, unit))
    return ", ".join(parts[:2]) or "no time"


def date(time: int) -> str:
    """Midnight belongs to the day that it ends. Months are counted from the start."""
    month, hours = divmod(max(time - 1, 0), MONTH)
    return f"month {month + 1}, day {hours // DAY + 1}"
