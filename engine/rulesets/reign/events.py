"""What can happen in a month. No event that a rival reads holds a rating, unless it was spied."""

from typing import Literal

from engine.api.dice import Faces
from engine.api.facts import Event, Hostilities, OrgId, Weight
from engine.api.forms import Model

from .defences import Kind
from .orders import HARMFUL
from .org import Asset, Deed
from .pools import Working
from .qualities import Quality
from .sets import Roll, Set

HEADLINE, ROUTINE, DETAIL = Weight.HEADLINE, Weight.ROUTINE, Weight.DETAIL

# Declaring


class Plan(Model):
    """A declared action, or as much of it as its reader knows."""

    action: str
    target: OrgId = ""
    asset: Asset | None = None


class Marched(Event, kind="announcement"):
    foretells = True
    attacks: tuple[Plan, ...]

    @property
    def about(self) -> tuple[OrgId, ...]:
        return tuple(dict.fromkeys(attack.target for attack in self.attacks))


class Peace(Event, kind="no_attacks"): ...


class Declared(Event, kind="declaration"):
    """All of a company's actions, for the GM."""

    plans: tuple[Plan, ...]
    notable: tuple[int, ...] = ()
    """The places of those that are aimed at a rival in secret, or that claim an asset."""

    @property
    def weight(self) -> Weight:
        return ROUTINE if self.notable else DETAIL


class OrderOfPlay(Event, kind="order_of_play", weight=DETAIL):
    orgs: tuple[OrgId, ...]


# Actions that are not rolled


class Obstacle(Model):
    cause: Literal[
        "conquered", "target_gone", "enough_spies", "at_limit", "no_quality_die", "too_few_dice"
    ]
    working: Working = Working({})
    """The quality at its limit, or the pool that falls short."""


class Skipped(Event, kind="skip"):
    """An open attack is not made."""


class Obstructed(Event, kind="obstacle"):
    """Why an action is skipped."""

    obstacle: Obstacle
    announced: bool = False


# Actions that are rolled


class Attempt(Event):
    """An action's roll. Each subclass is one thing that can come of it."""

    roll: Roll = Roll(())
    success: Set | None = None
    working: Working | None = None
    """Only a secret action has this, as it gives away ratings."""
    defence: Roll | None = None
    undefended: bool = False
    """The actor of a secret action is told neither of these."""

    @property
    def dice(self) -> tuple[Faces, ...]:
        return tuple(each.faces for each in (self.roll, self.defence) if each)

    @property
    def hostilities(self) -> Hostilities:
        return ((self.actor, self.target),) if self.action in HARMFUL else ()


class Failed(Attempt, kind="failure"):
    difficulty: int = 0
    stopped: bool = False
    """Whether it failed only because of the defence."""


class Unmasked(Attempt, kind="unmasking", weight=HEADLINE):
    """Counter-espionage has stopped it."""


class Damaged(Attempt, kind="damage"):
    quality: Quality
    lost: int
    gained: int = 0

    @property
    def weight(self) -> Weight:
        return HEADLINE if self.lost else ROUTINE


class Raised(Attempt, kind="temporary_raise"):
    quality: Quality
    points: int

    @property
    def weight(self) -> Weight:
        return HEADLINE if self.target else ROUTINE


class Improved(Attempt, kind="improvement"):
    quality: Quality
    rating: int


class Informed(Attempt, kind="information"):
    plans: tuple[Plan, ...]

    @property
    def found(self) -> "PlansFound":
        return PlansFound(actor=self.target, plans=self.plans)

    @property
    def hostilities(self) -> Hostilities:
        return self.found.hostilities


class Spied(Attempt, kind="espionage"):
    qualities: dict[Quality, int]

    @property
    def found(self) -> "QualitiesFound":
        return QualitiesFound(actor=self.target, qualities=self.qualities)


class Planted(Attempt, kind="spy_planted"):
    spies: int
    """How many it now has there."""


class Hunted(Attempt, kind="spy_hunt"):
    spies: int


class Succeeded(Attempt, kind="success"):
    """What comes of it is the GM's to tell."""


# What a spy can share of a company. It leaves out the spy's dice, which give away its own ratings.


class PlansFound(Event, kind="plans_found"):
    plans: tuple[Plan, ...]

    @property
    def hostilities(self) -> Hostilities:
        aimed = (each.target for each in self.plans if each.action in HARMFUL and each.target)
        return tuple((self.actor, target) for target in aimed)


class QualitiesFound(Event, kind="qualities_found"):
    qualities: dict[Quality, int]

    @property
    def ratings_seen(self) -> dict[str, int]:
        return {each.title(): rating for each, rating in self.qualities.items()}


# What the target of a secret action learns


class Felt(Event):
    """It leaves out the actor's dice, because the size of a pool can name its owner."""

    against: Kind
    defence: Roll | None = None

    @property
    def dice(self) -> tuple[Faces, ...]:
        return (self.defence.faces,) if self.defence else ()


class Defended(Felt, kind="defence"): ...


class Struck(Felt, kind="secret_damage", weight=HEADLINE):
    quality: Quality

    @property
    def hostilities(self) -> Hostilities:
        return ((self.actor, self.target),)


class Caught(Felt, kind="counter_espionage", weight=HEADLINE): ...


class SpiesLost(Felt, kind="spies_lost", weight=HEADLINE):
    spies: int


# Conquest


class Conquered(Event, kind="conquest", weight=HEADLINE): ...


class Restored(Event, kind="restoration", weight=HEADLINE): ...


class SpoilsWon(Event, kind="spoils_won", weight=HEADLINE):
    points: int


class NoSpoils(Event, kind="no_spoils"): ...


class SpoilsTaken(Event, kind="spoils_taken"):
    gains: dict[Quality, int]


class SpoilsForgone(Event, kind="spoils_forgone"):
    points: int


# Merging


class Proposed(Event, kind="merger_proposal", weight=HEADLINE):
    name: str = ""
    """The new name, if one is proposed."""
    grudging: bool = False


class CalledOff(Event, kind="merger_called_off"): ...


class Merged(Event, kind="merger", weight=HEADLINE):
    """Its target joins its actor."""

    once_called: str = ""
    """The actor's old name, if the merger gave it a new one."""


class Combined(Event, kind="merged_sheet"):
    qualities: dict[Quality, int]
    grudging: bool = False
    doubled: tuple[str, ...] = ()
    """The assets that both companies had."""


# Requests, rulings and other acts


class AskedForLevel(Event, kind="level_request"):
    quality: Quality
    level: int
    cost: int


class AskedForAsset(Event, kind="asset_request"):
    asset: Asset
    cost: int


class AskedForSpoils(Event, kind="spoils_request"):
    gains: dict[Quality, int]


class Declined(Event, kind="request_declined"):
    request: str
    """The name of what was asked for."""


class LevelBought(Event, kind="level_bought"):
    quality: Quality
    level: int
    cost: int


class AssetBought(Event, kind="asset_bought"):
    name: str
    cost: int


class DefencesChosen(Event, kind="standing_choices"):
    defends: tuple[Kind, ...]


class Graded(Event, kind="deed", weight=HEADLINE):
    deed: Deed


class Granted(Event, kind="raise_granted", weight=HEADLINE):
    quality: Quality
    points: int
