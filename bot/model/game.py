"""A campaign as the bot holds it for the length of one interaction."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from bot.model.seating import Schedule, Seating
from engine.api.dice import Dice
from engine.api.facts import GM, Fact, OrgId, Seat
from engine.play.campaign import Campaign

EntryKind = Literal["start", "resolve", "act"]
Ending = Literal["archived", "revealed", "deleted"]

HANDOVER = "handover"


def new_seed() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True)
class Entry:
    """One page of the journal."""

    revision: int
    kind: EntryKind
    before: Campaign
    after: Campaign
    facts: Sequence[Fact]
    once: str | None = None
    """The button that made it, which must not work again."""
    schedule: Schedule | None = None
    """The clock just before it."""
    same_seed: bool | None = True
    """Whether it was rolled from the game's present seed. None if that was not recorded."""


@dataclass(frozen=True)
class Outgoing:
    """One message for a seat: to one of its people, or with no `user` to its channel."""

    seat: Seat
    user: int | None
    components: list[dict[str, Any]]
    notification: str | None = None
    """What a phone shows for it, as Markdown. Without this it arrives silently."""


@dataclass
class Game:
    """Changes to it, its new entries and its messages are all saved in one transaction."""

    id: str
    guild_id: int
    channel_id: int | None
    seed: str = field(repr=False)
    revision: int
    campaign: Campaign = field(repr=False)
    seating: Seating = field(repr=False)
    ended: Ending | None = None
    """An archive that is "revealed" has had its secrets published. See `deletion` for "deleted"."""
    entries: list[Entry] = field(default_factory=list, repr=False)
    outgoing: list[Outgoing] = field(default_factory=list, repr=False)

    @classmethod
    def new(cls, campaign: Campaign, guild_id: int, channel_id: int, seating: Seating) -> Self:
        return cls(secrets.token_urlsafe(6), guild_id, channel_id, new_seed(), 0, campaign, seating)

    @property
    def dice(self) -> Dice:
        return Dice(self.seed)

    @property
    def wake_at(self) -> int | None:
        return min(self.seating.alarms.values(), default=None)

    def drop_handover(self) -> None:
        self.seating = self.seating.but(handover=None).with_alarm(HANDOVER, None)

    def is_gm(self, user: int) -> bool:
        return user in self.seating.gms

    def orgs_of(self, user: int) -> list[OrgId]:
        return [org for org in self.campaign.world.orgs if user in self.holders(org)]

    def holders(self, seat: Seat) -> list[int]:
        """Who sits in a seat. The players of an org that merged follow it."""
        if seat == GM:
            return list(self.seating.gms)
        world = self.campaign.world
        followed = {seat, *(org for org in world.retired if world.heir_of(org) == seat)}
        seated = (each.user for each in self.seating.players if each.org in followed)
        return list(dict.fromkeys(seated))
