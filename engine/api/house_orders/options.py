"""What each house action is worth to an org on autopilot, judged from the definitions alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from engine.api.aims import Option, Outlook
from engine.api.house.actions import Action
from engine.api.house.system import House, HouseOrder
from engine.api.house.tracks import Track
from engine.api.house_orders import sight
from engine.api.house_orders.resolving import unpaid
from engine.api.house_orders.throws import TYPICAL, Throw, margins
from engine.api.org import Temperament
from engine.api.ruleset import Orders
from engine.base.model import remembered

FULL_SCORE = 10
"""What a good track counts for when it is full, whatever its range."""
TURNS_AHEAD = 6
"""For how many turns it counts on what one track adds to another."""
ROLLED, SPENT = 0.4, 0.4
"""A track is worth this much more of its score if it is rolled, or at least this if it is spent."""
SCARCITY = 0.8
"""How much more a point that it rolls or spends is worth when it has none than when it is full."""
SPYING, ASKING = 0.3, 0.3
"""The worth of seeing a sheet, and the cost of troubling the GM."""


class Taste(NamedTuple):
    thrift: float
    """How much more a loss weighs than a gain."""
    harm: float
    """A rival's loss, beside the same gain of its own."""
    reluctance: float
    """What an attack must be worth to it, on average."""
    secrecy: float


TASTES: dict[Temperament, Taste] = {
    "cautious": Taste(thrift=1.15, harm=0.2, reluctance=0.7, secrecy=0.5),
    "expansionist": Taste(thrift=0.9, harm=0.35, reluctance=0.35, secrecy=0.35),
    "aggressive": Taste(thrift=1, harm=0.6, reluctance=0, secrecy=0.25),
}


class Expected(NamedTuple):
    own: Mapping[str, float]
    theirs: Mapping[str, float]
    learns: float
    asks: float


def score(track: Track, value: int) -> float:
    """From 0 to `FULL_SCORE` for a good track, and as far below 0 for a bad one."""
    return track.sign * _step(track) * (value - track.min)


def options(
    outlook: Outlook[Any],
    orders: Orders,
    model: type[HouseOrder] = HouseOrder,
    appraise: Callable[[Mapping[str, float]], float] | None = None,
    spendable: Mapping[str, int] | None = None,
) -> Iterator[Option]:
    """A ruleset can `appraise` changes to its own ratings, and say how much is `spendable`."""
    known, house = outlook.known, outlook.known.house
    ratings, taste = sight.ratings(known), TASTES[known.own.temperament]
    lent = known.own.as_tracks(known.rules)
    worths, unit = _worths(house, *lent.items())
    means = _rolled(house) | _spent(house)
    # Its mood varies, so that even a cautious org fights now and then if it has nothing better.
    reluctance = taste.reluctance * 2 * outlook.chance.random()
    filed = [each.which for each in orders.values() if isinstance(each, HouseOrder)]
    values = sight.own_values(known)
    for key, amount in (pair for each in filed for pair in _cost_of(house, each).items()):
        values[key] = values.get(key, 0) - amount
    values |= spendable or {}

    def gain(key: str, amount: float) -> float:
        """What would overflow when the turn ends is no loss to spend, and no gain to earn."""
        track, worth = ratings[key], worths[key]
        source = track.each_turn
        then = values[key] + (source if isinstance(source, int) else values.get(source, 0))
        moved = min(max(then + amount, track.min), track.max) - track.clamped(then)
        fullness = (values[key] - track.min) / (track.max - track.min)
        if track.sign < 0:  # trouble presses harder as it mounts
            worth *= 0.5 + fullness
        elif key in means:  # what it rolls or spends matters most when it has little
            worth *= 1 + SCARCITY * (0.5 - fullness)
        return worth * moved * (taste.thrift if worth * moved < 0 else 1) / unit

    for key, action in house.actions.items():
        is_spent = not action.repeats and (key in filed or key in known.performed)
        if is_spent or unpaid(action, ratings, values):
            continue
        throw = sight.own_throw(known, action)
        covert = action.covert == "always" or (
            action.covert == "may" and outlook.chance.random() < taste.secrecy
        )
        for target in outlook.targets if action.target else [""]:
            against = sight.rival_throw(known, target, action, action.against, sight.AVERAGE)
            hoped = _expected(action, throw, against)
            own = {name: by for name, by in hoped.own.items() if name in values}
            gains = {name: gain(name, by) for name, by in own.items() if name not in lent}
            lost = _losses(ratings, sight.rival_values(known, target), target, hoped.theirs)
            harm = -sum(worths[name] * by for name, by in lost.items()) / unit
            is_attack = house.is_attack(key)
            worth = sum(gains.values()) + taste.harm * harm - reluctance * is_attack
            worth += SPYING * hoped.learns - ASKING * hoped.asks
            if appraise and (booked := {name: by for name, by in own.items() if name in lent}):
                worth += appraise(booked)
            harms = {name: abs(by) for name, by in lost.items() if ratings[name].is_harmed_by(by)}
            yield Option(
                model(which=key, target=target, covert=covert),
                worth,
                _why(ratings, own, harms, worths),
                raises=own,
                harms=harms,
                attacks=target if is_attack else "",
            )


