"""Messages on their way: written with a change, queued with its commit, and perhaps held up."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from engine.api.facts import PUBLIC, Seat


@dataclass(frozen=True)
class Outgoing:
    """One message for a seat: to one of its people, or with no `user` to its channel."""

    seat: Seat
    user: int | None
    components: list[dict[str, Any]]
    notification: str | None = None
    """What a phone shows for it, as Markdown. Without this it arrives silently."""
    lasting: bool = False
    """Whether it still goes out if the journal entry that it came with is undone."""


@dataclass(frozen=True)
class Queued:
    id: int
    campaign_id: str
    revision: int
    seat: Seat
    user_id: int | None
    components: str = field(repr=False)
    nonce: str
    queued_at: int
    unsure: bool
    """Whether it may have arrived without our hearing so."""
    problem: str | None
    journaled: bool
    """Whether it reports its revision's journal entry, and so goes if that is undone."""
    notification: str | None

    @property
    def place(self) -> int | Seat:
        """Messages for one place arrive in order."""
        return self.user_id or self.seat

    @property
    def is_for_home(self) -> bool:
        return self.user_id is None and self.seat != PUBLIC


class Problem(Enum):
    """Why a message did not arrive, and what the GM can do about it."""

    UNREACHABLE = "Discord is not answering. The bot keeps trying."
    DMS_CLOSED = (
        "Their DMs are closed. They can play in the server with /declare and /history, "
        "or allow DMs from this server."
    )
    NO_SHARED_SERVER = (
        "They share no server with the bot, so it cannot write to them. "
        "Invite them back, or give their seat to someone else."
    )
    NO_CHANNEL = "The channel is gone. Use /gm move in another."
    NO_ACCESS = "The bot may not post there. Unlock it, or let the bot view it and send messages."
    BLOCKED = "AutoMod blocked a message. It is still in /history."
    REJECTED = "Discord refused a message. It is still in /history."

    @property
    def holds(self) -> bool:
        """Whether later messages wait behind it. If not, it is set aside."""
        return self in (Problem.UNREACHABLE, Problem.NO_CHANNEL, Problem.NO_ACCESS)
