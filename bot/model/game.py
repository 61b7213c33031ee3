"""A campaign as the bot holds it for the length of one interaction."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, ParamSpec, Self, TypeVar

from bot.base.threads import in_thread
from bot.model.messages import Outgoing
from bot.model.requests import ANONYMOUS
from bot.model.schedule import Schedule
from bot.model.seating import Seating
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat
from engine.base.model import Values
from engine.play.campaign import Campaign

P = ParamSpec("P")
T = TypeVar("T")
EntryKind = Literal["start", "resolve", "act"]
Ending = Literal["archived", "revealed", "deleted"]

HANDOVER = "handover"
KEPT_DAYS = 30
"""How long a campaign is kept after the bot is removed from its server."""
LARGE_SIZE, LARGE_TABLE = 50_000, 25
"""A game is large past so many stored characters, or so many orgs and seats together."""


def new_seed() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True)
class Entry:
    """One page of the journal. Once stored, its campaigns hold only what undo reads."""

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

    def is_by(self, seat: Seat) -> bool:
        return self.before.acts.get(seat) != self.after.acts.get(seat)


@dataclass(frozen=True)
class Chapter:
    """One turn, as one seat knows it."""

    turn: int
    title: str
    facts: list[Fact]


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
    """An archive that is "revealed" has had its secrets published. See `ending` for "deleted"."""
    size: int = field(default=0, compare=False)
    """How many characters it took when it was loaded."""
    entries: list[Entry] = field(default_factory=list, repr=False)
    outgoing: list[Outgoing] = field(default_factory=list, repr=False)
    reported: int | None = None
    """The turn whose reports to the players are among `outgoing`. Its letters go with them."""

    @classmethod
    def new(cls, campaign: Campaign, guild_id: int, channel_id: int, seating: Seating) -> Self:
        name, size = secrets.token_urlsafe(6), len(campaign.model_dump_json())
        return cls(name, guild_id, channel_id, new_seed(), 0, campaign, seating, size=size)

    @property
    def is_large(self) -> bool:
        """Any house system counts, since a few lines of one can call for thousands of dice."""
        world = self.campaign.world
        table = len(world.orgs) + len(self.seating.players) + len(self.seating.gms)
        has_house = bool(world.house.tracks or world.house.actions)
        return self.size > LARGE_SIZE or table > LARGE_TABLE or has_house

    async def compute(self, work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
        """Runs rules or draws screens for this game, without holding up everyone else.

        A large game's work goes to a thread. An ordinary game's takes a few milliseconds, so it is
        done at once.
        """
        if self.is_large:
            return await in_thread(partial(work, *args, **options))
        return work(*args, **options)

    @property
    def dice(self) -> Dice:
        return Dice(self.seed)

    @property
    def house_rules(self) -> Values:
        """As a form's answers."""
        values: Values = self.campaign.world.rules.model_dump(mode="json")
        return values

    @property
    def wake_at(self) -> int | None:
        return min(self.seating.alarms.values(), default=None)

    def drop_handover(self) -> None:
        self.seating = self.seating.but(handover=None).with_alarm(HANDOVER, None)

    def is_gm(self, user: int) -> bool:
        return user in self.seating.gms

    def orgs_of(self, user: int) -> list[OrgId]:
        return [org for org in self.campaign.world.orgs if user in self.holders(org)]

    def seats_of(self, user: int) -> list[Seat]:
        """Their orgs, then the GM's seat. Someone with neither is the public."""
        return [*self.orgs_of(user), *([GM] if self.is_gm(user) else [])] or [PUBLIC]

    def fallen_of(self, user: int) -> list[OrgId]:
        """The orgs that left the game under this person, and merged into none."""
        world = self.campaign.world
        return [o for o in world.retired if not world.heir_of(o) and user in self.holders(o)]

    def has_only(self, user: int) -> bool:
        """Whether nobody else is in it, or is waiting to take it over."""
        asked = self.seating.handover
        return self.seating.people == {user} and (asked is None or user in (asked.to, asked.by))

    def muted_by(self, seat: Seat) -> list[str]:
        """A mute lapses when its org leaves the game."""
        senders = (ANONYMOUS, *self.campaign.world.orgs)
        return [each for each in self.seating.muted.get(seat, ()) if each in senders]

    def may_see(self, user: int, seat: Seat) -> bool:
        return self.is_gm(user) or user in self.holders(seat)

    def holders(self, seat: Seat) -> list[int]:
        """Who sits in a seat. The players of an org that merged follow it."""
        if seat == GM:
            return list(self.seating.gms)
        world = self.campaign.world
        followed = {seat, *(org for org in world.retired if world.heir_of(org) == seat)}
        seated = (each.user for each in self.seating.players if each.org in followed)
        return list(dict.fromkeys(seated))
