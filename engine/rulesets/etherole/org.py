"""The house rules, an org's sheet, and the world that holds them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import ceil
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

import engine.api.org
import engine.api.world
from engine.api.covert import Reveals
from engine.api.facts import OrgId
from engine.api.forms import Choice, Mark, Model, Name, Phrase, Rows
from engine.api.house.actions import Pool
from engine.api.house.tracks import Track
from engine.api.text import fold

MAX_RATING = 12
MAX_TRAIT = 20
MAX_BONUS = 12
FAIR_PRICE = 2
"""For a point of Territory, in Material Resources."""

MATERIAL, HUMAN, TERRITORY = "Material Resources", "Human Resources", "Territory"

Asset = Annotated[
    Literal["material", "human", "territory"], Choice("material", MATERIAL), Choice("human", HUMAN)
]
ASSETS: dict[Asset, str] = {"material": MATERIAL, "human": HUMAN, "territory": TERRITORY}
CORE_TRAITS = ("mental", "social", "leadership")

Rating = Annotated[int, Field(ge=0, le=MAX_RATING)]
Points = Annotated[int, Field(ge=1, le=MAX_RATING)]
Trait = Annotated[int, Field(ge=0, le=MAX_TRAIT)]
Aided = Literal["extract", "recruit", "warfare", "defence"]
"""The kinds of roll that the GM's extra dice can be kept for."""
AIDED: dict[Aided, str] = {
    "extract": "extraction",
    "recruit": "recruitment",
    "warfare": "attack",
    "defence": "defence",
}
Bonus = Annotated[int, Field(ge=0, le=MAX_BONUS)]
Skill = Literal["mental", "social"]
"""The trait that joins Leadership in a pool."""


def upkeep_for(human: int) -> int:
    return ceil(human / 2)


class Rules(Model):
    extraction_cap: Annotated[
        Literal["successes", "points"],
        Field(title="Economy", description="Whether an org can earn more than its upkeep."),
        Choice(
            "successes", "By the book", "Extraction at best pays the upkeep. Wealth is won by war."
        ),
        Choice(
            "points", "Growing", "Our house rule. A well-run org has a profit to spend each month."
        ),
    ] = "successes"
    """What the lower of Human Resources and Territory caps: successes, or the points gained."""
    reveals: Reveals = "finder"
    sheets: Annotated[
        Literal["hidden", "open"],
        Field(description="Whether rivals see each other's ratings."),
        Choice("hidden", "Hidden", "Only an org and the GM see its ratings."),
        Choice("open", "Open", "Everyone sees all ratings, so covert gains show too."),
        Mark.RARE,
    ] = "hidden"
    desertion: Annotated[
        bool,
        Field(description="Unpaid upkeep costs 1 Human Resources. As written, it is forgiven."),
        Mark.RARE,
    ] = False
    die: Annotated[
        int,
        Field(ge=2, le=100, description="Sides on a die. The rules name none, so 6 is our choice."),
        Mark.RARE,
    ] = 6
    success_on: Annotated[
        int,
        Field(ge=1, le=100, description="The lowest face that succeeds. 4 is ours; 1 is diceless."),
        Mark.RARE,
    ] = 4

    @model_validator(mode="after")
    def _can_succeed(self) -> Self:
        if self.success_on > self.die:
            raise ValueError(
                f"A d{self.die} cannot succeed on {self.success_on}. Choose 1 to {self.die}"
            )
        return self


class Department(Model):
    name: Name
    head: Annotated[Phrase, Field(description="The officer whose traits it rolls.")] = ""
    mental: Trait
    social: Trait
    leadership: Trait
    traits: Annotated[
        dict[Name, Trait],
        Field(title="Other traits", description="For worker rolls.", max_length=20),
        Mark.RARE,
    ] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _gather_traits(cls, values: Any) -> Any:
        """A scenario may write other traits beside the core three, unless one is misspelt."""
        if not isinstance(values, dict) or "traits" in values or set(CORE_TRAITS) - set(values):
            return values
        fields = cls.model_fields
        others = {key: n for key, n in values.items() if key not in fields and type(n) is int}
        return {key: values[key] for key in values if key not in others} | {"traits": others}

    @model_validator(mode="after")
    def _distinct_traits(self) -> Self:
        names = [fold(name) for name in (*CORE_TRAITS, *self.traits)]
        if len(set(names)) < len(names):
            raise ValueError("has one trait twice. Keep one of them")
        return self

    @property
    def all_traits(self) -> dict[str, int]:
        return {name.capitalize(): getattr(self, name) for name in CORE_TRAITS} | self.traits

    def trait(self, name: str) -> int:
        return next((n for key, n in self.all_traits.items() if fold(key) == fold(name)), 0)

    def pool(self, skill: Skill) -> int:
        return (self.mental if skill == "mental" else self.social) + self.leadership


class Project(Model):
    name: Name
    points: Points
    built: Rating = 0

    @model_validator(mode="after")
    def _not_overbuilt(self) -> Self:
        if self.built > self.points:
            raise ValueError(f"has {self.built} of {self.points} points built. Lower the first")
        return self

    @property
    def finished(self) -> bool:
        return self.built == self.points


