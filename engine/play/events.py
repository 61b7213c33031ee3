"""The events that every ruleset shares."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Faces
from engine.api.facts import Event, OrgId, Retelling, Weight
from engine.api.house_orders.events import Shifted
from engine.base.model import Model


class Recorded(Event, kind="text", weight=Weight.HEADLINE):
    """A fact from a save that held only its sentences."""

    lines: Annotated[tuple[str, ...], Field(min_length=1)]
    details: tuple[str, ...] = ()
    faces: tuple[Faces, ...] = ()

    @property
    def dice(self) -> tuple[Faces, ...]:
        return self.faces


class Narrated(Event, kind="ruling", weight=Weight.HEADLINE):
    """A ruling, with as much of its story and its changes as the audience may know."""

    shifts: tuple[Shifted, ...] = ()
    readers: tuple[OrgId, ...] = ()
    """For the GM, when orgs were told apart: those that got the story."""

    @property
    def about(self) -> tuple[OrgId, ...]:
        changed = (each.org for each in self.shifts if each.org)
        return tuple(dict.fromkeys((*super().about, *changed)))


class Answered(Event, kind="answer", weight=Weight.HEADLINE):
    """The GM has ruled on a free-form order, whose words are the narration."""

    openly: bool = False


class News(Event, kind="news"):
    text: str
    """Markdown, so it is no narration."""
    rumour: bool = False
    preface: bool = False
    readers: tuple[OrgId, ...] | None = None
    """For the GM, unless it is public: the orgs that were told."""

    @property
    def weight(self) -> Weight:
        return Weight.PREFACE if self.preface else Weight.HEADLINE


Hidden = Literal["", "writer", "reader"]
"""The side of a letter that the other may not know. A reply to a hidden writer hides its reader."""


class Written(Event, kind="letter", weight=Weight.HEADLINE):
    """A letter, whose words are the narration. It leaves out whom its audience may not know."""

    readers: tuple[OrgId, ...] = ()
    hidden: Hidden = ""
    waiting: bool = False

    @property
    def about(self) -> tuple[OrgId, ...]:
        return self.readers


class PrefaceKept(Retelling, kind="preface_kept", weight=Weight.DETAIL): ...


class Disclosure(Retelling, weight=Weight.HEADLINE):
    """An org tells others of a secret that it holds."""

    by: OrgId
    turn: int
    step: int = 0
    """When the deed was done."""

    @property
    def made_at(self) -> tuple[int, int]:
        return self.turn, self.step

    @property
    def doer(self) -> OrgId:
        return self.by

    @property
    def about(self) -> tuple[OrgId, ...]:
        return tuple(dict.fromkeys((*super().about, self.by)))


class Exposed(Disclosure, kind="exposure"): ...


class Shared(Disclosure, kind="secret_shared"):
    to: OrgId

    @property
    def about(self) -> tuple[OrgId, ...]:
        return tuple(dict.fromkeys((*super().about, self.to)))


class PactBroken(Event, kind="pact_broken", weight=Weight.HEADLINE):
    """Its actor is known to have attacked its target."""

    unseen: bool = False
    """Whether the public knows of the pact, and not of this."""


class Founded(Event, kind="founding", weight=Weight.HEADLINE): ...


class Left(Event, kind="retirement", weight=Weight.HEADLINE): ...


class Amendment(Model):
    """How one field of a sheet changed. It gives no total, which the audience may not know."""

    label: str
    """Or the key of a track."""
    row: str = ""
    """The name of the row that was added, removed or changed."""
    how: Literal["changed", "added", "removed"] = "changed"
    by: int | None = None
    text: str | None = None
    """A new name or description, which everyone may read."""


class Edited(Event, kind="edit", weight=Weight.HEADLINE):
    amendments: tuple[Amendment, ...] = ()
    once_called: str = ""


class AimsSet(Event, kind="aims", weight=Weight.DETAIL):
    """It does not say what they are, since the GM's facts can be published."""


class Adjusted(Event, kind="adjustment", weight=Weight.DETAIL):
    """Changes to an org's ratings that it was not told of at the time."""


class RulesChanged(Event, kind="house_rules", weight=Weight.HEADLINE):
    rules: dict[str, str]
    """The new value of each, by label."""


class Covered(Event, kind="absence"):
    """Orders were filed for an absent player."""

    autopilot: bool = False
    filed: dict[str, str] = Field(default_factory=dict)
    skipped: dict[str, str] = Field(default_factory=dict)
    """Both are by the slot's label: the order's name, or why it was refused."""


FallbackState = Literal["used", "unnamed", "impossible"]


class FellBack(Event, kind="fallback"):
    """What became of a fallback whose org had been attacked. It holds labels."""

    state: FallbackState
    slot: str
    order: str
    fallback: str


OrderState = Literal["unplaced", "replaced", "orphaned", "unmade", "broken", "affected", "refiled"]


class OrderChecked(Event, kind="order_notice"):
    """What has become of an order that is waiting, after a change to the world or an undo."""

    state: OrderState
    order: str = ""
    """Its label. With none, it is a standing order."""
    slot: str = ""
    deferred: bool = False
    """Whether an undo had set it aside."""
    notes: tuple[str, ...] = ()


class SetAside(Event, kind="orders_set_aside"):
    until: str
    orders: tuple[str, ...]
