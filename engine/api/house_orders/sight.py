"""The values that one org can put into an action's rolls: its own, and its rivals' or a guess."""

from collections.abc import Mapping
from typing import Any

from engine.api.facts import OrgId
from engine.api.house.actions import Action, Pool
from engine.api.house.system import HouseOrder
from engine.api.house.tracks import Track
from engine.api.house_orders.throws import Throw
from engine.api.world import Known

AnyKnown = Known[Any, Any]

WEAK, AVERAGE, STRONG = 0.25, 0.5, 0.75
"""How far up its range to put a rating that cannot be seen."""
_TRAIT = Track(name="Trait", max=8)
"""A trait has no range, so this one stands in."""


def ratings(known: AnyKnown) -> Mapping[str, Track]:
    return {**known.own.as_tracks(known.rules), **known.house.tracks}


def own_values(known: AnyKnown) -> dict[str, int]:
    return {**known.own.balances, **known.tracks.get("", {}), **known.tracks.get(known.own.id, {})}


def rival_values(known: AnyKnown, rival: OrgId) -> dict[str, int]:
    """Those that it can see. The rival may be nobody in particular."""
    shown = known.rivals[rival].ratings if rival in known.rivals else {}
    lent = known.own.as_tracks(known.rules)
    values = {key: shown[each.name] for key, each in lent.items() if each.name in shown}
    return {**values, **known.tracks.get("", {}), **known.tracks.get(rival, {})}


def own_throw(
    known: AnyKnown, action: Action, order: HouseOrder | None = None, extra: int = 0
) -> Throw:
    """The cost is paid before the dice are rolled."""
    if not (action.roll and action.roll.names):
        return Throw.of(action.roll, {}, extra)
    values = {**known.own.traits(action.roll.names, order), **own_values(known)}
    return Throw.of(action.roll, _less(values, action.cost), extra)


def rival_throw(
    known: AnyKnown, rival: OrgId, action: Action, pool: Pool | None, at: float
) -> Throw:
    if not (pool and pool.names):
        return Throw.of(pool, {})
    shared = known.tracks.get("", {})
    values = rival_values(known, rival) | _less(shared, action.cost)
    return Throw.of(pool, values | guesses(known, rival, pool, at))


def guesses(known: AnyKnown, rival: OrgId, pool: Pool | None, at: float) -> dict[str, int]:
    """A value for each name in a pool that the rival has, and this org cannot see."""
    seen, every = rival_values(known, rival), ratings(known)
    unseen = {
        key: every.get(key, _TRAIT) for key in (pool.names if pool else ()) if key not in seen
    }
    return {
        key: each.min + int((each.max - each.min) * at + 0.5)
        for key, each in unseen.items()
        if each.owner in ("", rival)
    }


def _less(values: Mapping[str, int], cost: Mapping[str, int]) -> dict[str, int]:
    return {key: value - cost.get(key, 0) for key, value in values.items()}
