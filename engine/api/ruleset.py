"""The one interface between a rule system and everything else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any, Generic, Literal, TypeVar

from engine.api.aims import Aim, Option, Outlook, Pursuits
from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId, Seat
from engine.api.house.system import HouseOrder
from engine.api.org import Org
from engine.api.wording import Wording
from engine.api.world import Known, Profile, World
from engine.base.model import Model, Refusal, Values
from engine.forms.fields import MAX_ROWS
from engine.forms.form import Form, Move, Pass

W = TypeVar("W", bound=World[Any, Any])
K = TypeVar("K", bound=Known[Any, Any])

Pace = Literal["turn", "step"]
Orders = Mapping[str, Move]
"""One org's orders, by slot."""


@dataclass(frozen=True)
class Phase:
    turn: str
    """Such as "Month 3"."""
    step: str = ""
    """Such as "Round 1". Empty in a turn of one step."""


@dataclass(frozen=True)
class Slot:
    """A place for one order."""

    key: str
    """At most 16 characters, with no colon."""
    label: str
    default: str
    """What happens if it stays empty, such as "extracts if it can"."""
    due: bool = True
    """Whether this step resolves it. If not, its order is filed ahead for a later step."""
    required: bool = True
    """Whether the org counts as not having filed while this slot is empty."""
    gm_only: bool = False
    """Whether the GM gives this order on the org's behalf."""
    implied: str = ""
    """The action to file, in the GM's name, when a scenario leaves this slot empty."""
    movable: bool = False
    """Whether its order can trade places with that of the movable slot before it."""
    takes_fallback: bool = False
    """Whether its order can carry another, to take its place if the org has been attacked."""
    default_order: Move | None = None
    """`default` as an order, if the other slots' orders decide it. Fallbacks are judged by it."""


def numbered_slots(orders: Orders, label: str, default: str, limit: int = MAX_ROWS) -> list[Slot]:
    """For any number of orders: the slots in use, then one more. Their keys are "1", "2" and so on.

    Only the first slot is required, and a pass ends the list.
    """
    numbers = sorted(int(key) for key in orders if key.isdecimal())
    if len(numbers) < limit and not any(isinstance(orders[str(n)], Pass) for n in numbers):
        numbers.append(max(numbers, default=0) + 1)
    return [
        Slot(str(number), f"{label} {place}", default, required=place == 1, movable=True)
        for place, number in enumerate(numbers, 1)
    ]


@dataclass(frozen=True)
class Note:
    """A line on a receipt or a draft."""

    text: str
    about: str = ""
    """The name of the amount that it explains, to be shown beside it."""
    warns: bool = False
    """Whether the order may not do what it seems to. The panel and the GM's screens show it too."""


class Objection(Refusal):
    """Refuses an order, with the notes that will help to put its draft right."""

    def __init__(self, problem: str, notes: Sequence[Note]) -> None:
        super().__init__(problem)
        self.notes = notes


@dataclass(frozen=True)
class Fortune:
    """How an org is doing, for forecasts: one number, and whether the worst has happened."""

    measure: str
    """What the number is, such as "Wealth"."""
    amount: int
    fall: str
    """The worst, such as "Conquered"."""
    fallen: bool


@dataclass(frozen=True)
class Sheet:
    ratings: Mapping[str, int]
    sections: Mapping[str, Sequence[str]]
    """Lines by heading, the most useful first: a panel shows as many as fit."""
    alerts: Sequence[str] = ()
    """Dangers, shown at the top of the panel and of the GM's resolve screen."""
    fortune: Fortune | None = None
    """Without one, forecasts leave the org out."""
    doomed: str = ""
    """Why no play could save it under these house rules, and what to change. Set-up warns of it."""


@dataclass(frozen=True)
class Preset:
    """A ready-made org, lacking only a name."""

    label: str
    hint: str
    values: Values
    agenda: Sequence[Aim] = ()


@dataclass(frozen=True)
class Outcome(Generic[W]):
    world: W
    facts: Sequence[Fact] = ()


ActRule = Callable[[W, Seat, Any, Dice], Outcome[W]]
"""Carries out a seat's act, or raises `Refusal`. The dice are already keyed to this act."""
Acts = Mapping[type[Move], ActRule[W]]


