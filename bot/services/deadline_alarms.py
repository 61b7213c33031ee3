"""What the clock does when its time comes: reminding, resolving, and making up for an outage."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.model import outstanding
from bot.model.game import Game
from bot.model.schedule import DEADLINE, EARLY, HOUR, REMINDER
from bot.screens import notification, progress, reminder
from bot.screens.frame import deadline_line
from bot.services import deadlines, holding, notifying, turns
from bot.widgets.markdown import date
from engine.api.facts import GM

MISSED_AFTER = 10 * 60
"""Seconds. An alarm that rings later than this was missed in an outage."""


def remind(game: Game) -> None:
    line = notification.about(game, "A reminder to give your orders")
    for org, slots in outstanding.unfiled(game).items():
        for user in notifying.recipients(game, org):
            notifying.write(game, org, user, [reminder.to_player(game, org, slots)], line)


async def before_the_deadline(game: Game, _: AsyncConnection, at: int) -> None:
    await game.compute(_remind_in_time, game, at)


async def at_the_deadline(game: Game, db: AsyncConnection, at: int) -> None:
    if game.seating.held:
        await holding.stop_waiting(game, db, at)
    else:
        await game.compute(_close_orders, game, at)


async def after_a_lull(game: Game, _: AsyncConnection, at: int) -> None:
    await game.compute(_resolve_early, game, at)


def _remind_in_time(game: Game, at: int) -> None:
    if game.seating.held:
        return  # the reports will name the deadline, and leave full notice of it
    due = game.seating.alarms[DEADLINE]
    if _missed(at) and clock.now() > (at + due) // 2:
        _give_time(game)
    elif game.seating.reminds:
        remind(game)
        if outstanding.needs_gm(game):
            _prompt_gms(game, progress.summary(game), deadline_line(game))


def _close_orders(game: Game, at: int) -> None:
    assert game.seating.schedule
    if _missed(at):
        _give_time(game)
    elif not game.campaign.world.orgs:
        deadlines.pause(game)
        _prompt_gms(game, "⏸️ There are no orgs, so the clock is paused. Add one, then /gm resume.")
    elif game.seating.schedule.resolves:
        turns.resolve(game, by_the_clock=True)
    else:
        game.seating = game.seating.with_alarm(EARLY, None)
        _prompt_gms(game, "⏰ The deadline has passed. Orders stay open until you resolve.")


def _resolve_early(game: Game, at: int) -> None:
    schedule = game.seating.schedule
    if game.seating.held:
        return  # releasing the reports sets this alarm again
    if _missed(at):
        deadlines.watch(game)
    elif schedule and schedule.early and outstanding.players_done(game):
        if outstanding.needs_gm(game):
            waits = f"{game.campaign.now} is not resolving early."
            _prompt_gms(game, progress.summary(game), waits, deadline_line(game))
        elif schedule.resolves:
            turns.resolve(game, by_the_clock=True)
        else:
            _prompt_gms(game, progress.summary(game), "You can resolve ahead of the deadline.")


def _missed(at: int) -> bool:
    return clock.now() - at > MISSED_AFTER


def _give_time(game: Game) -> None:
    was = game.seating.schedule
    assert was
    deadlines.extend(game, was, was.when.notice // HOUR)
    why = f"The bot was down around the deadline of {date(was.due)}, so nothing was resolved."
    notifying.announce(game, "More time", why, deadline_line(game))
    _prompt_gms(game, f"⚠️ {why}", deadline_line(game))
    if game.seating.reminds and REMINDER not in game.seating.alarms:
        remind(game)


def _prompt_gms(game: Game, *lines: str) -> None:
    """Writes to each GM, with the buttons that resolve and decide."""
    line = notification.about(game, "The turn needs its GM")
    for gm in game.seating.gms:
        notifying.write(game, GM, gm, [reminder.to_gm(game, lines)], line)
