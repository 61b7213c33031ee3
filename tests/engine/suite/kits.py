"""What the suite must be told about a ruleset. Each has a `tests/engine/rulesets/NAME/kit.py`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from engine.api.facts import OrgId, Seat
from engine.forms.form import Move
from engine.play.campaign import Campaign, Change


@dataclass(frozen=True)
class OddsCase:
    """A filed order, and what each figure in its odds claims about the resolver."""

    campaign: Campaign
    org: OrgId
    slot: str
    claims: Mapping[str, Callable[..., float]]
    """From a pattern whose first group is a figure, to how one resolved step measures it.

    The measure is given the campaign, the step's `Change`, and the pattern's other groups.
    """
    steps: int = 1
    """How many steps pass before the order has been rolled."""


class Kit(Protocol):
    """A kit may also have any of these:

    - `on_the_brink(campaign)` returns it with some orgs close to falling, so that a short random
      game reaches the acts that follow a fall.
    - `other_samples()` returns more campaigns for random games to start from.
    - `habits(orders, org)` takes an org's orders of a year and its last sheet. It returns two
      tables of figures by label, one for each, which the autopilot's benchmark adds to its own.
    - `VITAL` names ratings. That benchmark counts the years in which an attack empties one.
    """

    def largest(self) -> Campaign:
        """25 orgs, with every list full and every name and text as long as it can be."""

    def odds_cases(self) -> Sequence[OddsCase]: ...

    SECRET_ACTIONS: Collection[str]
    """The actions that can be secret. The suite must get to try each."""

    def is_secret(self, order: Move) -> bool: ...

    def entitled(self, before: Campaign, org: OrgId, order: Move, done: Change) -> Collection[Seat]:
        """Who, besides its actor and target, the rules allow to tell this step from a pass.

        Work it out from the dice and the world. Who was told is the thing under test.
        """

    PROMISES: Collection[str]
    """The kinds of promise that its screens make. The suite must get to check each."""

    def check_promises(self, before: Campaign, org: OrgId, done: Change) -> Iterable[str]:
        """Asserts that a turn did what an org's receipts, panel and sheet said that it would.

        No other org gave an order. Read the promises from the words that a player is shown, and
        yield the kind of each one that was checked.
        """


def kit_of(ruleset) -> Kit:
    return import_module(f"tests.engine.rulesets.{ruleset.name}.kit")
