"""Playing a house order: its cost, its rolls, its outcome, and who hears what."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from engine.api import covert
from engine.api.dice import Dice, Roll
from engine.api.facts import (
    DISMISS,
    GM,
    PUBLIC,
    Fact,
    OrgId,
    Prompt,
    RatingChange,
    finding,
    moved,
    private,
    public,
    told,
)
from engine.api.house.actions import Action, Pool, Result
from engine.api.house.system import HouseOrder
from engine.api.house.tracks import Track
from engine.api.house_orders.events import (
    Concealed,
    Felt,
    Glimpse,
    Hindered,
    Limited,
    Performed,
    Referred,
    Rolled,
    Shifted,
    Spied,
    Unseen,
)
from engine.api.house_orders.throws import Throw
from engine.api.rulings import rulings_on
from engine.api.world import AnyWorld, World

W = TypeVar("W", bound=World[Any, Any])
_NO_RESULT = Result()


class Played(NamedTuple, Generic[W]):
    world: W
    facts: list[Fact]
    afterwards: list[Fact]
    """Told when the round ends, because their place in the turn order would name the actor."""


class _Moves(NamedTuple):
    """What came of the amounts that an action adds to one org's sheet."""

    amounts: dict[str, int]
    changes: list[RatingChange]
    """Both are what anyone who learns of the action may know."""
    asides: list[Fact]
    """For the org and the GM: where a range cut that short, and what only they know of."""
    hidden: list[RatingChange]


def unpaid(action: Action, ratings: Mapping[str, Track], values: Mapping[str, int]) -> str:
    """The key of a cost that these values cannot meet, if there is one."""
    for key, amount in action.cost.items():
        if amount and (key not in values or values[key] - amount < ratings[key].min):
            return key
    return ""


def mismatch(action: Action, order: HouseOrder) -> str:
    """Why an order does not fit its action, if it does not."""
    if action.target and not order.target:
        return f"{action.name} needs a target. Choose a rival."
    if order.target and not action.target:
        return f"{action.name} is not aimed at a rival. Leave the target out."
    if order.covert and action.covert == "never":
        return f"{action.name} cannot be done covertly."
    return ""


def obstacle(world: AnyWorld, org: OrgId, order: HouseOrder) -> Hindered | None:
    """Why an order comes to nothing now, if it does. Only the org and the GM may be told."""
    action, hindered = world.house.actions.get(order.which), {"actor": org, "action": order.which}
    if action is None:
        return Hindered(**hindered, cause="removed")
    if mismatch(action, order):
        return Hindered(**hindered, cause="changed")
    if order.target and order.target not in world.orgs:
        return Hindered(**hindered, cause="target_gone")
    if not action.repeats and order.which in world.performed.get(org, ()):
        return Hindered(**hindered, cause="repeated")
    if action.cost and (key := unpaid(action, _ratings(world, org), _values(world, org))):
        return Hindered(**hindered, cause="cost", rating=key)
    return None


def perform(world: W, org: OrgId, order: HouseOrder, dice: Dice, extra: int = 0) -> Played[W]:
    """Plays an order that has no `obstacle`, with any `extra` dice. `dice` are the round's."""
    order, key, target = world.house.as_played(order), order.which, order.target
    action = world.house.actions[key]
    if not action.repeats:
        performed = (*world.performed.get(org, ()), key)
        world = world.but(performed=world.performed | {org: performed})
    paid, cost = _moved(world, org, action.cost, -1, "cost")
    roll = _throw(paid, org, action.roll, order, extra).roll(dice.at(org, "act"))
    against = _throw(paid, target, action.against).roll(dice.at(target, "defend", org))
    reached, times = action.outcome(roll.total - against.total)
    result = reached or _NO_RESULT
    world, own = _moved(paid, org, result.own, times, "own", key)
    world, theirs = _moved(world, target, result.theirs, times, "theirs", key)

    shows_roll, shows_against = (_is_open(world, org, e) for e in (action.roll, action.against))
    deed = Performed(
        actor=org,
        target=target,
        action=key,
        narration=order.narration,
        roll=roll if shows_roll else None,
        against=against if shows_against else None,
        cost=cost.amounts,
        own=own.amounts,
        theirs=theirs.amounts,
        text=result.text,
        learns=result.learns,
        asks=result.ask_gm,
        attack=world.house.is_attack(key),
    )
    changes = *cost.changes, *own.changes, *theirs.changes
    news = [*own.asides, *_aftermath(world, deed, [*own.hidden, *theirs.hidden], order)]
    if action.roll and not shows_roll:
        news.insert(0, private(org, Rolled(actor=org, action=key, roll=roll)))
    defence = []
    if action.against and not shows_against:
        defence.append(private(target, Rolled(target=target, action=key, roll=against)))
    if not order.covert:
        return Played(world, [public(deed, *changes), *news, *defence, *theirs.asides], [])

    searches = _searches(paid, org, action, dice)
    found = covert.detection(world, deed, key, roll.total, searches, shows_roll=shows_roll)
    facts = [private(org, covert.Covert.of(deed), *changes), *news, *found.facts]
    is_aware = target in found.aware
    if not (theirs.changes or (deed.attack and not is_aware)):
        unfelt = (each.but(audience=(GM,)) for each in defence)
        return Played(world, [*facts, *unfelt], theirs.asides)
    actor = org if is_aware else ""
    felt = Felt(actor=actor, target=target, action=key, theirs=deed.theirs, attack=deed.attack)
    return Played(world, facts, [told([target], felt, *theirs.changes), *defence, *theirs.asides])


