"""What GMs type for a schedule. It is noon in Berlin on Monday 2 January 2040."""

from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest
import pytz

from bot.base import clock
from bot.dates import days, periods, places, times, zones
from bot.dates.typed_schedule import TypedSchedule
from bot.dates.words import Unclear
from bot.screens import schedule_form
from engine.base.names import digest
from tests.bot.scheduled import BERLIN


@pytest.fixture(autouse=True)
def _monday_noon(monkeypatch):
    now = int(datetime(2040, 1, 2, 12, tzinfo=BERLIN).timestamp())
    monkeypatch.setattr(clock, "now", lambda: now)


def each(meanings):
    return [(typed, meant) for meant, ways in meanings.items() for typed in ways.split("|")]


def unclear(read, *typed):
    with pytest.raises(Unclear) as raised:
        read(*typed)
    return [offer.label for offer in raised.value.offers]


ZONES = {
    "America/New_York": "EST|edt|New York|new_york|NYC|Washington, D.C.|Ohio|Portland (Maine)",
    "US/Eastern": "Eastern|Eastern Standard Time",
    "America/Toronto": "Ottawa|London, Ontario",
    "America/Sao_Paulo": "São Paulo|Brasília",
    "America/Bogota": "Bogotá|Colombia",
    "Europe/London": "UK|BST|Britain|Scotland|London time|British Summer Time",
    "Europe/Berlin": "CET|CEST|Germany|München|Berlin, Germany",
    "Europe/Istanbul": "İstanbul|Türkiye",
    "Europe/Moscow": "Москва|St. Petersburg",
    "Africa/Abidjan": "Côte d'Ivoire",
    "Asia/Kolkata": "India|New Delhi|UTC+5:30|+0530",
    "Asia/Seoul": "Korea|South Korea",
    "Asia/Tokyo": "東京|Asia/Tokyo (Mon 20:00 now)",
    "Etc/GMT-2": "UTC+2|gmt +02:00",
    "Etc/GMT+3": "UTC-3|UTC−3",
    "UTC": "utc|UTC+0",
}
DAYS = {
    "2040-01-02": "today|tonight|Mondays",
    "2040-01-03": "tomorrow|Tomorrow evening|Tues",
    "2040-01-06": "next friday|this Friday|on fri.|in 4 days",
    "2040-01-09": "next Monday|in a week",
    "2040-01-15": "2040-01-15|the 15th|15.01.|1/15/40|15jan|Sunday, January 15, 2040",
    "2040-02-05": "05 February|Feb 5th|5th of February",
    "2040-05-05": "5/5",
}
TIMES = {
    "20:00": "20:00|8 pm|8 p.m.|8PM|20h|20 Uhr|2000|eight in the evening|8 at night|20:00 (8 pm)",
    "20:30": "20.30|20h30|8:30pm|\uff12\uff10\uff1a\uff13\uff10",
    "08:00": "08:00|8 am|8h|0800",
    "10:00": "10:00 (10 am)",
    "12:00": "noon|12|12 pm|midday",
    "23:59": "midnight|24:00",
    "00:00": "12 am|0:00",
}
PERIODS = {
    0: "once|Only once|never",
    1: "1|daily|Every day|everyday",
    7: "7|weekly|every 7 days|once a week",
    14: "fortnightly|every 2 weeks|every other week|two weeks",
}


@pytest.mark.parametrize(("typed", "zone"), each(ZONES))
def test_a_zone_is_understood_and_suggested_first(typed, zone):
    assert zones.read(typed) == zone
    assert zones.read(zones.suggest(typed)[0].words) == zone