def _unchanged(stored: Values) -> Values:
    return stored


@dataclass(frozen=True)
class Upgrade:
    """Turns the JSON that one version of a ruleset saved into what the next version reads."""

    world: Callable[[Values], Values] = _unchanged
    order: Callable[[Values], Values] = _unchanged
    event: Callable[[Values], Values] = _unchanged


def plain_profile(world: World[Any, Any], org: OrgId, seat: Seat) -> Profile:
    return Profile.of(world.orgs[org], seat)


def plain_known(world: World[Any, Any], org: OrgId) -> Any:
    return Known.of(world, org, lambda rival: plain_profile(world, rival, org))


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[W, K]):
    """A few pure functions over frozen models. Those that take a `K` cannot leak a secret.

    The defaults make a game of one order a turn, with no acts, in which every sheet is private.
    """

    name: str
    title: str
    blurb: str
    pace: Pace = "turn"
    topics: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Help, by heading. Actions and house rules explain themselves."""
    terms: Mapping[str, str] = field(default_factory=dict)
    """Each word of the game that a screen uses, with its meaning in a sentence or two."""
    sample: Traversable
    presets: Sequence[Preset] = ()
    recommended: Values = field(default_factory=dict)
    """The house rules that decide the game, which set-up asks for, with the value to advise.

    A scenario that leaves one out still gets its model's default.
    """

    rules: type[Model]
    org: type[Org]
    world: type[W]
    orders: Sequence[type[Move]]
    acts: Acts[W] = field(default_factory=dict)
    """Every act of an org, of the GM or of a prompt, with its rule. Help keeps this order."""
    wording: Wording
    upgrades: Sequence[Upgrade] = ()
    """Add one whenever what it has saved would no longer be read rightly. Never remove one."""

    phase: Callable[[W], Phase] = lambda world: Phase(f"Turn {world.turn}")
    profile: Callable[[W, OrgId, Seat], Profile] = plain_profile
    """An org as a rival, or the public, sees it."""
    known: Callable[[W, OrgId], K] = plain_known
    """Give this whenever you give `profile`. `Known.of` builds one."""
    sheet: Callable[[K], Sheet]
    fortune: Callable[[Any], Fortune] | None = None
    """An org's `Sheet.fortune` alone, which spares a forecast the rest of the sheet."""
    record: Callable[[K], Values] = lambda known: known.own.model_dump(mode="json", exclude={"id"})
    """The org under its scenario keys, for `orgturn play --json`."""

    slots: Callable[[K, Orders], Sequence[Slot]] = lambda *_: [Slot("order", "Order", "passes")]
    """This step's slots, and any that can be filed ahead."""
    order_forms: Callable[[K, str, Orders], Sequence[Form]]
    """What can go in one slot, given the org's other orders."""
    review: Callable[[K, str, Orders], Sequence[Note]] = lambda *_: ()
    """Balances and warnings for the order in one slot, or a `Refusal`. It must be quick."""
    odds: Callable[[K, str, Orders], Sequence[str]] = lambda *_: ()
    """The chances of an order that `review` accepts."""
    options: Callable[[Outlook[K], str, Orders], Iterable[Option]]
    """What the autopilot could put in one empty slot, given the orders that it has so far."""
    pursuits: Pursuits = field(default_factory=Pursuits)
    resolve: Callable[[W, Mapping[OrgId, Orders], Dice], Outcome[W]]
    """Play one step, with defaults for empty slots. An order may have stopped being legal."""

    act_forms: Callable[[K], Sequence[Form]] = lambda _: ()
    gm_forms: Callable[[W], Sequence[Form]] = lambda _: ()
    """The acts that an org, or the GM, can make now, in the order of their menu."""
    settle: Callable[[W, W], Outcome[W]] = lambda _, after: Outcome(after)
    """What follows when the GM founds, edits or retires an org, or changes the house rules.

    It also runs after a deal. It takes the world before and after, and may refuse.
    A new campaign's "before" has no orgs.
    """

    @property
    def has_house_actions(self) -> bool:
        return any(issubclass(order, HouseOrder) for order in self.orders)

    @property
    def version(self) -> int:
        """The version of its saved data."""
        return 1 + len(self.upgrades)
