"""Logging a fault without logging a secret."""

import logging
import re
import traceback

import discord

from bot.base.outage import Unavailable

log = logging.getLogger("orgturn")

_FIELD = re.compile(r"^In ([a-z\d_.]+): ", re.MULTILINE)
"""How discord.py lists each field that Discord objects to. The reason may quote its value."""


def log_fault(doing: str, fault: BaseException) -> None:
    """Logs where a fault happened. Its message is left out, as it may quote an order."""
    if isinstance(fault, Unavailable):  # not a bug, and its message is safe to log
        log.error("Cannot use the database while %s: %s", doing, fault)
        return
    stack = "".join(traceback.format_tb(fault.__traceback__))
    log.error("%s while %s%s\n%s", type(fault).__name__, doing, _diagnosis(fault), stack)


def _diagnosis(fault: BaseException) -> str:
    if not isinstance(fault, discord.HTTPException):
        return ""
    fields = ", ".join(_FIELD.findall(fault.text))
    return f": status {fault.status}, code {fault.code}" + (f", in {fields}" if fields else "")
