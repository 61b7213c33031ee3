"""The orders: a season's budget, and the GM's verdicts on what it asks for."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.forms import MAX_ROWS, Model, Move, Name, OrgRef, Rows

SLOT = "budget"
MAX_UNITS = 1000
MAX_HEALTH = 100
MAX_PRICE = 1_000_000

Units = Annotated[int, Field(ge=1, le=MAX_UNITS)]
Price = Annotated[int, Field(ge=0, le=MAX_PRICE)]
MaxHealth = Annotated[
    int, Field(ge=1, le=MAX_HEALTH, description="Best as the size of a die: 4, 6, 8, 10, 12 or 20.")
]
Upkeep = Annotated[
    Price, Field(title="Upkeep", description="The wealth that it costs each season.")
]


class Pairing(Model):
    """A resource, and what it would pay for."""

    resource: str
    line: Name


class InKind(Model):
    resource: str
    units: Units = 1
    line: Annotated[Name, Field(title="Pays for")]
    repair: Annotated[bool, Field(title="Its repair, not its upkeep")] = False

    @property
    def pairing(self) -> Pairing:
        return Pairing(resource=self.resource, line=self.line)


class Building(Model):
    name: Name
    max_health: MaxHealth
    cost: Upkeep = 0


class Lending(Model):
    resource: Name
    units: Units = 1
    to: OrgRef


class Budget(Move):
    label = "Budget"
    hint = "Say who gets what, and what to repair, build or lend."
    action: Literal["budget"] = "budget"
    pay: Annotated[
        dict[Name, Price],
        Field(
            title="Payments",
            description="Wealth for each faction and upkeep. Any left empty is paid in full.",
            max_length=2 * MAX_ROWS,
        ),
    ] = Field(default_factory=dict)
    in_kind: Annotated[
        Rows[InKind],
        Field(
            title="Pay in kind",
            description="Pay with a unit of a resource, at twice its yield, if the GM allows it.",
        ),
    ] = ()
    repair: Annotated[
        dict[Name, Annotated[int, Field(ge=0, le=MAX_HEALTH)]],
        Field(title="Repairs", description="Points of health to restore.", max_length=MAX_ROWS),
    ] = Field(default_factory=dict)
    build: Annotated[
        Rows[Building],
        Field(description="Paid for at once, if the GM allows it. Its upkeep starts next season."),
    ] = ()
    lend: Annotated[
        Rows[Lending],
        Field(description="You give up its yield now. They can pay in kind with it next season."),
    ] = ()
    found: Annotated[
        tuple[Name, ...],
        Field(
            description="Start a new resource or faction, at the GM's price.", max_length=MAX_ROWS
        ),
    ] = ()
    keep: Annotated[
        bool,
        Field(
            title="Repeat each season", description="Make these payments whenever you file nothing."
        ),
    ] = False


class Allow(Move):
    label = "Allow"
    hint = "Let a payment in kind or a building go ahead."
    gm_only = True
    action: Literal["allow"] = "allow"
    upkeep: Annotated[
        Price | None, Field(description="The wealth that the building will cost each season.")
    ] = None


class Forbid(Move):
    label = "Forbid"
    hint = "Wealth pays in place of the resource, or the building is not built."
    gm_only = True
    action: Literal["forbid"] = "forbid"


Request = Pairing | Building
"""A part of a budget that needs the GM's word."""
Verdict = Allow | Forbid

ORDERS = (Budget, Allow, Forbid)
