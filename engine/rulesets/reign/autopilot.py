"""The autopilot: one policy, which adds actions while one is worth the wear that it causes."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.facts import OrgId
from engine.api.forms import Move, Pass
from engine.api.ruleset import Orders
from engine.api.world import Temperament

from . import limits
from .chances import chance
from .known import Known
from .odds import UNOPPOSED, spied_defence
from .orders import (
    Action,
    Annex,
    Culture,
    Defend,
    Improvement,
    Preempt,
    Raid,
    Seizure,
    Spy,
    Stature,
    Train,
    Unconventional,
    Yield,
)
from .org import DEFEND, Org
from .outlook import after, before
from .pools import for_action
from .qualities import Quality
from .review import barred
from .sets import Pool


@dataclass(frozen=True)
class Weights:
    """What things are worth to a company, in points of a quality improved for good."""

    plunder: float
    """A point of Treasure or Territory taken."""
    harm: float
    """A point that a rival loses. Below 0, it would rather not make enemies."""
    news: float
    """A fresh look at a rival's qualities."""
    guard: float
    """A die of Might or Territory kept for defence."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(plunder=0.6, harm=-0.6, news=0, guard=0.1),
    "expansionist": Weights(plunder=2, harm=0, news=0.6, guard=0.06),
    "aggressive": Weights(plunder=1, harm=0.6, news=0.3, guard=0.04),
}
TEMPORARY_WORTH = 0.2
"""The worth of a raise that lasts a month."""
MIN_SCORE = 0.03
"""An action worth less is not worth reporting."""
MAX_NOISE = 0.3
"""How far chance can swell a score, so that close calls do not always go one way."""
GRUDGE_WEIGHT = 3
"""How many times likelier it is to target its last open attacker than another rival."""
STALE_MONTHS = 6
"""The months after which it would like to spy on a rival again."""
LIKELY_DEFENCE = Pool(5)
LIKELY_RATINGS = (1, 2, 3, 4)
"""What it supposes of a rival that it has not spied on."""


def suggest(known: Known, slot: str, orders: Orders, dice: Dice) -> Move | None:
    if known.step == DEFEND:
        return Defend() if "attack" in known.own.defends else Yield()
    earlier = before(slot, orders)
    org, draw = after(known, earlier), dice.stream().random
    best: Action | None = None
    to_beat = MIN_SCORE
    for action in _options(_target(known, draw())):
        noise = 1 + MAX_NOISE * draw()
        if action in earlier or barred(known, slot, action, orders):
            continue
        if (score := noise * _score(known, org, action)) > to_beat:
            best, to_beat = action, score
    return best or (None if orders else Pass())


def _target(known: Known, draw: float) -> OrgId | None:
    rivals = list(known.targets)
    if known.own.grudge in rivals:
        rivals += [known.own.grudge] * (GRUDGE_WEIGHT - 1)
    return rivals[int(draw * len(rivals))] if rivals else None


def _options(target: OrgId | None) -> Iterator[Action]:
    """It leaves alone whatever needs the GM to invent a result."""
    yield from (Train(), Culture(permanent=True), Stature(permanent=True), Culture(), Stature())
    if target:
        yield from (kind(target=target) for kind in (Raid, Annex, Preempt, Spy))
        yield Unconventional(target=target, quality="sovereignty")


def _score(known: Known, org: Org, action: Action) -> float:
    weights = WEIGHTS[org.temperament]
    worth = _worth(known, action, weights)
    if worth <= 0 or limits.obstacle(org, action, known.targets):
        return 0
    defence = spied_defence(known, action) or (LIKELY_DEFENCE if action.aim else UNOPPOSED)
    odds = chance(for_action(org, action).pool, defence, limits.difficulty(org, action))
    return odds * worth - weights.guard * len({*action.uses} & {*Defend.uses})


def _worth(known: Known, action: Action, weights: Weights) -> float:
    """What a success is worth to the company."""
    dossier = known.own.dossiers.get(action.aim or "")

    def has_more(quality: Quality, than: int) -> float:
        ratings = (dossier.qualities[quality],) if dossier else LIKELY_RATINGS
        return sum(rating > than for rating in ratings) / len(ratings)

    match action:
        case Improvement():
            return 1 if action.permanent else TEMPORARY_WORTH
        case Seizure(prize=prize):
            ours = max(known.own.rating(prize) - known.rules.gain_from_equal, 0)
            return weights.plunder * has_more(prize, ours) + weights.harm * has_more(prize, 0)
        case Preempt():
            return weights.harm * has_more("might", 0)
        case Unconventional():
            return weights.harm * has_more(action.quality, 0)
    return 0 if dossier and known.turn - dossier.month < STALE_MONTHS else weights.news
