"""The odds on a receipt."""

from engine.api.ruleset import Orders
from engine.api.text import aside, percent

from . import limits
from .chances import chance
from .defences import DEFENCES
from .known import Known
from .orders import Action
from .outlook import after, at_earliest, before
from .pools import defending, for_action
from .sets import MAX_POOL, Pool

RIVAL_POOLS = (4, 6, 8, 10)
"""A rival's qualities are private, so the odds are given against each of these."""
UNOPPOSED = Pool(0)


def odds(known: Known, slot: str, orders: Orders) -> list[str]:
    order = orders[slot]
    if isinstance(order, Action):
        return _of_action(known, slot, order, orders)
    guard = slot in known.threats and defending(at_earliest(known, slot, orders), "attack", order)
    if not guard:
        return []
    return [
        f"{percent(1 - chance(Pool(dice), guard.pool))} to hold if they roll {dice} dice"
        for dice in RIVAL_POOLS
    ]


def spied_defence(known: Known, action: Action) -> Pool | None:
    """The pool that the target would defend with, by the company's dossier on it."""
    dossier = known.own.dossiers.get(action.aim or "")
    if not dossier or not action.against:
        return None
    dice = sum(dossier.qualities[each] for each in DEFENCES[action.against].uses)
    return Pool(min(dice, MAX_POOL))


def _of_action(known: Known, slot: str, action: Action, orders: Orders) -> list[str]:
    org = after(known, before(slot, orders))
    if limits.obstacle(org, action, known.targets):
        return []
    pool, difficulty = for_action(org, action).pool, limits.difficulty(org, action)

    def against(defence: Pool) -> str:
        return percent(chance(pool, defence, difficulty))

    lines = [f"{against(UNOPPOSED)} to succeed"]
    if action.aim and action.against:
        lines = [
            f"{against(UNOPPOSED)} to succeed if undefended",
            *(f"{against(Pool(dice))} if they defend with {dice} dice" for dice in RIVAL_POOLS),
        ]
    if spied := spied_defence(known, action):
        lines.append(f"{against(spied)} if they have the {spied} that your spies saw")
    return [*lines, aside("Lower if you must defend first")]
