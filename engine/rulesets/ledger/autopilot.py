"""The autopilot: needs first, then whatever extras its temperament can spare the wealth for.

It never pays in kind, lends or builds of its own accord: those need the story.
"""

from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.ruleset import Orders
from engine.api.world import Temperament

from .books import Books
from .known import Known
from .orders import SLOT, Budget
from .org import CONTENT, Line, Org
from .pay import half, happiness_after, trouble_chance
from .verdicts import judged

SEASONS_AHEAD = 6
"""The seasons of a deficit that it saves for."""


@dataclass(frozen=True)
class Weights:
    """For each extra, the seasons of costs that must stay in the treasury after it."""

    appease: float
    """Double pay that makes trouble less likely."""
    repair: float
    found: float
    reward: float
    """Double pay for a faction that is calm already."""
    upkeep_first: bool = False
    """Whether infrastructure comes before full pay when there is too little for both."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(appease=0.5, repair=0.25, found=1, reward=0.75),
    "expansionist": Weights(appease=0.5, repair=0.5, found=0, reward=0.5),
    "aggressive": Weights(appease=0.25, repair=0, found=0.5, reward=0.25, upkeep_first=True),
}


def suggest(known: Known, slot: str, orders: Orders, dice: Dice) -> Budget | None:
    if slot != SLOT:
        return None
    org, weights = known.own, WEIGHTS[known.own.temperament]
    if org.kept and judged(known, orders, org.kept).books().sound:
        return org.kept
    pay = _needs(org, weights)
    spare = org.wealth + org.income - sum(pay.values())
    spare -= SEASONS_AHEAD * max(org.costs - org.income, 0)

    def afford(price: int, reserve: float) -> bool:
        nonlocal spare
        if spare - price < reserve * org.costs:
            return False
        spare -= price
        return True

    repair: dict[str, int] = {}
    found: list[str] = []
    for each in org.infrastructure:
        if each.damage and afford(each.damage * known.rules.build_price, weights.repair):
            repair[each.name] = each.damage
    for founding in org.foundings:
        fits = not Books(known, Budget(found=(*found, founding.name))).obstacles
        if founding.kind == "resource" and fits and afford(founding.price, weights.found):
            found.append(founding.name)
    for faction in sorted(org.factions, key=lambda each: (each.happiness, each.cost)):
        at_risk = trouble_chance(happiness_after(faction, faction.cost))
        worthwhile = faction.cost and faction.happiness <= CONTENT + 1
        if worthwhile and afford(faction.cost, weights.appease if at_risk else weights.reward):
            pay[faction.name] += faction.cost
    uneven = {line.name: pay[line.name] for line in org.lines if pay[line.name] != line.cost}
    return Budget(pay=uneven, repair=repair, found=tuple(found))


def _needs(org: Org, weights: Weights) -> dict[str, int]:
    """While the money lasts: 1 for every line, half for each faction, then all, neediest first."""
    factions = sorted(org.factions, key=lambda each: each.happiness)
    upkeep = sorted(org.infrastructure, key=lambda each: each.health)
    in_full: list[Line] = [*upkeep, *factions] if weights.upkeep_first else [*factions, *upkeep]
    steps = [
        *((line, min(line.cost, 1)) for line in in_full),
        *((line, half(line.cost)) for line in factions),
        *((line, line.cost) for line in in_full),
    ]
    pay, left = {line.name: 0 for line in org.lines}, org.wealth + org.income
    for line, wealth in steps:
        if (more := wealth - pay[line.name]) <= left:
            pay[line.name], left = wealth, left - more
    return pay
