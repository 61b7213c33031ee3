"""The autopilot: one policy, which scores every legal order by a temperament's weights."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from engine.api.dice import Dice
from engine.api.facts import OrgId
from engine.api.forms import Move, Pass
from engine.api.ruleset import Orders
from engine.api.world import Temperament

from . import odds
from .ahead import at_best
from .known import Known
from .orders import Action, Build, Extract, Recruit, Warfare
from .org import ASSETS, MAX_RATING, Asset
from .pools import action_pool
from .review import problem, repeated
from .warfare import stake_of

Ratings = Mapping[Asset, float]
"""Expected ratings, which need not be whole numbers."""


@dataclass(frozen=True)
class Weights:
    """What things are worth to an org, in points of Material Resources."""

    human: float
    territory: float
    building: float
    harm: float
    """A point that a rival loses. Below 0, it would rather not make enemies."""
    reserve: float
    """The Material Resources that it wants to have left in `MONTHS_AHEAD` months."""
    secrecy: float
    """The chance that it hides any action but extraction."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(human=0, territory=1, building=1.3, harm=-4, reserve=7, secrecy=0.4),
    "expansionist": Weights(human=1.2, territory=2.8, building=2, harm=0, reserve=7, secrecy=0.2),
    "aggressive": Weights(human=1, territory=1, building=1, harm=1.1, reserve=6, secrecy=0.3),
}
MONTHS_AHEAD = 3
SHORTFALL = 1.5
"""The cost of each point by which the reserve would be missed."""
MAX_NOISE = 0.4
"""The most that chance adds to a score, so that close calls do not always go one way."""
GRUDGE = 3
"""How many times likelier it is to target its last open attacker than another rival."""


def suggest(known: Known, slot: str, orders: Orders, dice: Dice) -> Move:
    org, weights = known.own, WEIGHTS[known.own.temperament]
    later = at_best(known, slot, orders)
    expected: Ratings = {asset: org.rating(asset) for asset in ASSETS}
    for order in orders.values():
        if isinstance(order, Action):
            expected = _after(known, expected, order)

    chance = dice.stream()
    noise = {kind: MAX_NOISE * chance.random() for kind in (Extract, Recruit, Build, Warfare)}
    best: Action | None = None
    to_beat = _worth(known, expected, weights)
    for order in _options(known, _target(known, chance.random())):
        kind = type(order)
        if repeated(known, slot, kind, orders) or problem(org, order) or problem(later, order):
            continue
        score = _worth(known, _after(known, expected, order), weights)
        score += _beyond_ratings(known, order, weights) + noise[kind]
        if score > to_beat:
            best, to_beat = order, score
    if best is None:
        return Pass()
    return best.but(covert=not isinstance(best, Extract) and chance.random() < weights.secrecy)


def _target(known: Known, draw: float) -> OrgId | None:
    candidates = [
        rival for rival in known.rivals for _ in range(GRUDGE if rival == known.own.grudge else 1)
    ]
    return candidates[int(draw * len(candidates))] if candidates else None


def _options(known: Known, target: OrgId | None) -> Iterator[Extract | Recruit | Build | Warfare]:
    yield Extract()
    yield Recruit()
    # It starts no project, because naming one would be inventing fiction.
    for project in known.own.unfinished:
        yield Build(project=project.name)
    if target:
        for asset, capture, human, material in product(ASSETS, (False, True), (1, 2), (0, 2)):
            yield Warfare(
                target=target,
                asset=asset,
                capture=capture,
                risk_human=human,
                risk_material=material,
            )


def _after(known: Known, ratings: Ratings, order: Action) -> Ratings:
    org, after = known.own, dict(ratings)
    pool = action_pool(org, order)
    match order:
        case Extract():
            after["material"] += odds.mean(odds.extraction(pool, org.extraction_cap, known.rules))
        case Recruit():
            after["human"] += odds.mean(odds.recruitment(pool, known.rules))
        case Build():
            after["material"] -= 1
        case Warfare():
            taken, lost = _war(known, order)
            goods = min(lost, order.risk_material)
            after["material"] -= goods
            after["human"] -= lost - goods
            after[order.asset] += taken if order.capture else 0
    return {asset: min(max(rating, 0), MAX_RATING) for asset, rating in after.items()}


def _war(known: Known, order: Warfare) -> tuple[float, float]:
    """The points that it expects to take and to lose, against a strong defence."""
    pool, defence = action_pool(known.own, order), odds.RIVAL_POOLS["strong"]
    taken, lost = odds.war(pool, defence, stake_of(order), known.rules, capture=order.capture)
    target = known.rivals.get(order.target)
    available = target.ratings.get(ASSETS[order.asset], MAX_RATING) if target else 0
    return min(odds.mean(taken), available), odds.mean(lost)


def _beyond_ratings(known: Known, order: Action, weights: Weights) -> float:
    if isinstance(order, Warfare):
        return weights.harm * _war(known, order)[0]
    return weights.building if isinstance(order, Build) else 0


def _worth(known: Known, ratings: Ratings, weights: Weights) -> float:
    material, human, territory = ratings["material"], ratings["human"], ratings["territory"]
    cap = round(min(human, territory))
    income = odds.mean(odds.extraction(known.own.pool("mental"), cap, known.rules))
    upkeep = human / 2 + 0.25  # Rounding up adds a quarter, on average.
    left = material - upkeep + MONTHS_AHEAD * min(income - upkeep, 0)
    held = material + weights.human * human + weights.territory * territory
    return held + MONTHS_AHEAD * income - SHORTFALL * max(weights.reserve - left, 0)
