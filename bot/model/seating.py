"""The people around a campaign: who runs it, who plays what, and their unfinished forms."""

from collections.abc import Callable

from pydantic import Field

from bot.model.schedule import RELEASE, Schedule
from engine.api.facts import OrgId, Seat
from engine.base.model import Model, Values
from engine.play.campaign import Campaign

MAX_DRAFTS = 10
"""For each person. Starting one more drops their oldest."""
MAX_PAST_HOMES = 50


class Player(Model):
    user: int
    org: OrgId


class Draft(Model):
    user: int
    seat: Seat
    form: tuple[str, str, str]
    """The slot, the form and its first choices, as a button names them."""
    label: str
    stamp: str
    """Names what the form started from, to notice when that has changed."""
    changes: Values = Field(default_factory=dict)
    was: Values = Field(default_factory=dict)
    """What the changed answers were, so that saving never puts back a number that has moved."""

    @property
    def words(self) -> str:
        """Its letter, message or narration, which can be read even when its form has closed."""
        return str(self.changes.get("text") or self.changes.get("narration") or "")


class Handover(Model):
    to: int
    by: int


class Held(Model):
    """A resolve whose reports only the GM has had."""

    revision: int
    name: str
    turn: int
    prompts: tuple[str, ...]
    """The ids of the prompts of its free-form orders."""
    until: int
    """When the reports go out, whether or not the GM has ruled."""

    def unanswered(self, campaign: Campaign) -> list[str]:
        return [prompt for prompt in self.prompts if prompt in campaign.prompts]


class Seating(Model):
    gms: tuple[int, ...]
    players: tuple[Player, ...] = ()
    drafts: tuple[Draft, ...] = ()
    homes: dict[OrgId, int] = Field(default_factory=dict)
    """The channels that get an org's messages in place of DMs."""
    past_homes: tuple[tuple[OrgId, int], ...] = ()
    """The channels that were given up as homes, which still hold old secrets."""
    alarms: dict[str, int] = Field(default_factory=dict)
    """When each alarm next rings, by the name of its handler."""
    schedule: Schedule | None = None
    live: bool | None = None
    """Whether they play in one sitting, not by post. None until the GM has said."""
    asks_rules: bool = False
    """Whether set-up has yet to ask for the house rules that decide the game."""
    reminds: bool = True
    """Whether reminders go out by themselves before a deadline."""
    reminded: int = 0
    """When a GM last sent them, so that a double tap sends one."""
    role: int | None = None
    """The one that the channel's report pings."""
    handover: Handover | None = None
    spent: tuple[str, ...] = ()
    """The single-use buttons of acts that were undone, which the journal no longer holds."""
    awaited: tuple[OrgId, ...] = ()
    """The orgs of a restored campaign that had players. The autopilot leaves them this step."""
    held: Held | None = None
    muted: dict[OrgId, tuple[str, ...]] = Field(default_factory=dict)
    """For each org, the senders whose letters bring it no message."""

    def with_held(self, held: Held | None) -> "Seating":
        return self.but(held=held).with_alarm(RELEASE, held.until if held else None)

    def with_alarm(self, name: str, at: int | None) -> "Seating":
        others = {key: time for key, time in self.alarms.items() if key != name}
        return self.but(alarms=others if at is None else others | {name: at})

    def with_home(self, org: OrgId, channel_id: int | None) -> "Seating":
        others = {each: home for each, home in self.homes.items() if each != org}
        homes = others | {org: channel_id} if channel_id else others
        past = dict.fromkeys([*self.past_homes, *(self.homes.items() - homes.items())])
        return self.but(homes=homes, past_homes=tuple(past)[-MAX_PAST_HOMES:])

    @property
    def people(self) -> set[int]:
        return {*self.gms, *(player.user for player in self.players)}

    @property
    def homes_ever(self) -> set[tuple[OrgId, int]]:
        """Every channel that is or was a home, with its org."""
        return {*self.homes.items(), *self.past_homes}

    def drafts_of(self, user: int, seat: Seat) -> list[Draft]:
        return [draft for draft in self.drafts if (draft.user, draft.seat) == (user, seat)]

    def without_drafts(self, is_dropped: Callable[[Draft], bool]) -> "Seating":
        return self.but(drafts=tuple(draft for draft in self.drafts if not is_dropped(draft)))

    def without_draft(self, user: int, seat: Seat, form: tuple[str, str, str]) -> "Seating":
        return self.without_drafts(lambda d: (d.user, d.seat, d.form) == (user, seat, form))

    def with_draft(self, draft: Draft) -> "Seating":
        drafts = (*self.without_draft(draft.user, draft.seat, draft.form).drafts, draft)
        oldest = [each for each in drafts if each.user == draft.user][:-MAX_DRAFTS]
        return self.but(drafts=tuple(each for each in drafts if each not in oldest))