class Org(engine.api.org.Org):
    booked = tuple(ASSETS)
    tradeable = ("material", "territory")
    core_traits = tuple(name.capitalize() for name in CORE_TRAITS)
    prices = {"territory": FAIR_PRICE}  # noqa: RUF012

    material: Annotated[Rating, Field(title=MATERIAL, description="Cash and goods, 0 to 12.")]
    human: Annotated[Rating, Field(title=HUMAN, description="1 is a handful; 12 is millions.")]
    territory: Annotated[Rating, Field(description="What its ground can yield, 0 to 12.")]
    action_points: Annotated[int, Field(ge=0, le=5, description="Actions a month.")] = 2
    departments: Annotated[
        Rows[Department], Field(description="It needs one to act. The last close first.")
    ] = ()
    projects: Annotated[Rows[Project], Mark.RARE] = ()

    fixed_limit: Annotated[Rating | None, Mark.KEPT] = None
    """The department limit, which is fixed from the month's first action to its end."""
    used: Annotated[tuple[str, ...], Mark.KEPT] = ()
    """The once-a-month actions that it has spent a point on this month."""
    last_chance: Annotated[bool, Mark.KEPT] = False
    """It began this month bankrupt, and has gained no Material Resources since."""
    bonus_dice: Annotated[Bonus, Mark.KEPT] = 0
    """The GM's extra dice, for whichever order rolls next."""
    bonus_for: Annotated[dict[Aided, Bonus], Mark.KEPT] = Field(default_factory=dict)
    """The GM's extra dice for the next roll of one kind."""
    grudge: Annotated[OrgId, Mark.KEPT] = ""
    """Unused. Older saves have it."""

    @classmethod
    def as_tracks(cls, rules: Rules) -> Mapping[str, Track]:
        return _as_tracks(rules.sheets)

    @classmethod
    def usual_roll(cls, rules: Rules) -> Pool:
        pool = ("Mental", "Leadership")
        return Pool(pool=pool, sides=rules.die, read="successes", success_on=rules.success_on)

    @property
    def trait_names(self) -> Iterable[str]:
        return (name for each in self.departments for name in each.traits)

    def traits(self, names: Sequence[str], order: Any = None) -> Mapping[str, int]:
        """Those of the head that the order names, or else of the one who has the most of them."""
        heads = self._matching(order.department if order else "")
        scores = ({name: each.trait(name) for name in names} for each in heads)
        return max(scores, key=lambda each: sum(each.values()), default={})

    @property
    def particulars(self) -> Sequence[str]:
        heads = (
            f"{each.name}: {', '.join(f'{name} {n}' for name, n in each.all_traits.items())}"
            for each in self.departments
        )
        built = (f"{each.name}: {each.built} of {each.points} built" for each in self.projects)
        return [*heads, *built]

    def rating(self, asset: Asset) -> int:
        return int(getattr(self, asset))

    @property
    def built(self) -> tuple[str, ...]:
        return tuple(project.name for project in self.finished)

    @property
    def ratings(self) -> dict[str, int]:
        return {label: self.rating(asset) for asset, label in ASSETS.items()}

    @property
    def bankrupt(self) -> bool:
        return self.material == 0

    @property
    def upkeep(self) -> int:
        return upkeep_for(self.human)

    @property
    def extraction_cap(self) -> int:
        return min(self.human, self.territory)

    @property
    def department_limit(self) -> int:
        if self.fixed_limit is not None:
            return self.fixed_limit
        return ceil((self.human + self.material) / 4)

    @property
    def open_departments(self) -> tuple[Department, ...]:
        return self.departments[: self.department_limit]

    def department(self, skill: Skill, named: str = "") -> Department | None:
        """The open department with this name or, given none, the one with the best pool."""
        return max(self._matching(named), key=lambda each: each.pool(skill), default=None)

    def pool(self, skill: Skill, named: str = "") -> int:
        return max([each.pool(skill) for each in self._matching(named)], default=0)

    def _matching(self, named: str) -> tuple[Department, ...]:
        opened = self.open_departments
        return tuple(each for each in opened if fold(named) == fold(each.name)) if named else opened

    @property
    def finished(self) -> tuple[Project, ...]:
        return tuple(project for project in self.projects if project.finished)

    @property
    def unfinished(self) -> tuple[Project, ...]:
        return tuple(project for project in self.projects if not project.finished)

    def project(self, name: str) -> Project | None:
        return next((each for each in self.projects if fold(each.name) == fold(name)), None)


@cache
def _as_tracks(sheets: str) -> Mapping[str, Track]:
    seen_by: Any = "public" if sheets == "open" else "org"
    return {key: Track(name=name, max=MAX_RATING, seen_by=seen_by) for key, name in ASSETS.items()}


class Shown(Model):
    """What everyone has seen of an org. It may be out of date."""

    pool: Annotated[int, Field(ge=0)] | None = None
    """The dice in its last open roll of Mental + Leadership, with which it also defends."""
    lacks: tuple[Asset, ...] = ()
    """The assets that an open attack found it out of, and that it has not openly had since."""
    ground_lost: int = 0
    """The Territory that it has lost in open war, less what it has captured."""
    human: Annotated[int, Field(ge=0)] = 0
    territory: Annotated[int, Field(ge=0)] = 0
    """The least of each that its open extractions and wars show it to have."""


class World(engine.api.world.World[Rules, Org]):
    """A turn is a month, and a step is one round of it."""

    turn_order: tuple[OrgId, ...] = ()
    """Empty until the month's first round."""
    shown: dict[OrgId, Shown] = Field(default_factory=dict)
