"""Telling the host how a long upgrade is going, and which campaign stopped one that failed."""

import logging
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from engine.base.model import Refusal

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LINES = 5.0


class Progress:
    def __init__(self, entries: int) -> None:
        self._total, self._done = entries, 0
        self._logged_at = time.monotonic()

    def advance(self) -> None:
        self._done += 1
        if (now := time.monotonic()) - self._logged_at >= SECONDS_BETWEEN_LINES:
            self._logged_at = now
            log.info("Upgraded %s of %s journal entries.", f"{self._done:,}", f"{self._total:,}")


@contextmanager
def upgrading(game_id: str) -> Iterator[None]:
    """The fault's message is left out, as it may quote an order."""
    try:
        yield
    except DBAPIError:
        raise
    except Exception as fault:
        stack = "".join(traceback.format_tb(fault.__traceback__))
        log.error("%s while upgrading campaign %s\n%s", type(fault).__name__, game_id, stack)
        raise Refusal(
            f"Campaign {game_id} could not be upgraded, so the database was left as it was. "
            "The orgturn that last used it still can."
        ) from None
