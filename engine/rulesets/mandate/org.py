"""The house rules, an org's sheet, and the world that holds them."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

import engine.api.org
import engine.api.world
from engine.api.exalted.calendar import YEAR
from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS, Count, Mark, Model, Name, OrgRef, Phrase, Rows

from .orders import Capital, Halt, ProjectId, Protect
from .projects import CAPITAL_PER_PENALTY, Funds, Positive, Project, numbered
from .traits import ASSETS, MAX_DOTS, Asset, Dots, Leader

Period = Literal["week", "month", "season"]


class Rules(Model):
    turn: Annotated[
        Period, Field(title="Length of a turn", description="How far each resolve moves the date.")
    ] = "month"
    max_asset: Annotated[
        int, Field(ge=1, le=MAX_DOTS, title="Highest Asset", description="No Asset can pass this.")
    ] = 5


class Org(engine.api.org.Org):
    booked = (*ASSETS, "capital")

    size: Annotated[Dots, Field(description="How many people it has. More are slower to steer.")]
    influence: Annotated[Dots, Field(description="Its standing and political pull.")]
    competence: Annotated[
        Dots, Field(description="Its skill. Speeds work, resists attacks and finds secrets.")
    ]
    reach: Annotated[Dots, Field(description="How widely it can act.")]
    wealth: Annotated[Dots, Field(description="Its lasting income and property.")]
    leaders: Annotated[Rows[Leader], Field(description="It needs one with authority to act.")] = ()
    motivation: Annotated[Phrase, Field(description="Why it exists.")] = ""
    intimacies: Annotated[Rows[Name], Field(description="What it loves, fears or hates.")] = ()
    special_assets: Annotated[Rows[Name], Field(title="Special Assets")] = ()
    ground: Annotated[Phrase, Field(description="Where its Reach lies.")] = ""
    parent: OrgRef | None = None
    partners: Annotated[tuple[OrgRef, ...], Field(max_length=MAX_ROWS)] = ()
    capital: Annotated[
        Count | None, Field(description="Its own, in reserve. Blank fills it."), Mark.RARE
    ] = None
    max_capital: Annotated[
        Capital | None,
        Field(title="Maximum Capital", description="Blank is the sum of its Assets."),
        Mark.RARE,
    ] = None
    min_interval: Annotated[
        Period | None,
        Field(title="Shortest interval", description="For an org too large to act quickly."),
        Mark.RARE,
    ] = None

    borrowed: Annotated[dict[ProjectId, Positive], Mark.KEPT] = Field(default_factory=dict)
    """What it has been lent and has not committed."""
    projects: Annotated[
        tuple[Project, ...], Field(max_length=MAX_ROWS), AfterValidator(numbered), Mark.KEPT
    ] = ()
    """Oldest first."""
    secured: Annotated[tuple[str, ...], Mark.KEPT] = ()
    """What its last projects were to secure, so that the autopilot builds nothing twice."""

    def rating(self, asset: Asset) -> int:
        return int(getattr(self, asset))

    @property
    def built(self) -> tuple[str, ...]:
        return (*self.special_assets, *self.secured)

    @property
    def ratings(self) -> dict[str, int]:
        return {asset.title(): self.rating(asset) for asset in ASSETS}

    @property
    def balances(self) -> dict[str, int]:
        """A reserve that the GM leaves blank has none, until settling fills it in private."""
        return {key: value for key, value in super().balances.items() if value is not None}

    @property
    def has_authority(self) -> bool:
        return any(leader.authority for leader in self.leaders)

    @property
    def maximum(self) -> int:
        return sum(map(self.rating, ASSETS)) if self.max_capital is None else self.max_capital

    @property
    def reserve(self) -> Funds:
        return Funds(own=self.capital or 0, borrowed=self.borrowed)

    @property
    def committed(self) -> int:
        """Of its own Capital, loans included."""
        return sum(project.funds.own for project in self.projects)

    @property
    def depleted(self) -> int:
        """How far it is below its maximum. Temporary and borrowed Capital do not count."""
        return self.maximum - (self.capital or 0) - self.committed

    @property
    def protection(self) -> int:
        guards = (each for each in self.projects if isinstance(each.order, Protect))
        return sum(each.funds.total for each in guards if each.standing) // CAPITAL_PER_PENALTY

    @property
    def paused(self) -> dict[ProjectId, int]:
        """The projects that are being halted, each with the date on which its Halt began."""
        return {
            each.order.project: each.started
            for each in self.projects
            if isinstance(each.order, Halt)
        }

    @property
    def rolling(self) -> list[Project]:
        """The projects that have rolls to make, and are not paused."""
        paused = self.paused
        return [each for each in self.projects if each.rolls and each.id not in paused]

    def project(self, key: ProjectId) -> Project | None:
        return next((each for each in self.projects if each.id == key), None)

    def with_reserve(self, funds: Funds) -> Self:
        return self.but(capital=funds.own, borrowed=funds.borrowed)

    def with_project(self, project: Project) -> Self:
        projects = {each.id: each for each in self.projects} | {project.id: project}
        return self.but(projects=tuple(projects.values()))


class World(engine.api.world.World[Rules, Org]):
    now: Count = 0
    """Hours since the campaign began."""
    searches: dict[ProjectId, dict[OrgId, bool]] = Field(default_factory=dict)
    """For each secret project, the rivals that have rolled to find it, and whether they did."""

    @model_validator(mode="after")
    def _check_dates(self) -> Self:
        """A resolve rolls every overdue interval, so a project must not be far behind."""
        for org in self.orgs.values():
            paused = org.paused
            for project in org.projects:
                overdue = 0 if project.standing else paused.get(project.id, self.now) - project.due
                if project.started > self.now or overdue > YEAR:
                    raise ValueError(f"has a project of {org.name} whose dates disagree with now")
        return self

    def finders(self, project: Project) -> list[OrgId]:
        searched = self.searches.get(project.id, {})
        return [org for org, found in searched.items() if found and org in self.orgs]

    def sees(self, seat: str, project: Project) -> bool:
        """Whether a rival, or the public, knows of a project."""
        return not project.secret or self.searches.get(project.id, {}).get(seat, False)

    def projects(self) -> Iterator[Project]:
        return (project for org in self.orgs.values() for project in org.projects)
