"""Options for the season's roll, and for sharing it out."""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook
from engine.api.ruleset import Orders

from .. import wishes
from ..chances import upkeep
from ..known import Known
from ..operation import best_plan, plan_of, planned
from ..orders import NO_ABILITY, Activity, Allocate, Decide
from ..org import Org
from .weights import WEIGHTS

ABILITIES_WEIGHED = 4
REPETITION = 0.12
"""What it counts against the ability that led last season, as its other work needs a turn."""


def plans(org: Org) -> Iterator[Option]:
    weights, last = WEIGHTS[org.temperament], org.last_plan and org.last_plan.ability
    secure = org.morale > org.maintenance_due
    spends = weights.spends_morale and secure and org.morale == org.max_morale
    # Control costs dice, and matters only to an org that has other activities.
    usual = best_plan(org).but(control=secure and weights.sidelines > 0, spend_morale=spends)
    best = org.rating(org.best_ability)
    for ability in _ranked(org)[:ABILITIES_WEIGHED] or [NO_ABILITY]:
        order = usual.but(ability=ability)
        ahead = upkeep(planned(org, order).usual_dice, org.maintenance_due - spends)
        below = best - org.rating(ability)
        danger = weights.care * ahead.missing * (1 if secure else 3)
        worth = 1 - weights.focus * below - REPETITION * (ability == last) - danger
        regained = 0 if org.morale == org.max_morale else ahead.met
        why = _why(org, ability, below) + (", and it has Morale to spare" if spends else "")
        yield Option(order, worth, why, raises={"morale": regained - ahead.missing - spends})


def _why(org: Org, ability: str, below: int) -> str:
    if not ability:
        return "it has no ability to roll"
    if not below:
        return f"nothing gives it more dice than {ability}"
    if org.last_plan and org.last_plan.ability != ability:
        return f"{ability} did not lead last season"
    return f"it can afford to let {ability} lead"


def allocations(
    outlook: Outlook[Known], orders: Orders, kind: type[Allocate | Decide]
) -> Iterator[Option]:
    org = outlook.known.own
    weights = WEIGHTS[org.temperament]
    rolled = org.rolled.ability if org.rolled else plan_of(org, orders).ability
    secret = outlook.chance.random() < weights.stealth
    others = tuple(
        Activity(name=name, ability=name, successes=org.rating(name), secret=secret)
        for name in [each for each in _ranked(org) if each != rolled][: weights.sidelines]
    )
    order = wishes.affordable(org, kind(others=others))
    if order.others:
        why = "successes past a rating count half, so it spreads them"
        yield Option(order, 1, why + (", partly in secret" if secret else ""))
    else:
        why = "the roll leaves nothing for other work" if others else "it keeps to one activity"
        yield Option(order, 1, why)


def _ranked(org: Org) -> list[str]:
    return sorted(org.abilities, key=org.rating, reverse=True)
