"""What can happen in a season.

A season's accounts have a row for each line of each sheet. So rows are tuples, which are stored
without the names of their fields, and the order of those fields must never change.
"""

from typing import Literal, NamedTuple

from engine.api.dice import Faces
from engine.api.facts import Event, OrgId, Weight
from engine.api.forms import Model

from .orders import Request
from .org import Founding, FoundingKind

HEADLINE = Weight.HEADLINE

# What everyone hears. None has dice, as they would reveal a happiness or a rating.


class Trouble(Event, kind="trouble", weight=HEADLINE):
    faction: str
    streak: int = 1


class FlareUp(Event, kind="flare_up", weight=HEADLINE):
    problem: str


class Ruined(Event, kind="ruin", weight=HEADLINE):
    infrastructure: str


class Built(Event, kind="building", weight=HEADLINE):
    buildings: tuple[str, ...] = ()
    foundings: tuple[str, ...] = ()


# The books


class Payment(NamedTuple):
    line: str
    paid: int
    cost: int
    in_kind: int
    """How much of what was paid was in kind."""
    before: int
    after: int
    """The line's happiness or health."""


class FactionRoll(NamedTuple):
    payment: Payment
    roll: int
    trouble: bool


class ProblemRoll(NamedTuple):
    problem: str
    rating: int
    roll: int
    flared: bool


class Goods(NamedTuple):
    """A payment in kind."""

    resource: str
    lender: OrgId
    """Empty if the resource is the org's own."""
    units: int
    line: str
    repair: bool


class Accounts(Event, kind="accounts"):
    saved: int
    income: int
    spent: int
    full_at: int | None = None
    """The most that a treasury holds, if this one has overflowed."""
    factions: tuple[FactionRoll, ...] = ()
    infrastructure: tuple[Payment, ...] = ()
    problems: tuple[ProblemRoll, ...] = ()
    in_kind: tuple[Goods, ...] = ()
    repaired: tuple[tuple[str, int], ...] = ()
    """Each name, with the points of health."""
    added: tuple[tuple[str, int], ...] = ()
    """Each building and founding, with its price."""

    @property
    def dice(self) -> tuple[Faces, ...]:
        rolled: tuple[FactionRoll | ProblemRoll, ...] = (*self.factions, *self.problems)
        return tuple((each.roll,) for each in rolled)


class Unmet(NamedTuple):
    """A part of a budget that there was too little money for."""

    part: Literal["pay", "repair", "work"]
    name: str
    done: int
    wanted: int
    """Points of health for a repair, and otherwise wealth."""


class Shortfall(Event, kind="shortfall", weight=HEADLINE):
    wealth: int
    unmet: tuple[Unmet, ...]


Cause = Literal[
    "over_repair",
    "name_taken",
    "no_room",
    "no_line",
    "no_repair",
    "no_loan",
    "gone",
    "idle",
    "overused",
]


class Obstacle(Model):
    """A part of a budget that cannot be done. Filing refuses it, and a resolve skips it."""

    cause: Cause
    name: str
    wanted: int = 0
    most: int = 0
    lender: OrgId = ""
    """In an event, whose it is, if `name` is that of a borrowed resource."""


class Obstructed(Event, kind="obstacle", weight=HEADLINE):
    obstacles: tuple[Obstacle, ...]


class Answered(Model):
    request: Request
    verdict: Literal["allow", "forbid"] | None = None
    upkeep: int | None = None
    lender: OrgId = ""
    """Whose the request's resource is, if it is borrowed."""


class Verdicts(Event, kind="verdicts"):
    answers: tuple[Answered, ...]

    @property
    def weight(self) -> Weight:
        """The GM's own answers are no news to the GM, but a question that was missed is."""
        return Weight.ROUTINE if all(each.verdict for each in self.answers) else HEADLINE


# An org's acts


class Used(Event, kind="use"):
    infrastructure: str
    health: int
    max_health: int
    roll: int
    failed: bool = False

    @property
    def dice(self) -> tuple[Faces, ...]:
        return ((self.roll,),)


class Lent(Event, kind="loan"):
    resource: str
    units: int
    worth: int
    """What each unit pays in kind."""
    season: int


class YieldGivenUp(Event, kind="lost_yield"):
    """The lender's income before and after a loan, which the borrower may not know."""

    before: int
    after: int


class Proposed(Event, kind="proposal"):
    name: str
    founding: FoundingKind


# The GM's rulings. Amounts are never totals, since a ruling may be told to everyone.


class Priced(Event, kind="price", weight=HEADLINE):
    founding: Founding


class ProblemAdded(Event, kind="new_problem", weight=HEADLINE):
    problem: str
    rating: int


class ProblemRaised(Event, kind="problem_change", weight=HEADLINE):
    problem: str
    by: int


class ProblemSolved(Event, kind="problem_solved", weight=HEADLINE):
    problem: str


class Swayed(Event, kind="sway", weight=HEADLINE):
    faction: str
    by: int


class Damaged(Event, kind="damage", weight=HEADLINE):
    infrastructure: str
    points: int


class Idled(Event, kind="idling", weight=HEADLINE):
    resource: str
    idle: bool


class KeptBudgetChanged(Event, kind="kept_budget"):
    dropped: tuple[str, ...] = ()
    """The lines that it no longer names. With none, it has lost a resource."""