def _cost_of(house: House, key: str) -> Mapping[str, int]:
    return house.actions[key].cost if key in house.actions else {}


def _losses(
    ratings: Mapping[str, Track], seen: Mapping[str, int], rival: str, meant: Mapping[str, float]
) -> dict[str, float]:
    """It does not count on taking more than it can see that the rival has."""
    held = {
        key: by for key, by in meant.items() if key in ratings and ratings[key].holder_for(rival)
    }
    return {
        key: min(max(by, ratings[key].min - seen[key]), ratings[key].max - seen[key])
        if key in seen
        else by
        for key, by in held.items()
    }


def _why(
    ratings: Mapping[str, Track],
    own: Mapping[str, float],
    harms: Mapping[str, float],
    worths: Mapping[str, float],
) -> str:
    hopes = [
        (worths[key] * by, f"it wants {'more' if by > 0 else 'less'} {ratings[key].name}")
        for key, by in own.items()
    ]
    hopes += [
        (abs(worths[key]) * by, f"it can hurt their {ratings[key].name}")
        for key, by in harms.items()
    ]
    return max([(0, "it has nothing better to do"), *hopes], key=lambda hope: hope[0])[1]


@remembered
def _expected(action: Action, own: Throw, against: Throw) -> Expected:
    """The mean changes, with the cost taken off the org's own."""
    ours: dict[str, float] = {key: -amount for key, amount in action.cost.items()}
    theirs: dict[str, float] = {}
    learns = asks = 0.0
    for margin, count in Counter(margins(own, against)).items():
        result, times = action.outcome(margin)
        if result:
            share = count / TYPICAL
            for total, amounts in (ours, result.own), (theirs, result.theirs):
                for key, by in amounts.items():
                    total[key] = total.get(key, 0) + by * times * share
            learns, asks = learns + share * result.learns, asks + share * result.ask_gm
    return Expected(ours, theirs, learns, asks)


@remembered
def _worths(house: House, *lent: tuple[str, Track]) -> tuple[dict[str, float], float]:
    """The worth of a point of each track, and the size of a good outcome in this system."""
    ratings, actions = dict(lent) | house.tracks, house.actions.values()
    rolled, spent = _rolled(house), _spent(house)
    worths = {}
    for key, track in ratings.items():
        fed = sum(each.sign * _step(each) for each in ratings.values() if each.each_turn == key)
        share = max(track.sign, SPENT) if key in spent and track.sign >= 0 else track.sign
        share += ROLLED * (key in rolled and track.sign >= 0)
        worths[key] = share * _step(track) + TURNS_AHEAD * fed

    def size(amounts: Mapping[str, int]) -> float:
        return abs(sum(worths.get(key, 0) * by for key, by in amounts.items()))

    sizes = [size(e.own) + size(e.theirs) for action in actions for e in action.outcomes]
    sizes = sorted(filter(None, sizes)) or [1]
    return worths, sizes[len(sizes) // 2]


@remembered
def _rolled(house: House) -> set[str]:
    return {key for each in house.actions.values() for key in each.rolled()}


@remembered
def _spent(house: House) -> set[str]:
    return {key for each in house.actions.values() for key in each.cost}


def _step(track: Track) -> float:
    return FULL_SCORE / (track.max - track.min)
