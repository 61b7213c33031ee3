"""The house rules, a company's sheet, and the world that holds them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

import engine.api.org
import engine.api.world
from engine.api.facts import OrgId
from engine.api.forms import Choice, Count, Mark, Model, Name, Phrase, Refusal, Rows
from engine.api.text import counted_dice

from .defences import DEFENCES, Kind
from .grades import Grade
from .orders import AnyAction
from .qualities import MAX_RATING, QUALITIES, Quality, Rating

MAX_SPIES = 2
MAX_ASSET_DICE = 3
DECLARE, DEFEND = 0, 1
"""The steps of a month."""


class Rules(Model):
    gain_from_equal: Annotated[
        bool,
        Field(
            title="Gain from an equal",
            description="A raid or annexation also pays when the target has as much as you.",
        ),
    ] = False
    xp_costs: Annotated[
        Literal["table", "linear"],
        Field(title="Experience costs", description="What it costs to buy a quality's next level."),
        Choice("table", "The table", "5,000 for level 1, rising to 500,000 for level 6."),
        Choice("linear", "1,000 a level", "1,000 times the new level."),
    ] = "table"


class Asset(Model):
    name: Name
    circumstance: Annotated[Phrase, Field(min_length=1, description="When it helps.")]
    dice: Annotated[int, Field(title="Bonus dice", ge=1, le=MAX_ASSET_DICE)] = 1

    @property
    def bonus(self) -> str:
        return f"+{counted_dice(self.dice)}"


class Deed(Model):
    """The GM's grade of what the player characters did, kept until the roll that it affects."""

    grade: Grade
    roll: str


class Dossier(Model):
    """What spying found out about a rival."""

    month: int
    qualities: dict[Quality, Rating]


def _all_or_none(value: object) -> object:
    return (tuple(DEFENCES) if value else ()) if isinstance(value, bool) else value


Defends = Annotated[
    tuple[Kind, ...],
    *(
        Choice(kind, meets.capitalize(), "Rolls " + " + ".join(map(str.title, uses)))
        for kind, (meets, uses) in DEFENCES.items()
    ),
    Field(title="Defends against", description="Secret actions, and open attacks left unanswered."),
    BeforeValidator(_all_or_none),
    AfterValidator(lambda kinds: tuple(kind for kind in DEFENCES if kind in kinds)),
]
"""The kinds that a company defends against without being asked."""
Reward = Annotated[int, Field(ge=1, le=2)]
"""The points that one conquest wins."""
Raises = Annotated[dict[Quality, Rating], Mark.KEPT]


class Org(engine.api.org.Org):
    booked = QUALITIES

    might: Annotated[Rating, Field(description="Force of arms, 0 to 6.")]
    treasure: Annotated[Rating, Field(description="Money and credit, 0 to 6.")]
    influence: Annotated[Rating, Field(description="Persuasion and news, 0 to 6.")]
    territory: Annotated[Rating, Field(description="Land and people, 0 to 6.")]
    sovereignty: Annotated[Rating, Field(description="Its followers' loyalty, 0 to 6.")]
    defends: Annotated[Defends, Mark.RARE] = tuple(DEFENCES)
    assets: Annotated[Rows[Asset], Mark.RARE] = ()

    conquered: Annotated[bool, Mark.KEPT] = False
    spoils: Annotated[tuple[Reward, ...], Mark.KEPT] = ()
    """The rewards that it has yet to claim."""
    xp_spent: Annotated[Count, Mark.KEPT] = 0
    raises: Raises = Field(default_factory=dict)
    next_raises: Raises = Field(default_factory=dict)
    """Temporary raises, for this month and the next."""
    wear: Annotated[dict[Quality, Count], Mark.KEPT] = Field(default_factory=dict)
    worn_unasked: Annotated[tuple[Quality, ...], Mark.KEPT] = ()
    """The qualities that its standing choices have worn this month, and so cannot wear again."""
    deeds: Annotated[Rows[Deed], Mark.KEPT] = ()
    declared: Annotated[
        tuple[Annotated[AnyAction, Field(discriminator="action")], ...], Mark.KEPT
    ] = ()
    spies: Annotated[dict[OrgId, Annotated[int, Field(ge=1, le=MAX_SPIES)]], Mark.KEPT] = Field(
        default_factory=dict
    )
    """Its own spies, by where they are planted."""
    dossiers: Annotated[dict[OrgId, Dossier], Mark.KEPT] = Field(default_factory=dict)
    grudge: Annotated[OrgId, Mark.KEPT] = ""
    """Unused. Older saves hold it."""

    def rating(self, quality: Quality) -> int:
        return int(getattr(self, quality))

    @property
    def qualities(self) -> dict[Quality, int]:
        return {quality: self.rating(quality) for quality in QUALITIES}

    @property
    def ratings(self) -> dict[str, int]:
        return {quality.title(): self.rating(quality) for quality in QUALITIES}

    @property
    def size(self) -> int:
        return sum(self.qualities.values())

    @property
    def fallen(self) -> bool:
        """Whether damage that left it like this would be a total conquest."""
        zeros = list(self.qualities.values()).count(0)
        return zeros >= 2 and 0 in (self.territory, self.sovereignty)

    def dice(self, quality: Quality) -> int:
        """What a quality rolls now."""
        fresh = self.rating(quality) + self.raises.get(quality, 0)
        return max(fresh - self.wear.get(quality, 0), 0)

    def shifted(self, quality: Quality, points: int) -> Self:
        return self.but(**{quality: min(max(self.rating(quality) + points, 0), MAX_RATING)})

    def rested(self) -> Self:
        """The company at the start of the next month, with its wear gone."""
        return self.but(
            raises=self.next_raises, next_raises={}, wear={}, worn_unasked=(), deeds=(), declared=()
        )

    def check_unconquered(self, to: str) -> None:
        if self.conquered:
            raise Refusal(f"{self.name} has been conquered. It cannot {to} until it is restored.")

    def without_spies_in(self, rival: OrgId) -> Self:
        return self.but(spies={key: n for key, n in self.spies.items() if key != rival})

    def unlinked(self, gone: OrgId) -> Self:
        dossiers = {rival: each for rival, each in self.dossiers.items() if rival != gone}
        return super().unlinked(gone).without_spies_in(gone).but(dossiers=dossiers)

    def asset(self, name: str) -> Asset | None:
        return next((each for each in self.assets if each.name == name), None)


class World(engine.api.world.World[Rules, Org]):
    """A turn is a month of downtime, in two steps: `DECLARE` and `DEFEND`."""
