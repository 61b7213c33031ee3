"""Days of the coming year."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.base import clock
from bot.dates.words import Offer, Unclear, fitting, said, simplified
from bot.model.schedule import WEEK
from bot.widgets.controls import MAX_OPTIONS

_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_DAY_FILLER = re.compile(
    r"\b(on|the|of|this|coming|every|each)\b|(?<=\d)(st|nd|rd|th)\b|(?<=day|wed)s\b"
)
_PART_OF_DAY = re.compile(r" (morning|afternoon|evening|night)s?$")
_NTH_WEEKDAY = re.compile(
    r"\D*\d(st|nd|rd|th) (?P<weekday>(mon|tue|wed|thu|fri|sat|sun)[a-z]*)( of .*)?"
)
_WEEKS_OFFERED = 5
_FROM_NOW = re.compile(r"in (\d+|a) (day|week)s?")
_FIGURES = re.compile(r"(\d+)[-/. ]+(\d+)(?:[-/. ]+(\d+))?\.?")


def read(typed: str, zone: str) -> list[date]:
    """One date or, for "Sunday" or "the 15th", every such date in order."""
    words, coming = _tidied(typed), _coming(zone)
    if nth := _NTH_WEEKDAY.fullmatch(simplified(typed)):
        # It may be a date, the second in a month, or every other one.
        why = f"Deadlines repeat every so many days. For {said(typed)}, which day is the first?"
        offers = _meanings(_tidied(nth["weekday"]), coming)[:_WEEKS_OFFERED]
        raise Unclear("day", why, map(offer, offers))
    if not (found := _meanings(words, coming)):
        why = f"{said(typed)} is not a day in the coming year. Try Sunday, tomorrow or 15 March."
        raise Unclear("day", why, others=map(offer, coming[: 2 * WEEK]))
    if len(found) > 1 and not _recurs(words, found):
        raise Unclear("day", f"Which day is {said(typed)}?", map(offer, found[:MAX_OPTIONS]))
    return found


def is_a_night(typed: str) -> bool:
    return bool(re.search("(night|evening)s?$", simplified(typed)))


def suggest(typed: str, zone: str) -> list[str]:
    words, coming = _tidied(typed), _coming(zone)
    begun = [coming[ahead] for name, ahead in _AHEAD.items() if name.startswith(words)]
    return [label(day) for day in _meanings(words, coming) or dict.fromkeys(begun)]


def offer(day: date) -> Offer:
    return Offer(label(day), day.isoformat())


def label(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def _coming(zone: str) -> list[date]:
    today = datetime.fromtimestamp(clock.now(), ZoneInfo(zone)).date()
    return [today + timedelta(days=ahead) for ahead in range(365)]


def _tidied(typed: str) -> str:
    return _PART_OF_DAY.sub("", " ".join(_DAY_FILLER.sub("", simplified(typed)).split()))


def _meanings(words: str, coming: list[date]) -> list[date]:
    if words in _AHEAD:
        return [coming[_AHEAD[words]]]
    if found := _FROM_NOW.fullmatch(words):
        count = 1 if found[1] == "a" else int(found[1])
        ahead = count * WEEK if found[2] == "week" else count
        return coming[ahead : ahead + 1]
    if found := _FIGURES.fullmatch(words):
        figures = [int(each) for each in found.groups() if each]
        return [day for day in coming if figures in _in_figures(day)]
    if words.startswith("next "):
        coming = coming[1:]  # "next Sunday" is never today
    labels = {day: f"{label(day)} {day.year}" for day in coming}
    return fitting(_split_figures(words), labels)


def _in_figures(day: date) -> list[list[int]]:
    """The ways in which the world writes a date."""
    pairs = [day.day, day.month], [day.month, day.day]
    years: list[list[int]] = [[], [day.year], [day.year % 100]]
    return [[day.year, day.month, day.day], *(pair + year for pair in pairs for year in years)]


def _recurs(words: str, found: list[date]) -> bool:
    """Whether the words name one day of the week or of the month, and no month."""
    labels = {day: f"{day:%A} {day.day}" for day in found}
    one_day = _split_figures(words).isdecimal() or len({day.weekday() for day in found}) == 1
    return one_day and fitting(_split_figures(words), labels) == found


def _split_figures(words: str) -> str:
    return " ".join(re.findall(r"\d+|[^-\d\s,./]+", words.removeprefix("next ")))
