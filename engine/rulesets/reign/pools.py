"""What goes into a roll, and what making it uses up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.api.forms import Move

from .defences import DEFENCES, Kind
from .grades import GRADES, bonus_in_words
from .orders import Action, Defend, Rolled, Spy
from .org import Deed, Org
from .qualities import Pair, Quality, rated
from .sets import Pool, pooled

ANY_ACTION = "any"
"""The roll of a deed that goes to whichever action comes next."""


class Working(NamedTuple):
    """What a pool is made of. This is private, as it gives away ratings."""

    qualities: dict[Quality, int]
    bonuses: tuple[tuple[str, Pool], ...] = ()
    """Each one's source, and its dice."""

    @property
    def basis(self) -> str:
        return " + ".join(rated(self.qualities))

    def __str__(self) -> str:
        bonuses = (f"{bonus_in_words(dice)} for {source}" for source, dice in self.bonuses)
        return ", ".join((self.basis, *bonuses))


@dataclass(frozen=True)
class PlannedRoll:
    """The dice that a company can bring to one roll."""

    org: Org
    working: Working
    deed: Deed | None
    order: Rolled
    chosen: bool = True
    """Whether the company ordered this roll, or a standing choice made it."""

    @property
    def pool(self) -> Pool:
        qualities, bonuses = self.working
        return pooled(Pool(sum(qualities.values())), *(dice for _, dice in bonuses))

    @property
    def can_roll(self) -> bool:
        """A quality must give a die. Bonuses never wear, so alone they could roll for ever."""
        return any(self.working.qualities.values()) and self.pool.can_match

    def spent(self) -> Org:
        """The company once it has rolled."""
        org, deeds = self.org, list(self.org.deeds)
        used = [each for each, dice in self.working.qualities.items() if dice]
        if not self.chosen:
            # Otherwise a rival could strip a company's defences with a run of feeble actions.
            used = [each for each in used if each not in org.worn_unasked]
            org = org.but(worn_unasked=(*org.worn_unasked, *used))
        worn = {each: org.wear.get(each, 0) + 1 for each in used}
        if self.deed:
            deeds.remove(self.deed)
        if isinstance(self.order, Spy):
            org = org.without_spies_in(self.order.target)
        return org.but(wear=org.wear | worn, deeds=tuple(deeds))


def for_action(org: Org, action: Action) -> PlannedRoll:
    return _planned(org, action, action.uses, (action.action, ANY_ACTION))


def for_defence(org: Org, kind: Kind, order: Rolled) -> PlannedRoll:
    return _planned(org, order, DEFENCES[kind].uses, (defence_roll(kind),))


def defending(org: Org, kind: Kind, answer: Move | None) -> PlannedRoll | None:
    """The defence that a company rolls, if any. With no `answer`, its standing choice decides."""
    order = Defend() if answer is None and kind in org.defends else answer
    if not isinstance(order, Defend):
        return None
    planned = replace(for_defence(org, kind, order), chosen=answer is not None)
    return planned if planned.can_roll else None


def defence_roll(kind: Kind) -> str:
    """How a deed names a defence."""
    return f"defend {kind}"


def _planned(org: Org, order: Rolled, uses: Pair, rolls: tuple[str, ...]) -> PlannedRoll:
    deed = next((each for roll in rolls for each in org.deeds if each.roll == roll), None)
    grades = (order.deed, deed.grade if deed else None)
    bonuses: list[tuple[str, Pool]] = [(grade, GRADES[grade]) for grade in grades if grade]
    if asset := org.asset(order.asset):
        bonuses.append((asset.name, Pool(asset.dice)))
    if isinstance(order, Spy) and order.target in org.spies:
        bonuses.append(("spies", Pool(org.spies[order.target])))
    qualities = {each: org.dice(each) for each in uses if each != order.hold_back}
    return PlannedRoll(org, Working(qualities, tuple(bonuses)), deed, order)
