from datetime import UTC, date, datetime, timedelta

import pytest

from bot.model.schedule import Recurrence


def instant(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


def every(days, first, zone):
    return Recurrence(first=datetime.fromisoformat(first), zone=zone, days=days)


@pytest.mark.parametrize("hour", ["00:00", "01:30", "02:00", "02:30", "20:00"])
@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe"])
def test_each_day_of_a_year_has_exactly_one_deadline(zone, hour):
    when, at, days = every(1, f"2027-01-01 {hour}", zone), 0, []
    for _ in range(365):
        at = when.after(at)
        days.append(when.local(at).date())
    assert days == [date(2027, 1, 1) + timedelta(n) for n in range(365)]


def test_a_skipped_time_falls_after_the_jump():
    when = every(7, "2027-03-07 02:30", "America/New_York")
    assert when.after(instant("2027-03-08")) == instant("2027-03-14 07:30")
    assert when.after(instant("2027-03-14 07:30")) == instant("2027-03-21 06:30")


def test_a_repeated_time_falls_only_the_first_time():
    when = every(7, "2027-03-07 01:30", "America/New_York")
    assert when.after(instant("2027-11-06")) == instant("2027-11-07 05:30")
    assert when.after(instant("2027-11-07 06:10")) == instant("2027-11-14 06:30")


def test_once_is_once():
    when = every(0, "2027-06-01 20:00", "Europe/Berlin")
    assert when.after(0) == instant("2027-06-01 18:00")
    assert when.after(instant("2027-06-01 18:00")) is None


def test_a_day_more_keeps_the_time_of_day_and_an_hour_more_is_an_hour():
    when = every(7, "2027-03-27 20:00", "Europe/Berlin")
    assert when.later(instant("2027-03-27 19:00"), 24) == instant("2027-03-28 18:00")
    assert when.later(instant("2027-10-31 01:30"), 1) == instant("2027-10-31 02:30")
