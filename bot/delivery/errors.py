"""What each of Discord's errors means for a message."""

import discord

from bot.base.faults import log, log_fault
from bot.model.messages import Problem

_BY_CODE = {
    10003: Problem.NO_CHANNEL,
    10008: Problem.REJECTED,  # its stub was deleted
    40003: Problem.UNREACHABLE,  # opening DMs too fast
    50007: Problem.DMS_CLOSED,
    50083: Problem.NO_ACCESS,  # an archived thread
    50278: Problem.NO_SHARED_SERVER,
    160005: Problem.NO_ACCESS,  # a locked thread
    200000: Problem.BLOCKED,
    200001: Problem.BLOCKED,
}


def problem_of(error: Exception, *, dm: bool) -> Problem:
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return Problem.UNREACHABLE
    if dm and is_unknown_channel(error):
        return Problem.REJECTED
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (403, 404) and not dm:
        return Problem.NO_ACCESS
    return Problem.UNREACHABLE if error.status == 401 else Problem.REJECTED


def log_trouble(game_id: str, error: Exception, problem: Problem) -> None:
    """Leaves out Discord's own words, which may quote the message."""
    failed = f"A message of campaign {game_id} did not arrive ({problem.name})"
    if not isinstance(error, discord.HTTPException):
        log.warning("%s: %s", failed, type(error).__name__)
    elif error.status == 400 and problem is Problem.REJECTED:  # a bug in the bot's request
        log_fault(f"delivering a message of campaign {game_id}", error)
    else:
        log.warning("%s: status %s, code %s", failed, error.status, error.code)


def is_unknown_channel(error: Exception) -> bool:
    """Whether it is gone or another bot's, as every stored DM is after a change of bot account."""
    return isinstance(error, discord.HTTPException) and error.code in (10003, 50001)
