"""The house rules, an org's sheet, and the world that holds them."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator

import engine.api.org
import engine.api.world
from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS, Count, Mark, Model, Name, Rows
from engine.api.text import fold

from .orders import NO_ABILITY, Allocate, Attempt, Audit, Decide, Operate, Restructure
from .traits import Character, Figure, Intimacy, Merit, Modified, boost, drag, level

MAX_SIZE = 7
MAX_ABILITY = 5
MAX_WORK = 10
PLANNING = 0
"""The first step of a season."""

Score = Annotated[int, Field(ge=0, le=20)]


class Rules(Model):
    wishes_stand: Annotated[
        bool,
        Field(
            description="Without control, the players' wishes are followed unless the GM decides."
        ),
    ] = False
    morale_averts_botch: Annotated[
        bool,
        Field(
            title="Morale averts a botch",
            description="The success that Morale buys saves an Operation Roll from botching.",
        ),
    ] = True


class Rolled(Model):
    """This season's Operation Roll, waiting to be allocated."""

    ability: str
    successes: Count
    control: bool
    spent_morale: bool
    overspent: tuple[Allocate | Decide, ...] = ()
    """Allocations filed before the roll that it cannot pay for. They are cut, not refused."""


class Auditing(Model):
    """It holds no date for its roll, because that would tell the org its target's Size."""

    id: str
    order: Audit
    since: Count


class Subject(Model):
    """What a restructuring changes. Only an ability or an Intimacy has levels."""

    name: str
    of: Literal["ability", "intimacy"] | None = None
    was: Count = 0
    to: Count = 0


class Restructuring(Model):
    id: str
    order: Restructure
    since: Count
    """When it began, or last rolled."""
    was: Count
    """The rating, or the Intimacy's level, that it sets out from."""
    progress: Count = 0
    rolls: Count = 0

    @property
    def subject(self) -> Subject:
        order = self.order
        if order.change == "other":
            return Subject(name=order.name)
        return Subject(
            name=order.name,
            of="ability" if order.of_ability else "intimacy",
            was=self.was,
            to=self.was + order.direction,
        )


class Tie(Model):
    """An org that an Intimacy names. It is kept by id, so that it reads right once renamed."""

    intimacy: str
    side: Literal["favours", "opposes"]
    org: OrgId


class Findings(Model):
    """All that an audit shows of a sheet."""

    ratings: dict[str, int]
    abilities: dict[str, int]
    intimacies: tuple[Intimacy, ...] = ()
    ties: tuple[Tie, ...] = ()
    characters: tuple[Figure, ...] = ()
    merits: tuple[Merit, ...] = ()
    flaws: tuple[Merit, ...] = ()

    @field_validator("intimacies", "characters", "merits", "flaws")
    @classmethod
    def _shared(cls, rows: tuple[Model, ...]) -> tuple[Model, ...]:
        """Every rival may hold a copy of the same sheet."""
        return tuple(row.interned() for row in rows)


class Dossier(Model):
    """A rival's sheet, as an audit found it."""

    season: int
    findings: Findings | None = None
    abridged: bool = False
    """Whether its lists were given up, to make room for a later audit's."""
    lines: tuple[str, ...] = ()
    """Older saves have these sentences in place of `findings`."""


