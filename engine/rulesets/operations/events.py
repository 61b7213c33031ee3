"""What can happen in a season. Times are hours since the campaign began."""

from typing import Literal

from engine.api.dice import Faces
from engine.api.exalted.dice import Roll
from engine.api.facts import Event, Weight
from engine.api.forms import Model

from .difficulty import Terms
from .orders import Allocate
from .org import Findings, Subject
from .traits import Pool

HEADLINE, ROUTINE, DETAIL = Weight.HEADLINE, Weight.ROUTINE, Weight.DETAIL

# The plan


class RollsMade(Event, kind="rolls_made"):
    """All that the public hears of the Plan step."""


class Management(Model):
    manager: str
    faces: Faces
    price: int | None = None
    """What control cost, if the manager tried for it."""
    extra_dice: int = 0


class Operated(Event, kind="operation_roll"):
    ability: str
    pool: Pool
    faces: Faces
    successes: int
    management: Management | None = None
    control: bool = False
    helped_by: str = ""
    harmed_by: str = ""
    """The Intimacies that were counted."""
    spent_morale: bool = False
    botch: bool = False
    """Whether the org's own roll botched, and Morale did not avert it."""

    @property
    def mismanaged(self) -> bool:
        return self.management is not None and Roll(self.management.faces).botch

    @property
    def weight(self) -> Weight:
        return HEADLINE if self.botch or self.mismanaged else ROUTINE

    @property
    def dice(self) -> tuple[Faces, ...]:
        managing = self.management.faces if self.management else ()
        return tuple(each for each in (managing, self.faces) if each)


# The allocation


class Result(Model):
    """An activity, and the successes that it counts for."""

    name: str
    effect: int


class Funded(Result):
    spent: int
    ability: str
    rating: int
    secret: bool = False


class Spending(Model):
    paid: int
    due: int
    """Both are of Maintenance."""
    activities: tuple[Funded, ...] = ()


class MoraleShift(Model):
    was: int
    now: int
    collapses: bool = False
    ends_work: bool = False


Authority = Literal["control", "wishes", "gm", "nobody"]


class Allocated(Event, kind="allocation"):
    successes: int
    spending: Spending
    morale: MoraleShift
    decided_by: Authority = "control"
    unmet: Allocate | None = None
    """The players' wishes, if something else was done."""
    cut: bool = False

    @property
    def weight(self) -> Weight:
        """It is news only where the open activities do not tell the whole of it."""
        untold = any(each.secret or each.effect < each.spent for each in self.spending.activities)
        return ROUTINE if untold or self.unmet or self.cut else DETAIL


class Worked(Event, kind="activities"):
    """The open activities, which are all that the public sees of an allocation."""

    results: tuple[Result, ...] = ()


class Neglected(Event, kind="neglect"):
    short: int
    morale: MoraleShift


class Collapsed(Event, kind="collapse", weight=HEADLINE): ...


# Audits. With no target, an org audits itself.


class AuditBegun(Event, kind="audit_start"):
    """It has no date, because that would tell the auditor a rival's Size."""


class AuditScheduled(Event, kind="audit_schedule"):
    due: int


class AuditRoll(Event, weight=HEADLINE):
    """Its narration is the question that a success puts to the GM."""

    faces: Faces
    success: bool

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.faces,)


class Audited(AuditRoll, kind="audit"):
    """As the GM knows it, and an org that audits itself."""

    difficulty: int
    time: int


class Reported(AuditRoll, kind="audit_report"):
    """As the auditor of a rival knows it."""

    findings: Findings | None = None


class SheetFound(Event, kind="sheet_found"):
    """What an auditor can share of a rival, without its own dice or question."""

    findings: Findings

    @property
    def ratings_seen(self) -> dict[str, int]:
        return self.findings.ratings


# Restructuring


class RestructuringBegun(Event, kind="restructuring_start"):
    subject: Subject
    terms: Terms


class Stalled(Event, kind="restructuring_stall", weight=DETAIL):
    """The sheet has the same warning among its dangers."""

    subject: Subject
    terms: Terms


class Restructured(Event, kind="restructuring"):
    """A season's rolls."""

    subject: Subject
    terms: Terms
    first: int
    """When the first of them fell or, with none, when it will."""
    rolls: tuple[Faces, ...] = ()
    progress: tuple[int, ...]
    """Before the first roll, and after each."""
    end: Literal["done", "botched"] | None = None

    def time_of(self, roll: int) -> int:
        return self.first + roll * self.terms.interval

    @property
    def weight(self) -> Weight:
        return HEADLINE if self.end else ROUTINE if self.rolls else DETAIL

    @property
    def dice(self) -> tuple[Faces, ...]:
        return self.rolls


# Long work that ends early

Cause = Literal[
    "once_a_season",
    "target_gone",
    "character_gone",
    "already_there",
    "no_room",
    "changed",
    "at_the_top",
]


class Obstacle(Model):
    cause: Cause
    thing: str = ""
    """The character, ability or Intimacy in question."""


class Dropped(Event, kind="work_dropped"):
    work: Literal["audit", "restructuring"]
    subject: Subject | None = None
    """A restructuring has one only if it had begun."""
    obstacle: Obstacle


class Abandoned(Event, kind="work_abandoned"):
    """With no subject, it is an audit."""

    subject: Subject | None = None
    progress: int = 0


# Rulings


class GoalSet(Event, kind="goal_ruling", weight=HEADLINE):
    subject: Subject
    goal: int


class Revived(Event, kind="revival", weight=HEADLINE): ...


class Rallied(Event, kind="revival_morale", weight=DETAIL):
    """The Morale that a revived org starts with, which is a total."""

    morale: int
