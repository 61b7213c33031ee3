"""What can happen in a month. Amounts are what the rules disclose, and are never totals."""

from typing import Literal

from engine.api.dice import Faces, Roll
from engine.api.facts import Event, Hostilities, OrgId, Weight
from engine.api.forms import Model

from .org import Aided, Asset

HEADLINE, DETAIL = Weight.HEADLINE, Weight.DETAIL

# The month


class TurnOrder(Event, kind="turn_order", weight=DETAIL):
    orgs: tuple[OrgId, ...]


class CoinToss(Event, kind="coin_toss", weight=DETAIL):
    orgs: tuple[OrgId, ...]


class Declared(Model):
    org: OrgId
    label: str
    """Here and below, a house action's label is its key."""
    target: OrgId = ""


class Announced(Event, kind="announcement", weight=DETAIL):
    overt: tuple[Declared, ...]
    quiet: tuple[OrgId, ...]


class Defaulted(Event, kind="no_order"):
    extracts: bool
    round: int


class Upkeep(Event, kind="upkeep"):
    due: int
    paid: int
    left: int
    deserted: bool = False

    @property
    def weight(self) -> Weight:
        return DETAIL if self.paid == self.due else Weight.ROUTINE


class Collapsed(Event, kind="collapse", weight=HEADLINE): ...


class Disbanded(Event, kind="disbanding", weight=DETAIL):
    """How many people a collapse cost, which is a total."""

    people: int


# Actions


class Deed(Event):
    roll: Roll | None = None
    """An action that needs no roll has one only to stay hidden."""

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.roll.faces,) if self.roll and self.roll.faces else ()


class Extracted(Deed, kind="extraction"):
    roll: Roll
    gain: int


class Recruited(Deed, kind="recruitment"):
    roll: Roll
    gain: int


class Built(Deed, kind="building"):
    project: str
    finished: bool = False

    @property
    def weight(self) -> Weight:
        return HEADLINE if self.finished else Weight.ROUTINE


class Acted(Deed, kind="other_action"): ...


class Assault(Event):
    """What the target of an attack knows, whoever made it."""

    asset: Asset
    capture: bool
    defence: Roll
    taken: int

    @property
    def hostilities(self) -> Hostilities:
        return ((self.actor, self.target),)

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.defence.faces,) if self.defence.faces else ()


class Struck(Assault, kind="covert_attack", weight=HEADLINE):
    """It leaves out the attacker's dice, because the size of a pool can name its owner."""


class Attacked(Assault, kind="attack", weight=HEADLINE):
    attack: Roll
    automatic: int
    material_lost: int
    human_lost: int

    @property
    def dice(self) -> tuple[Faces, ...]:
        return tuple(each.faces for each in (self.attack, self.defence) if each.faces)


class Harmed(Event, kind="covert_loss", weight=DETAIL):
    """What a covert attack cost a target that has been told of the attack itself."""

    asset: Asset
    capture: bool
    taken: int


Cause = Literal[
    "no_department",
    "none_open",
    "once_a_month",
    "no_territory",
    "no_material",
    "no_people",
    "department_closed",
    "no_such_project",
    "too_many_projects",
    "already_finished",
    "too_few_people",
    "target_gone",
]


class Obstacle(Model):
    cause: Cause
    thing: str = ""
    """The action, department or project in question."""
    has: int = 0
    needs: int = 0


class Failed(Event, kind="failure"):
    label: str


class Obstructed(Event, kind="obstacle"):
    """Why an order failed."""

    label: str
    obstacle: Obstacle
    covert: bool = False


# An actor's own news


class HitLimit(Event, kind="extraction_limit"):
    human: int
    territory: int
    on_successes: bool


class TurnedAway(Event, kind="recruits_turned_away"):
    stop_at: int


class Progressed(Event, kind="project_progress"):
    project: str
    built: int
    points: int


class StakeCut(Event, kind="stake_cut"):
    human: int
    material: int


class Wasted(Event, kind="waste"):
    asset: Asset
    points: int


class Bankrupted(Event, kind="bankruptcy", weight=HEADLINE):
    projects: tuple[str, ...] = ()


class Recovered(Event, kind="recovery", weight=HEADLINE): ...


class Reorganized(Event, kind="departments"):
    departments: tuple[str, ...]
    opened: bool


class Unruled(Event, kind="question"):
    """Asks the GM what comes of a free-form action."""

    covert: bool = False


# Acts


class CalledOff(Event, kind="sale_called_off"): ...


class Reordered(Event, kind="reordering"):
    department: str
    place: int
    closed: tuple[str, ...] = ()


class Dismissed(Event, kind="letting_go"):
    was: int
    now: int
    upkeep_was: int
    upkeep: int
    lower_cap: int | None = None


class Worked(Deed, kind="worker_roll"):
    roll: Roll
    department: str
    traits: tuple[str, str]
    penalty: int

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.roll.faces,)


class Ruled(Event, kind="assets_ruling", weight=HEADLINE):
    """The player characters cost or bring its target some points."""

    how: Literal["blow", "windfall", "robbery"]
    asset: Asset
    points: int


class Captured(Event, kind="capture_ruling", weight=HEADLINE):
    asset: Asset
    points: int


class Helped(Event, kind="extra_dice", weight=HEADLINE):
    extra: int
    roll: Literal["any", Aided]
