"""When deadlines fall: at one time on a place's wall clock, every so many days."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import NaiveDatetime

from engine.base.model import Model

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7
"""In days."""

DEADLINE, REMINDER, EARLY = "deadline", "reminder", "early"
"""The names of a schedule's alarms."""
RELEASE = "release"
"""The alarm that sends reports which were held."""


def zone_label(zone: str) -> str:
    """The database gives fixed zones the opposite sign to everyday use: Etc/GMT-2 is UTC+2."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-").replace("_", " ")


class Recurrence(Model):
    first: NaiveDatetime
    zone: str
    days: int
    """Between deadlines, or 0 if there is only the first."""

    @property
    def notice(self) -> int:
        """The seconds of warning that players get: a day, or half of a shorter turn."""
        return DAY // 2 if self.days == 1 else DAY

    @property
    def half(self) -> int:
        """Half of the seconds between deadlines."""
        return self.days * DAY // 2

    def local(self, instant: int) -> datetime:
        return datetime.fromtimestamp(instant, ZoneInfo(self.zone))

    def later(self, instant: int, hours: int) -> int:
        """Whole days keep the time of day, even across a change of the clocks."""
        days, rest = divmod(hours, 24)
        start = int((self.local(instant) + timedelta(days)).timestamp()) if days else instant
        return start + rest * HOUR

    def after(self, instant: int) -> int | None:
        """The next deadline. Counting days, not hours, gives each date exactly one.

        A time that the clocks skip falls after the jump. One that they repeat falls the first time.
        """
        zone, local = ZoneInfo(self.zone), self.first
        if self.days:
            gone = (self.local(instant).replace(tzinfo=None) - local).days
            local += timedelta(days=max(gone // self.days - 1, 0) * self.days)
        while (at := int(local.replace(tzinfo=zone).timestamp())) <= instant:
            if not self.days:
                return None
            local += timedelta(days=self.days)
        return at

    def __str__(self) -> str:
        day = {
            0: f"Once, on {self.first.day} {self.first:%B}",
            1: "Every day",
            WEEK: f"{self.first:%A}s",
        }
        every = day.get(self.days, f"Every {self.days} days")
        return f"{every} at {self.first:%H:%M}, {zone_label(self.zone)}"


class Schedule(Model):
    """How deadlines are kept."""

    when: Recurrence
    due: int
    """The deadline of the present turn, which an extension moves off the schedule."""
    heard: int
    """The last turn in which a player filed, or the one before the clock was started."""
    resolves: bool = True
    """Otherwise a deadline only tells the GM."""
    early: bool = False
    """Whether to do that sooner, once everyone has filed."""
    paused: bool = False
    holds: bool = False
    """Whether the players' reports wait until free-form orders have been ruled on."""
