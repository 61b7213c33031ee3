"""A campaign's clock: its next deadline, and what moves or stops it."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.base import clock
from bot.model.game import Game
from bot.model.outstanding import heard_from
from bot.model.schedule import DEADLINE, EARLY, HOUR, REMINDER, Recurrence, Schedule
from engine.play.campaign import Campaign

SILENT_TURNS = 2
LULL = HOUR // 2
"""How long nobody must have filed before a turn resolves early."""
SLACK = 10 * 60
"""Seconds by which notice may fall short before a deadline is moved for it."""


def coming(schedule: Schedule) -> datetime:
    """The next scheduled deadline, ignoring any extension and any that a resolve has replaced."""
    when, due, now = schedule.when, schedule.due, clock.now()
    return when.local(when.after(max(now, due - when.half)) or max(now, due))


def first_due(was: Schedule | None, when: Recurrence) -> int | None:
    """A new schedule's first deadline. Unless it names another day, players keep an extension."""
    extended = was and was.due > clock.now() and was.when.after(was.due - 1) != was.due
    if not (was and extended and when.days and when.first.date() == coming(was).date()):
        return when.after(clock.now())
    at_the_new_time = datetime.combine(when.local(was.due), when.first.time(), ZoneInfo(when.zone))
    return max(was.due, int(at_the_new_time.timestamp()))


def start(game: Game, when: Recurrence, due: int) -> None:
    """Runs the clock from now, keeping what the GM has chosen to happen at a deadline."""
    fresh = {"when": when, "due": due, "heard": game.campaign.world.turn - 1, "paused": False}
    old = game.seating.schedule
    _set_alarms(game, old.but(**fresh) if old else Schedule.model_validate(fresh))
    watch(game)


def pause(game: Game) -> None:
    """Stops the clock, if there is one. The schedule and the orders are kept."""
    if schedule := game.seating.schedule:
        _set_alarms(game, schedule.but(paused=True))


def resume(game: Game, schedule: Schedule) -> None:
    """Keeps the deadline if it still gives players notice, or else takes the next that does."""
    soonest = clock.now() + schedule.when.notice
    due = schedule.due if schedule.due >= soonest else schedule.when.after(soonest)
    start(game, schedule.when, due or _on_the_hour(soonest))


def extend(game: Game, schedule: Schedule, hours: int) -> None:
    """Moves this deadline only."""
    since = schedule.due if schedule.due > clock.now() else _on_the_hour(clock.now())
    _set_alarms(game, schedule.but(due=schedule.when.later(since, hours)))


def leave_notice(game: Game) -> None:
    """Reports that were held are going out. Moves this deadline if it is now too close."""
    if (schedule := game.seating.schedule) and not schedule.paused:
        soonest = clock.now() + schedule.when.notice
        if schedule.due < soonest - SLACK:
            _set_alarms(game, schedule.but(due=_on_the_hour(soonest)))
        watch(game)


def remove(game: Game) -> None:
    _set_alarms(game, None)


def after_resolve(game: Game, played: Campaign) -> bool:
    """Sets the next deadline. Returns whether the players' silence stopped the clock."""
    schedule = game.seating.schedule
    # It is at least half a period away, so that a resolve just before a deadline replaces it.
    due = schedule and schedule.when.after(clock.now() + schedule.when.half)
    if not (schedule and schedule.when.days and due):
        remove(game)
        return False
    heard = played.world.turn if heard_from(played) else schedule.heard
    silent = game.campaign.world.turn - heard > SILENT_TURNS
    _set_alarms(game, schedule.but(due=due, heard=heard, paused=schedule.paused or silent))
    watch(game)
    return silent and not schedule.paused


def after_undo(game: Game, before: Schedule | None) -> None:
    """Pauses after a resolve is undone, at the deadline that it had `before`.

    Deadlines that the GM has since changed or removed stay that way. Reports that were held are
    never sent.
    """
    game.seating = game.seating.with_held(None)
    now = game.seating.schedule
    if before and now and now.when == before.when:
        _set_alarms(game, now.but(due=before.due))
    elif before and not now and not before.when.days:
        _set_alarms(game, before)
    pause(game)


def watch(game: Game) -> None:
    """Sets an alarm to check, after a lull, whether everyone has filed.

    It rings on the hour, so that the time of a resolve does not show who filed last.
    """
    schedule = game.seating.schedule
    if schedule and schedule.early and DEADLINE in game.seating.alarms:
        game.seating = game.seating.with_alarm(EARLY, _on_the_hour(clock.now() + LULL))


def _set_alarms(game: Game, schedule: Schedule | None) -> None:
    seating = game.seating.but(schedule=schedule)
    for name in DEADLINE, REMINDER, EARLY:
        seating = seating.with_alarm(name, None)
    if schedule and not schedule.paused:
        warning = schedule.due - schedule.when.notice
        seating = seating.with_alarm(DEADLINE, schedule.due)
        seating = seating.with_alarm(REMINDER, warning if warning > clock.now() else None)
    game.seating = seating


def _on_the_hour(instant: int) -> int:
    return instant + -instant % HOUR
