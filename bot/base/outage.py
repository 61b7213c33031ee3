"""A database that cannot be used just now. These messages quote no row, so they may be logged."""

from contextvars import ContextVar

has_saved = ContextVar("has_saved", default=False)
"""Set by each commit. A task that clears it can tell, when it fails, whether it saved anything."""


class Unavailable(Exception):
    """The database is locked, full or gone. Nothing was saved."""


class TurnedAway(Unavailable):
    """The server refuses our address or password, so waiting will not help."""


class Unconfirmed(Unavailable):
    """The database failed during a commit, which may or may not have been kept."""
