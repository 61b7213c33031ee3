"""The odds on a receipt. All are exact."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from engine.api.exalted.dice import botch_chance, chance_to_meet, chances
from engine.api.ruleset import Orders
from engine.api.text import aside, bold, percent

from . import allocation, audit, restructuring
from .chances import outlook
from .chart import when
from .difficulty import needed
from .known import Known
from .operation import Plan, plan_of
from .orders import Audit, Operate, Restructure, Sharing
from .org import Rules

RIVAL_SECRECIES = (1, 2, 3, 5)
"""A rival's Secrecy is private, so the odds are given against each of these."""


class Prospects(NamedTuple):
    control: float
    totals: dict[int, float]
    """The chance of each number of successes."""

    def at_least(self, successes: int) -> float:
        missed = sum(chance for total, chance in self.totals.items() if total < successes)
        return 1 - missed if successes <= max(self.totals) else 0


def odds(known: Known, slot: str, orders: Orders) -> list[str]:
    org, plan = known.own, plan_of(known.own, orders)
    match order := orders[slot]:
        case Operate():
            ahead = prospects(plan, known.rules)
            mean = sum(total * chance for total, chance in ahead.totals.items())
            upkeep = ahead.at_least(org.maintenance_due)
            lines = [
                f"{mean:.1f} successes on average",
                f"{percent(upkeep)} to roll enough for Maintenance",
            ]
            if plan.price is not None:
                lines.append(f"{percent(ahead.control)} to take control")
            return lines
        case Sharing() if not org.rolled:
            cost = allocation.cost(org, order, plan.ability)
            enough = prospects(plan, known.rules).at_least(cost)
            return [f"{percent(enough)} to roll enough for all of it"]
        case Audit():
            return _of_audit(known, order)
        case Restructure():
            return _of_restructuring(known, order)
    return []


@lru_cache(maxsize=256)
def prospects(plan: Plan, rules: Rules) -> Prospects:
    managing = chances(plan.management.dice if plan.management else 0)
    pools: dict[int, float] = defaultdict(float)
    for count, chance in managing.items():
        pools[plan.pool.dice + plan.extra_dice(count)] += chance
    totals: dict[int, float] = defaultdict(float)
    for pool, weight in pools.items():
        for count, chance in chances(pool).items():
            totals[count + plan.morale] += weight * chance
        if plan.morale and not rules.morale_averts_botch:
            totals[1] -= weight * botch_chance(pool)
            totals[0] += weight * botch_chance(pool)
    missed = [chance for count, chance in managing.items() if not plan.takes_control(count)]
    return Prospects(1 - sum(missed) if len(missed) < len(managing) else 0, dict(totals))


def _of_audit(known: Known, order: Audit) -> list[str]:
    org = known.own
    pool = audit.pool(org, order).dice

    def against(secrecy: int) -> str:
        return percent(chance_to_meet(pool, needed(secrecy)))

    if order.target:
        return [
            f"{against(each)} to succeed if their Secrecy is {each}" for each in RIVAL_SECRECIES
        ]
    return [f"{against(audit.terms(org, order, org).difficulty)} to succeed"]


def _of_restructuring(known: Known, order: Restructure) -> list[str]:
    work = restructuring.drafted(known.own, order, known.turn)
    terms = restructuring.terms(known.own, work)
    if terms.stalled:
        return []
    ahead, end = outlook(work, terms, known.turn)
    return [
        f"{percent(ahead.chance)} to finish before a botch ends it",
        aside("A botch is a roll with a 1 and no successes"),
        f"That takes {ahead.rolls:.1f} rolls on average",
        f"Likely done: {bold(when(end))}",
    ]
