"""A Leadership Action under way, and the Capital that it holds."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from engine.api.exalted.calendar import DAY
from engine.api.facts import OrgId
from engine.api.forms import Count, Model, remembered

from . import orders
from .orders import AnyAction, ProjectId
from .records import Progress
from .titles import Title

CAPITAL_PER_PENALTY = 3
"""What Protect Organization needs for each success that it takes from an attack."""

MAX_POOL, MAX_CUMULATIVE = 200, 5000
"""The GM may amend a project again and again, and its odds take longer as these grow."""

Positive = Annotated[int, Field(ge=1)]


class Funds(Model):
    temporary: Count = 0
    own: Count = 0
    borrowed: dict[ProjectId, Positive] = Field(default_factory=dict)
    """Borrowed Capital, by the Transfer that lends it."""

    @property
    def total(self) -> int:
        return self.temporary + self.own + sum(self.borrowed.values())

    def first(self, points: int) -> "Funds":
        """The first `points` to be spent: temporary Capital, then its own, then borrowed."""
        temporary = min(self.temporary, points)
        own = min(self.own, points - temporary)
        left, borrowed = points - temporary - own, {}
        for loan, held in sorted(self.borrowed.items()):
            if left:
                borrowed[loan] = min(held, left)
                left -= borrowed[loan]
        return Funds(temporary=temporary, own=own, borrowed=borrowed)

    def __add__(self, other: "Funds") -> "Funds":
        return self._with(other, +1)

    def __sub__(self, other: "Funds") -> "Funds":
        return self._with(other, -1)

    def _with(self, other: "Funds", sign: int) -> "Funds":
        moved = {key: self.borrowed.get(key, 0) + sign * n for key, n in other.borrowed.items()}
        return Funds(
            temporary=self.temporary + sign * other.temporary,
            own=self.own + sign * other.own,
            borrowed={loan: held for loan, held in (self.borrowed | moved).items() if held},
        )


class Terms(Model):
    """A project's numbers, fixed at its start. Only the GM and Attack Project change them."""

    pool: Annotated[Count, AfterValidator(lambda dice: min(dice, MAX_POOL))]
    difficulty: Positive
    cumulative: Annotated[int, Field(ge=1, le=MAX_CUMULATIVE)] | None
    """None for work that has only to be planned."""
    cost: Count
    interval: Annotated[int, Field(ge=DAY)]
    rate: Positive = 1
    """For a Transfer: the lender's points that make one of the borrower's."""


class Project(Model):
    id: ProjectId
    owner: OrgId
    order: Annotated[AnyAction, Field(discriminator="action")]
    subject: str = ""
    """The name of the project that it acts on."""
    leader: str
    secret: bool
    terms: Terms
    funds: Funds
    started: Count
    due: Count
    planned: bool = False
    progress: Count = 0
    number: Count = 0
    """Tells it from others of the same title. 0 until it is `numbered`."""
    lapses: dict[Count, Positive] = Field(default_factory=dict)
    """Points of temporary Capital, by the date on which they lapse."""

    @property
    def standing(self) -> bool:
        """Whether it is in force, and has no interval of its own any more."""
        return self.planned and self.terms.cumulative is None

    @property
    def rolls(self) -> bool:
        return not self.standing or isinstance(self.order, orders.Contest)

    @property
    def work_is_done(self) -> bool:
        return self.terms.cumulative is not None and self.progress >= self.terms.cumulative

    @property
    def shortfall(self) -> int:
        return max(self.terms.cost - self.funds.total, 0)

    @property
    def lent(self) -> int:
        """What its borrower holds, if it is a Transfer in force."""
        lending = self.standing and isinstance(self.order, orders.Transfer)
        return self.funds.own // self.terms.rate if lending else 0

    @property
    def state(self) -> Progress:
        lending = self.planned and isinstance(self.order, orders.Transfer)
        return Progress(
            planned=self.planned,
            done=self.progress,
            cumulative=self.terms.cumulative,
            lent=self.lent if lending else None,
        )

    @property
    def parties(self) -> dict[str, Any]:
        """The fields that every event about it shares."""
        return {"actor": self.owner, "target": self.order.aim or "", "action": self.order.action}

    @property
    def name(self) -> Title:
        return _title(self)

    def title(self, name_of: Callable[[OrgId], str]) -> str:
        return self.name.worded(name_of)

    @property
    def disclosed(self) -> "Project":
        """As a rival sees it. A secret one's subject and number would point to other secrets."""
        return self.but(subject="project", number=0) if self.secret else self


@remembered
def _title(project: Project) -> Title:
    return Title.of(project.order, project.subject, project.number)


def numbered(projects: Iterable[Project]) -> tuple[Project, ...]:
    """One org's projects, no two of the same title. Each keeps its number if it can.

    Open projects choose first, so that their numbers say nothing of the secret ones.
    """
    kept = {each.id: each for each in projects}
    # `title(str)` shows a rival's id in place of its name, which is enough to compare titles.
    taken = set()
    for project in sorted(kept.values(), key=lambda each: (each.secret, not each.number)):
        if not project.number or project.title(str) in taken:
            tries = (project.but(number=number) for number in count(1))
            kept[project.id] = next(each for each in tries if each.title(str) not in taken)
        taken.add(kept[project.id].title(str))
    return tuple(kept.values())
