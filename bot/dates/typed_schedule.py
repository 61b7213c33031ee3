"""A whole schedule as it was typed, which can travel in a button until it is understood."""

from dataclasses import asdict, astuple, dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.base import clock
from bot.dates import days, periods, times, zones
from bot.dates.words import Unclear, bounded, said
from bot.model.address import Address
from bot.model.requests import ScheduleWords
from bot.model.schedule import WEEK, Recurrence, zone_label
from engine.base.text import shorten

_MAX_ID = 100
_DAWN = 6
_COLON = "\N{FULLWIDTH COLON}"
"""Stands in for the colon, which separates the parts of an address."""


@dataclass(frozen=True)
class TypedSchedule:
    zone: str = ""
    day: str = ""
    at: str = ""
    repeat: str = periods.LABELS[WEEK]

    @classmethod
    def carried_by(cls, request: ScheduleWords) -> "TypedSchedule":
        return cls(**{part: text.replace(_COLON, ":") for part, text in request})

    def but(self, **parts: str) -> "TypedSchedule":
        return replace(self, **{part: bounded(text) for part, text in parts.items()})

    def address(self, home: Address, kind: type[ScheduleWords]) -> Address:
        """Words too long for a custom id are first abbreviated, and cut only if that fails."""
        words = {part: text.replace(":", _COLON) for part, text in asdict(self).items()}
        address = home.to(kind(**words))
        if len(str(address).encode("utf-16-le")) // 2 <= _MAX_ID:
            return address
        brief = self._brief()
        return (self._cut() if brief == self else brief).address(home, kind)

    def read(self) -> Recurrence:
        """A weekday alone means the next one on which that time is still to come."""
        if not all(astuple(self)):
            raise Unclear("", "A schedule needs a zone, a day and a time. Fill in all three.")
        zone = zones.read(self.zone)
        dates, hours = days.read(self.day, zone), times.read(self.at)
        period = periods.read(self.repeat)
        if days.is_a_night(self.day) and len(hours) == 1:
            self._check_night(dates[0], hours[0])
        firsts = {hour: first for hour in hours if (first := _first(dates, hour, zone))}
        passed = [times.label(hour) for hour in hours if hour not in firsts]
        why = f"{passed[0]} has already passed today in {zone_label(zone)}." if passed else ""
        if not firsts:
            raise Unclear("at", f"{why} Choose a later time or day.")
        if len(hours) > 1:
            question = f"{why} Do you mean later?" if why else f"Is {said(self.at)} am or pm?"
            raise Unclear("at", question, map(times.offer, sorted(firsts)))
        return Recurrence(first=firsts[hours[0]], zone=zone, days=period)

    def _check_night(self, night: date, at: time) -> None:
        """1 am on Friday night falls on a Saturday, and its 12 is not noon."""
        if at.hour < _DAWN:
            question = f"{said(self.day)} at {times.label(at)} is past midnight. Which day is that?"
            raise Unclear("day", question, map(days.offer, [night + timedelta(days=1), night]))
        if at.hour == 12:
            midnight = times.offer(times.read("midnight")[0])
            raise Unclear("at", f"Does {said(self.at)} at night mean midnight?", [midnight])

    def _brief(self) -> "TypedSchedule":
        hours, period = times.meanings(self.at), periods.meaning(self.repeat)
        return self.but(
            at=times.words(hours[0]) if len(hours) == 1 else self.at,
            repeat=self.repeat if period is None else str(period),
        )

    def _cut(self) -> "TypedSchedule":
        part, text = max(asdict(self).items(), key=lambda each: len(each[1].encode()))
        return replace(self, **{part: shorten(text, len(text) - 1)})


def _first(dates: list[date], hour: time, zone: str) -> datetime | None:
    for day in dates:
        if datetime.combine(day, hour, ZoneInfo(zone)).timestamp() > clock.now():
            return datetime.combine(day, hour)
    return None