@pytest.mark.parametrize(
    ("typed", "likeliest"),
    [
        ("Pacific", ["US/Pacific", "Canada/Pacific"]),
        ("MST", ["America/Denver", "America/Phoenix"]),
        ("IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("GMT", ["Europe/London", "UTC"]),
        ("Washington", ["America/New York", "America/Los Angeles"]),
        ("Georgia", ["America/New York", "Asia/Tbilisi"]),
        ("Spain", ["Europe/Madrid", "Atlantic/Canary"]),
        ("Paris, Texas", ["America/Chicago", "America/Denver"]),
        ("Berln", ["Europe/Berlin"]),
        ("Austin TX", ["America/Chicago"]),
    ],
)
def test_a_zone_that_is_in_doubt_is_asked_about(typed, likeliest):
    assert unclear(zones.read, typed)[: len(likeliest)] == likeliest


@pytest.mark.parametrize("typed", ["West", "UTC+15", "time", "Berlin…", "Perth, TAS"])
def test_a_vague_or_cut_name_is_no_zone(typed):
    assert zones.meanings(typed) == []


def test_every_place_in_the_zone_database_can_be_typed_and_offered():
    for zone in available_timezones():
        if "/" in zone and "Etc/" not in zone:
            assert zones.read(zone) == zones.read(zones.offer(zone).words) == zone


def test_every_added_name_belongs_to_a_real_zone_or_country():
    assert all(ZoneInfo(zone) for zone in (*places.COMMON, *places.ALSO_CALLED))
    assert places.COUNTRIES.keys() <= set(pytz.country_timezones)


@pytest.mark.parametrize(("typed", "day"), each(DAYS))
def test_a_day_is_understood_and_suggested_first(typed, day):
    first = days.read(typed, "Europe/Berlin")[0]
    assert str(first) == day
    assert days.suggest(typed, "Europe/Berlin")[0] == days.label(first)


def test_tomorrow_is_counted_where_the_zone_is():
    assert str(days.read("tomorrow", "Pacific/Auckland")[0]) == "2040-01-04"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("03/04", ["Sunday 4 March", "Tuesday 3 April"]),
        ("ju 5", ["Tuesday 5 June", "Thursday 5 July"]),
        ("March", ["Thursday 1 March", "Friday 2 March"]),
        ("Sunday March", ["Sunday 4 March", "Sunday 11 March"]),
        ("Monday 15 January", []),
        ("2039-01-15", []),
    ],
)
def test_a_day_that_is_in_doubt_is_asked_about(typed, offered):
    assert unclear(days.read, typed, "UTC")[:2] == offered


@pytest.mark.parametrize(("typed", "at"), each(TIMES))
def test_a_time_is_understood_and_suggested_first(typed, at):
    assert [f"{found:%H:%M}" for found in times.read(typed)] == [at]
    assert times.suggest(typed)[0].startswith(at)


@pytest.mark.parametrize("typed", ["8", "8:00", "8.00", "8 o'clock"])
def test_an_hour_that_may_be_morning_or_evening_is_asked_about(typed):
    assert unclear(TypedSchedule("UTC", "Sunday", typed).read) == ["08:00 (8 am)", "20:00 (8 pm)"]


def test_every_suggested_hour_and_period_means_one_thing():
    for label in times.suggest(""):
        (at,) = times.read(label)
        assert times.read(times.words(at)) == [at]
        assert times.label(at) == label
    assert [periods.read(label) for label in periods.suggest("")] == list(periods.LABELS)


@pytest.mark.parametrize(("typed", "period"), each(PERIODS))
def test_a_period_is_understood_and_suggested_first(typed, period):
    assert periods.read(typed) == period
    assert periods.suggest(typed)[0] == periods.LABELS[period]


def test_a_period_that_is_no_number_of_days_is_asked_about():
    assert unclear(periods.read, "monthly") == ["Every 28 days", "Every 30 days"]
    assert unclear(periods.read, "biweekly") == ["Every 14 days"]


def test_a_form_that_had_a_menu_of_days_can_still_be_submitted():
    typed = {"day": [digest("Friday")], "at": "8 pm", "zone": "Oslo"}
    wish = schedule_form.submitted(typed | {"repeat": [digest("Every day")]}, TypedSchedule())
    assert wish == TypedSchedule("Oslo", "Friday", "8 pm", "Every day")


@pytest.mark.parametrize(
    ("day", "at", "likeliest"),
    [
        ("Friday night", "1 am", "Saturday 7 January"),
        ("tonight", "12am", "Tuesday 3 January"),
        ("Friday night", "12", "23:59 (11:59 pm)"),
        ("every 2nd Thursday", "20:00", "Thursday 5 January"),
        ("1st Sunday of the month", "20:00", "Sunday 8 January"),
    ],
)
def test_the_small_hours_and_a_numbered_weekday_are_asked_about(day, at, likeliest):
    assert unclear(TypedSchedule("Berlin", day, at).read)[0] == likeliest