class Org(engine.api.org.Org):
    booked = ("size", "morale", "max_morale", "maintenance", "resistance", "secrecy")

    size: Annotated[
        int,
        Field(ge=0, le=MAX_SIZE, description="0 one person, 1 a shop, 3 an army, 5 a nation."),
    ]
    resistance: Annotated[Score, Field(description="How hard it is to control or change.")] = 0
    secrecy: Annotated[Score, Field(description="How hard it is to audit.")] = 0
    maintenance: Annotated[Score, Field(description="The successes it needs each season.")] = 0
    morale: Score = 5
    max_morale: Annotated[Score, Field(title="Maximum Morale")] = 5
    abilities: Annotated[
        dict[Name, Annotated[int, Field(ge=1, le=MAX_ABILITY)]],
        Field(max_length=MAX_ROWS, description="Any names, such as Trade or War, from 1 to 5."),
    ] = Field(default_factory=dict)
    intimacies: Rows[Intimacy] = ()
    characters: Annotated[
        Rows[Character], Field(description="Those who manage, audit and restructure for it.")
    ] = ()
    merits: Rows[Merit] = ()
    flaws: Rows[Merit] = ()

    collapsed: Annotated[bool, Mark.KEPT] = False
    last_plan: Annotated[Operate | None, Mark.KEPT] = None
    rolled: Annotated[Rolled | None, Mark.KEPT] = None
    audits: Annotated[Rows[Auditing], Mark.KEPT] = ()
    restructurings: Annotated[Rows[Restructuring], Mark.KEPT] = ()
    accomplished: Annotated[tuple[str, ...], Mark.KEPT] = ()
    """Its last `other` restructurings that were done, so that the autopilot repeats none."""
    dossiers: Annotated[dict[OrgId, Dossier], Mark.KEPT] = Field(default_factory=dict)

    @property
    def best_ability(self) -> str:
        return max(self.abilities, key=self.rating, default=NO_ABILITY)

    @property
    def best_auditor(self) -> str:
        best = max(self.characters, key=lambda each: each.auditing().dice, default=None)
        return best.name if best else ""

    @property
    def purpose(self) -> Intimacy | None:
        """Its strongest Intimacy."""
        return max(self.intimacies, key=lambda each: level(each.strength), default=None)

    @property
    def maintenance_due(self) -> int:
        return max(self.maintenance + self.modifier("maintenance"), 0)

    @property
    def built(self) -> tuple[str, ...]:
        return (*self.accomplished, *(merit.name for merit in self.merits))

    @property
    def ratings(self) -> dict[str, int]:
        """Its ratings, with Merits and Flaws counted in."""
        return {
            "Size": self.size,
            "Morale": self.morale,
            "Maintenance": self.maintenance_due,
            "Resistance": max(self.resistance + self.modifier("resistance"), 0),
            "Secrecy": max(self.secrecy + self.modifier("secrecy"), 0),
        }

    @property
    def findings(self) -> Findings:
        return Findings(
            ratings=self.ratings,
            abilities=self.abilities,
            intimacies=self.intimacies,
            characters=tuple(each.figure for each in self.characters),
            merits=self.merits,
            flaws=self.flaws,
        )

    @property
    def room_for_work(self) -> int:
        return MAX_WORK - len(self.audits) - len(self.restructurings)

    def rating(self, ability: str) -> int:
        return self.abilities.get(ability, 0)

    def character(self, name: str) -> Character | None:
        return next((each for each in self.characters if each.name == name), None)

    def modifier(self, of: Modified) -> int:
        return sum(getattr(each, of) for each in (*self.merits, *self.flaws))

    def against(self, trait: Modified, order: Attempt, *names: str, shift: int = 0) -> int:
        """Its Resistance or Secrecy, for a character who goes by, or works for, these names."""
        folded = set(map(fold, names))
        opposed = (each.strength for each in self.intimacies if fold(each.opposes) in folded)
        favoured = (each.strength for each in self.intimacies if fold(each.favours) in folded)
        feeling = boost([order.opposed, *opposed]) + drag([order.favoured, *favoured])
        return max(int(getattr(self, trait)) + self.modifier(trait) + feeling + shift, 0)

    def without_work(self, *ids: str) -> Self:
        return self.but(
            audits=tuple(each for each in self.audits if each.id not in ids),
            restructurings=tuple(each for each in self.restructurings if each.id not in ids),
        )

    def with_work(self, work: Restructuring) -> Self:
        """A copy in which one of its restructurings is brought up to date."""
        works = (work if each.id == work.id else each for each in self.restructurings)
        return self.but(restructurings=tuple(works))


class World(engine.api.world.World[Rules, Org]):
    """A turn is a season, in two steps: planning, then allocating."""
