"""How often deadlines come, in days."""

import re

from bot.dates.words import Offer, Unclear, fitting, said, simplified
from bot.model.schedule import WEEK

MAX_DAYS = 60
LABELS = {WEEK: "Every week", 0: "Only once", 1: "Every day"} | {
    days: f"Every {days} days" for days in (14, *range(2, MAX_DAYS + 1)) if days != WEEK
}
_DAYS_IN = {"d": 1, "day": 1, "night": 1, "w": WEEK, "wk": WEEK, "week": WEEK, "fortnight": 14}
_NO_REPEAT = (
    "once",
    "only once",
    "just once",
    "1 time",
    "one-off",
    "never",
    "no",
    "none",
    "no repeat",
)
_NAMED = {
    "daily": 1,
    "everyday": 1,
    "nightly": 1,
    "weekly": WEEK,
    "fortnightly": 14,
} | dict.fromkeys(_NO_REPEAT, 0)
_COUNTED = re.compile(
    rf"(?:(?:once )?(?:every|each|per|a) |once )?(\d+|other)? ?(?:({'|'.join(_DAYS_IN)})s?)?"
)
_NEAREST = {"month": (28, 30), "bi": (14,)}
"""Months differ in length, and "biweekly" can also mean twice a week."""


def meaning(typed: str) -> int | None:
    text = simplified(typed)
    if text in _NAMED:
        return _NAMED[text]
    if (found := _COUNTED.fullmatch(text)) and any(found.groups()):
        count, unit = found.groups()
        days = (2 if count == "other" else int(count or 1)) * _DAYS_IN.get(unit, 1)
        return days if days in LABELS else None
    return None


def read(typed: str) -> int:
    if (days := meaning(typed)) is not None:
        return days
    raise Unclear(
        "repeat",
        f"How often is {said(typed)}? Deadlines come once, or every 1 to {MAX_DAYS} days.",
        (Offer(LABELS[days], str(days)) for days in _nearest(typed) or (WEEK, 14, 1, 0)),
    )


def suggest(typed: str) -> list[str]:
    text = simplified(typed)
    begun = [days for name, days in _NAMED.items() if text and name.startswith(text)]
    found = [meaning(typed), *_nearest(typed), *fitting(text, LABELS), *begun]
    return [LABELS[days] for days in dict.fromkeys(found) if days is not None]


def _nearest(typed: str) -> tuple[int, ...]:
    return next((days for word, days in _NEAREST.items() if word in simplified(typed)), ())
