"""Times of day."""

import re
from datetime import time

from bot.dates.words import Offer, Unclear, said, simplified

_PHRASES = {
    r"^at |o'? ?clock": "",
    r"^(12 ?)?(noon|midday)$": "12:00",
    # A deadline at midnight on Sunday leaves people all of Sunday.
    r"^((12 ?)?midnight|24([:.h]?00|h)?|end of (the )?day)$": "23:59",
    r"(in the )?morning$": "am",
    r"(in the )?(afternoon|evening)$": "pm",
    r"^([6-9]|1[01])(\D.*?)??(at night|tonight)$": r"\1\2pm",
    r"^[0-9:]+ \((.*m)\)$": r"\1",  # a suggestion
}
_TIME = re.compile(
    r"(?P<hour>\d\d?)(?:[:.,h]?(?P<minute>\d\d)(?::00)?)?(?:(?P<half>[ap])\.?m?\.?|h|hrs|uhr)?"
)


def meanings(typed: str) -> list[time]:
    """8:00 may be morning or evening. 08:00 and 8h are on the 24-hour clock."""
    text = simplified(typed)
    for phrase, plainer in _PHRASES.items():
        text = re.sub(phrase, plainer, text).strip()
    if not (found := _TIME.fullmatch(re.sub(r"(?<=\D) | (?=\D)", "", text))):
        return []
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"]:
        start = 12 if found["half"] == "p" else 0
        hours = [start + hour % 12] if 1 <= hour <= 12 else []
    elif hour < 12 and not text.startswith("0") and "h" not in text:
        hours = [hour + 12, hour]
    else:
        hours = [hour]
    return [time(each, minute) for each in hours if each < 24 and minute < 60]


def read(typed: str) -> list[time]:
    """One time, or the evening's and the morning's."""
    if found := meanings(typed):
        return found
    raise Unclear("at", f"{said(typed)} is not a time of day. Try 20:00, 8 pm or noon.")


def suggest(typed: str) -> list[str]:
    hours = (label(time((18 + hour) % 24)) for hour in range(24))
    near = [each for each in hours if simplified(typed) in each]
    return list(dict.fromkeys([*map(label, meanings(typed)), *near]))


def offer(at: time) -> Offer:
    return Offer(label(at), words(at))


def words(at: time) -> str:
    """The 24-hour clock, except where that could be read as the evening."""
    return f"{at:%H:%M} am" if at.hour in (10, 11) else f"{at:%H:%M}"


def label(at: time) -> str:
    minutes = f":{at:%M}" if at.minute else ""
    return f"{at:%H:%M} ({at.hour % 12 or 12}{minutes} {'am' if at.hour < 12 else 'pm'})"
