"""Exact odds: the resolver's own rules, called with icepool's dice."""

from functools import lru_cache

import icepool
from icepool import Die

from engine.api import covert
from engine.api.house_orders import odds as house_odds
from engine.api.ruleset import Orders
from engine.api.text import aside, bold, percent

from . import actions, house, warfare
from .ahead import at_best, at_worst
from .known import Known
from .orders import Action, Extract, HouseAction, Recruit, Warfare
from .org import HUMAN, MATERIAL, MAX_RATING, Org, Rules
from .pools import action_pool
from .warfare import Stake

RIVAL_POOLS = {"weak": 4, "average": 8, "strong": 12}
"""A rival's departments are private, so the odds are given against each of these."""


@lru_cache(maxsize=256)
def successes(pool: int, rules: Rules) -> Die[int]:
    one: Die[int] = icepool.d(rules.die).map(lambda face: int(face >= rules.success_on))
    return pool @ one.simplify()


@lru_cache(maxsize=256)
def extraction(pool: int, cap: int, rules: Rules) -> Die[int]:
    return successes(pool, rules).map(lambda rolled: actions.extracted(rolled, cap, rules))


@lru_cache(maxsize=256)
def recruitment(pool: int, rules: Rules) -> Die[int]:
    return successes(pool, rules).map(actions.recruited)


@lru_cache(maxsize=1024)
def war(
    pool: int, defence: int, stake: Stake, rules: Rules, *, capture: bool
) -> tuple[Die[int], Die[int]]:
    """The points taken from a target that has enough, and those lost from the stake."""
    both = icepool.map(
        lambda attack, defended: tuple(warfare.clash(attack, defended, stake, capture=capture)),
        successes(pool, rules),
        successes(defence, rules),
    )
    return both.marginals[0], both.marginals[1]


@lru_cache(maxsize=256)
def discovery(pool: int, search: int, rules: Rules) -> float:
    found = icepool.map(covert.detects, successes(search, rules), successes(pool, rules))
    return float(found.probability(True))


def chances(points: Die[int]) -> list[tuple[int, float]]:
    """Each outcome with its chance, as plain numbers."""
    every = points.denominator()
    return [(outcome, ways / every) for outcome, ways in points.items()]


def mean(points: Die[int]) -> float:
    return float(points.mean())


@lru_cache(maxsize=1024)
def income(pool: int, cap: int, rules: Rules) -> float:
    return mean(extraction(pool, cap, rules))


def odds(known: Known, slot: str, orders: Orders) -> list[str]:
    order, rules = orders[slot], known.rules
    if isinstance(order, HouseAction):
        ends = at_best(known, slot, orders), at_worst(known, slot, orders)
        return house_odds.odds(known, slot, orders, house.extra_dice(known, ends[0], order), ends)
    if not isinstance(order, Action):
        return []
    best = at_best(known, slot, orders)
    pool = action_pool(best, order)
    lines = []
    match order:
        case Extract() | Recruit():
            most = _useful_gain(best, order, pool, rules)
            sure = most.equals(_useful_gain(at_worst(known, slot, orders), order, pool, rules))
            gain = most if sure else _useful_gain(known.own, order, pool, rules)
            lines = _gain(gain, MATERIAL if isinstance(order, Extract) else HUMAN)
            if not sure:
                lines.append("An earlier round may change these odds")
        case Warfare():
            lines = _attack(known, order, pool)
    if order.covert:
        lines.append(bold("Each rival's chance to detect it"))
        lines += (
            f"{percent(discovery(pool, search, rules))} if the rival is {strength} "
            f"(rolls {search} dice)"
            for strength, search in RIVAL_POOLS.items()
        )
    return lines


def _useful_gain(org: Org, order: Extract | Recruit, pool: int, rules: Rules) -> Die[int]:
    """The gain, without what would be wasted or turned away."""
    if isinstance(order, Extract):
        return _at_most(extraction(pool, org.extraction_cap, rules), MAX_RATING - org.material)
    return _at_most(recruitment(pool, rules), actions.vacancies(org, order))


@lru_cache(maxsize=1024)
def _at_most(points: Die[int], room: int) -> Die[int]:
    return points.map(lambda gain: min(gain, room))


def _gain(gain: Die[int], asset: str) -> list[str]:
    usual = max(int(mean(gain)), 1)
    marks = sorted({1, usual, min(usual + 1, max(gain.max_outcome(), 1))})
    return [
        f"Expect to gain {mean(gain):.1f} {asset}",
        *(f"{_at_least(gain, mark)} to gain {mark} or more" for mark in marks),
    ]


def _attack(known: Known, order: Warfare, pool: int) -> list[str]:
    stake = warfare.stake_of(order)
    verb = "capture" if order.capture else "destroy"
    lines = [bold("Your chances, by how strong the target is")]
    for strength, defence in RIVAL_POOLS.items():
        taken, lost = war(pool, defence, stake, known.rules, capture=order.capture)
        mark = max(round(mean(taken)), 1)
        lines.append(
            f"🛡️ {strength.capitalize()} defence (rolls {defence} dice): "
            f"{_at_least(taken, mark)} to {verb} {mark} or more; "
            f"expect to lose {mean(lost):.1f} of your stake"
        )
    return [*lines, aside(f"You cannot {verb} more than the target has")]


@lru_cache(maxsize=2048)
def _at_least(points: Die[int], mark: int) -> str:
    return percent(float(points.probability(">=", mark)))