def throws(world: AnyWorld, org: OrgId, target: OrgId, action: Action) -> tuple[Throw, Throw]:
    """What the two would roll now."""
    paid, _ = _moved(world, org, action.cost, -1, "cost")
    return _throw(paid, org, action.roll), _throw(paid, target, action.against)


def unseen(changes: list[RatingChange], **fields: Any) -> list[Fact]:
    """The GM's own record of changes to hidden tracks."""
    shifts = tuple(Shifted(org=each.org, rating=each.rating, by=each.by) for each in changes)
    return [told([GM], Unseen(shifts=shifts, **fields), *changes)] if changes else []


def concealed(change: RatingChange, action: str = "") -> Fact:
    """A change to a track that is one org's secret, by a house action or else by the GM."""
    event = Concealed(target=change.org, cause=action, rating=change.rating, by=change.by)
    return private(change.org, event, change)


def _aftermath(
    world: AnyWorld, deed: Performed, hidden: list[RatingChange], order: HouseOrder
) -> list[Fact]:
    """What only the actor, or only the GM, gets from an outcome."""
    org, target = deed.actor, deed.target
    who = {"actor": org, "target": target, "action": deed.action}
    facts = unseen(hidden, **who)
    if deed.learns:
        rival = world.orgs[target]
        ratings = rival.ratings | world.tracks_of(target, target)
        sheet = Glimpse(actor=target, ratings=ratings, lines=tuple(rival.particulars))
        facts.append(private(org, Spied(**who, deed=sheet), prompt=finding(org, sheet)))
    if deed.asks:
        question = Referred(**who, narration=order.narration, text=deed.text, covert=order.covert)
        prompt = Prompt(seat=GM, answers=(*rulings_on(org), DISMISS), free_form=True)
        facts.append(told([GM], question, prompt=prompt))
    return facts


def _moved(
    world: W, org: OrgId, amounts: Mapping[str, int], times: int, cause: str, action: str = ""
) -> tuple[W, _Moves]:
    moves = _Moves({}, [], [], [])
    ratings, values = (_ratings(world, org), _values(world, org)) if amounts else ({}, {})
    for key in (each for each in amounts if each in values):
        track, meant = ratings[key], amounts[key] * times
        holder, value = track.holder_for(org) or "", track.clamped(values[key] + meant)
        by = value - values[key]
        world = world.gaining(holder, {key: by})
        if track.is_secret:
            moves.hidden.extend(moved(holder, cause, **{key: by}))
            continue
        if key in world.house.unknown_to(PUBLIC):
            moves.asides.extend(concealed(each, action) for each in moved(org, **{key: by}))
            continue
        # If the true amount were told, one that was cut short would give a hidden total away.
        if said := meant if holder and track.seen_by == "org" else by:
            moves.amounts[key] = said
            moves.changes.extend(moved(holder, cause, **{key: said}))
        if said != by:
            limited = Limited(target=org, rating=key, value=value, at_top=meant > 0)
            moves.asides.append(private(org, limited, *moved(org, "limit", **{key: by - said})))
    return world, moves


def _searches(world: AnyWorld, org: OrgId, action: Action, dice: Dice) -> dict[OrgId, Roll]:
    return {
        rival: _throw(world, rival, action.roll).roll(dice.at(rival, "detect", org))
        for rival in world.orgs
        if rival != org
    }


def _throw(
    world: AnyWorld, org: OrgId, pool: Pool | None, order: HouseOrder | None = None, extra: int = 0
) -> Throw:
    if not (pool and pool.names):
        return Throw.of(pool, {}, extra)
    return Throw.of(
        pool, {**world.orgs[org].traits(pool.names, order), **_values(world, org)}, extra
    )


def _is_open(world: AnyWorld, org: OrgId, pool: Pool | None) -> bool:
    """Whether there is a roll, and everyone can see all the ratings in it. Traits are no secret."""
    ratings = _ratings(world, org)
    return bool(
        pool and all(ratings[key].seen_by == "public" for key in ratings.keys() & pool.names)
    )


def _ratings(world: AnyWorld, org: OrgId) -> Mapping[str, Track]:
    return {**world.orgs[org].as_tracks(world.rules), **world.house.tracks}


def _values(world: AnyWorld, org: OrgId) -> dict[str, int]:
    own: dict[str, int] = world.orgs[org].balances
    return own | world.tracks.get("", {}) | world.tracks.get(org, {})
