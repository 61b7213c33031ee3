"""Time zones, by city, region, country, abbreviation or distance from UTC."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from itertools import product
from zoneinfo import ZoneInfo, available_timezones

import pytz

from bot.base import clock
from bot.dates import places
from bot.dates.words import Offer, Unclear, said, simplified
from bot.model.schedule import DAY, zone_label

_NEAR_MISSES = 3
_ZONE_FILLER = re.compile(
    r"\(.* now\)|\b(the|standard|daylight|savings?|summer|time|zone|timezone)\b"
)
_OFFSET = re.compile(r"(?:utc|gmt)?([-+])(\d\d?)(?:[:.]?(\d\d))?")


def meanings(typed: str) -> list[str]:
    """One zone for each clock that the words can mean."""
    text = simplified(typed)
    if offset := _OFFSET.fullmatch(text.replace(" ", "")):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    if found := _named(text):
        return found
    # In "Paris, Texas" the region decides, and the town only chooses among its clocks.
    town, _, region = text.replace("(", ",").rpartition(",")
    clocks = [_clock(zone) for zone in _named(region)]
    return [zone for zone in _named(town) if _clock(zone) in clocks] or _named(region)


def read(typed: str) -> str:
    found = meanings(typed)
    if len(found) == 1:
        return found[0]
    if found:
        why = f"{said(typed)} has more than one clock. Which is yours?"
        raise Unclear("zone", why, map(offer, found))
    raise Unclear(
        "zone",
        f"The bot knows no time zone called {said(typed)}. "
        "Choose a place that shares your clock, or type your country.",
        map(offer, _one_per_clock(_near(typed))[:_NEAR_MISSES]),
        map(offer, places.COMMON),
    )


def suggest(typed: str) -> list[Offer]:
    """What fits or, failing that, places around the world with the time there."""
    if found := dict.fromkeys([*meanings(typed), *_near(typed)]):
        names = (zone_label(zone).replace(" ", "_") for zone in found)
        return [Offer(name, name) for name in names]
    return [Offer(f"{zone_label(zone)} ({_time_in(zone)})", zone) for zone in places.COMMON]


def offer(zone: str) -> Offer:
    changes = "Has daylight saving" if len(set(_clock(zone))) > 1 else "No daylight saving"
    return Offer(zone_label(zone), zone_label(zone), f"{_time_in(zone)} · {changes}")


def _time_in(zone: str) -> str:
    return f"{datetime.fromtimestamp(clock.now(), ZoneInfo(zone)):%a %H:%M} now"


def _named(text: str) -> list[str]:
    return _one_per_clock(_index().get(_key(text), ()))


def _near(typed: str) -> list[str]:
    """Zones with a name that begins so. Failing that, with one that is nearly or partly there."""
    key, index = _key(typed), _index()
    names = [name for name in index if key and name.startswith(key)]
    if not names:
        parts = map(_key, [*re.split("[,(]", simplified(typed)), *simplified(typed).split()])
        names = [*get_close_matches(key, index, _NEAR_MISSES, 0.8), *parts]
    return [zone for name in names for zone in index.get(name, ())]


def _at_offset(sign: str, hours: int, minutes: int) -> list[str]:
    """The database has a fixed zone for each whole hour. Other offsets belong to a few places."""
    direction = -1 if sign == "-" else 1
    if minutes:
        offset = timedelta(hours=hours, minutes=minutes) * direction
        return _one_per_clock(z for z in _best_first(pytz.common_timezones) if _offset(z) == offset)
    fixed = f"Etc/GMT{-direction * hours:+}" if hours else "UTC"  # these names reverse the sign
    return [fixed] if fixed in pytz.all_timezones_set else []


def _offset(zone: str, days_ahead: int = 0) -> timedelta | None:
    return datetime.fromtimestamp(clock.now() + days_ahead * DAY, ZoneInfo(zone)).utcoffset()


def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """Two zones share a clock if they agree in every week of the coming year."""
    return tuple(_offset(zone, days) for days in range(0, 366, 7))


def _one_per_clock(zones: Iterable[str]) -> list[str]:
    first: dict[object, str] = {}
    for zone in dict.fromkeys(zones):
        first.setdefault(_clock(zone), zone)
    return list(first.values())


def _best_first(zones: Iterable[str]) -> list[str]:
    """Well-known zones come first, and zones under an old name last."""
    rank = {zone: number for number, zone in enumerate(places.ALSO_CALLED)}
    return sorted(zones, key=lambda z: (rank.get(z, len(rank)), z not in pytz.common_timezones_set))


def _key(name: str) -> str:
    return re.sub(r"[^a-z0-9…]", "", _ZONE_FILLER.sub("", simplified(name).replace("&", "and")))


@cache
def _index() -> dict[str, list[str]]:
    index = defaultdict(list)
    for name, zone in _names():
        index[_key(name)].append(zone)
    for name in places.VAGUE:
        index.pop(_key(name), None)
    return dict(index)


def _names() -> Iterator[tuple[str, str]]:
    """Each name with its zone. Zones such as EST are left out: they have no daylight saving."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone)
    for zone in _best_first(["UTC", *zones]):
        yield zone, zone
        yield zone.rpartition("/")[2], zone
    for zone, names in places.ALSO_CALLED.items():
        yield from ((name, zone) for name in names.split(", "))
    for code, zones in pytz.country_timezones.items():
        country = pytz.country_names[code]
        main, _, which = country.partition(" (")  # the list has "Korea (South)"
        others = places.COUNTRIES.get(code, country).split(", ")
        yield from product([country, main, f"{which} {main}", *others], _best_first(zones))
