"""The house rules, an org's sheet, and the world that holds them."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

import engine.api.org
import engine.api.world
from engine.api.facts import OrgId
from engine.api.forms import Mark, Model, Name, Phrase, Rows
from engine.api.text import fold

from .orders import MAX_HEALTH, MAX_UNITS, Budget, MaxHealth, Price, Request, Units, Upkeep, Verdict

MAX_WEALTH = 1_000_000_000
MAX_HAPPINESS = 10
MAX_RATING = 10
CONTENT = 7
"""The happiness that a faction starts at, and tends to when it is paid in full."""
UNIT_COST = 10
IN_KIND = 2
"""How many times its value a unit pays in kind."""

Amount = Annotated[int, Field(ge=0, le=MAX_UNITS)]
Value = Annotated[int, Field(ge=0, le=1000, description="The wealth that one unit yields.")]
Rating = Annotated[
    int, Field(ge=0, le=MAX_RATING, description="Its chance in 10 of flaring up each season.")
]
FoundingKind = Literal["resource", "faction"]


class Rules(Model):
    build_price: Annotated[
        int,
        Field(
            ge=1, le=1000, description="Wealth to build or repair a point of health. As written, 1."
        ),
    ] = 1


class Resource(Model):
    name: Name
    amount: Annotated[Amount, Field(description="How many units.")]
    value: Value = 10
    worked_by: Annotated[Phrase, Field(description="The faction whose labour it needs.")] = ""
    idle: Annotated[bool, Field(description="It yields nothing, as in a siege.")] = False
    lent: Annotated[Amount, Mark.KEPT] = 0
    """Units that another org has for this season."""

    @property
    def worked(self) -> int:
        return 0 if self.idle else max(self.amount - self.lent, 0)


class Faction(Model):
    name: Name
    amount: Annotated[Amount, Field(description=f"How many units. Each costs {UNIT_COST}.")]
    happiness: Annotated[
        int, Field(ge=0, le=MAX_HAPPINESS, description="0 to 10. Under 6, it may cause trouble.")
    ] = CONTENT
    streak: Annotated[int, Field(ge=0, title="Seasons of trouble in a row")] = 0

    @property
    def cost(self) -> int:
        return self.amount * UNIT_COST


class Infrastructure(Model):
    name: Name
    cost: Upkeep = 0
    health: Annotated[int, Field(ge=0, le=MAX_HEALTH)]
    max_health: MaxHealth

    @model_validator(mode="after")
    def _not_over_its_maximum(self) -> Self:
        if self.health > self.max_health:
            raise ValueError(f"has {self.health} of {self.max_health} health. Lower the first")
        return self

    @property
    def damage(self) -> int:
        return self.max_health - self.health


class Problem(Model):
    name: Name
    rating: Rating = 1


class Founding(Model):
    """A resource or a faction that the GM has priced, and that a budget can pay for."""

    name: Name
    kind: FoundingKind = "resource"
    price: Price
    amount: Units = 1
    value: Value = 10


class Loan(Model):
    """A loan as its borrower sees it."""

    name: str
    """Such as "Quarry from Iron Pact"."""
    units: Annotated[int, Field(ge=1)]
    value: Value
    origin: tuple[str, OrgId] | None = None
    """The resource and its lender. A loan in an older save has only its name."""


class Precedent(Model):
    request: Request
    verdict: Verdict


Line = Faction | Infrastructure
Row = TypeVar("Row", Resource, Faction, Infrastructure, Problem)


class Org(engine.api.org.Org):
    booked = tradeable = ("wealth",)

    wealth: Annotated[int, Field(ge=0, le=MAX_WEALTH, description="Its treasury.")] = 0
    sheet_only: Annotated[bool, Field(description="It has no books, orders or rolls.")] = False
    resources: Annotated[Rows[Resource], Field(description="What yields its wealth.")] = ()
    factions: Annotated[
        Rows[Faction], Field(description="Who wants a share. The first are paid first.")
    ] = ()
    infrastructure: Annotated[Rows[Infrastructure], Field(description="What it keeps up.")] = ()
    problems: Annotated[Rows[Problem], Field(description="What may flare up.")] = ()
    foundings: Annotated[
        Rows[Founding], Field(description="Resources and factions that it may pay to found.")
    ] = ()

    kept: Annotated[Budget | None, Mark.KEPT] = None
    """The budget that it repeats in a season with no order."""
    borrowed: Annotated[tuple[Loan, ...], Mark.KEPT] = ()
    precedents: Annotated[tuple[Precedent, ...], Mark.KEPT] = ()
    unanswered: Annotated[tuple[Request, ...], Mark.KEPT] = ()
    """Last season's requests that the GM did not answer."""

    @model_validator(mode="after")
    def _distinct_names(self) -> Self:
        """A budget names what it pays, so no two of those may share a name."""
        rows: tuple[Line | Resource, ...]
        for rows in self.lines, self.resources:
            names = [each.name for each in rows] + [each.name for each in self.foundings]
            uses = Counter(map(fold, names))
            if twice := [name for name in names if uses[fold(name)] > 1]:
                raise ValueError(f"The sheet has {twice[0]} in two lists. Rename one of them")
        return self

    @property
    def lines(self) -> tuple[Line, ...]:
        """What costs wealth each season, in the order in which it is paid."""
        return (*self.factions, *self.infrastructure)

    @property
    def income(self) -> int:
        return sum(each.worked * each.value for each in self.resources)

    @property
    def costs(self) -> int:
        return sum(line.cost for line in self.lines)

    @property
    def built(self) -> tuple[str, ...]:
        return tuple(each.name for each in (*self.lines, *self.resources))

    @property
    def ratings(self) -> dict[str, int]:
        if self.sheet_only:
            return {}
        return {"Wealth": self.wealth, "Net income": self.income - self.costs}

    @property
    def goods(self) -> dict[str, engine.api.org.Good]:
        return {} if self.sheet_only else super().goods

    @property
    def standing(self) -> Budget:
        """The budget of a season with no order."""
        return self.kept or Budget()

    def worth(self, resource: str) -> int:
        """What a unit pays in kind, whether its own or borrowed."""
        held: tuple[Resource | Loan, ...] = (*self.resources, *self.borrowed)
        return next((each.value * IN_KIND for each in held if each.name == resource), 0)

    def origin(self, resource: str) -> tuple[str, OrgId]:
        """A resource's own name and, if it is borrowed, its lender."""
        origins = (each.origin for each in self.borrowed if each.name == resource)
        return next(origins, None) or (resource, "")


class World(engine.api.world.World[Rules, Org]):
    """A turn is a season, of one step."""


def loan_name(resource: str, lender_name: str) -> str:
    return f"{resource} from {lender_name}"


def named(rows: Iterable[Row], name: str) -> Row:
    return next(each for each in rows if each.name == name)


def replacing(rows: Iterable[Row], row: Row) -> tuple[Row, ...]:
    return tuple(row if each.name == row.name else each for each in rows)


def has_name(rows: Iterable[Line | Resource | Problem | Founding], name: str) -> bool:
    return any(fold(each.name) == fold(name) for each in rows)
