"""The exact odds of a house order, from what its org knows."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine.api.house.actions import Action, Result
from engine.api.house.system import HouseOrder
from engine.api.house_orders import ahead, describing, sight
from engine.api.house_orders.sight import AVERAGE, STRONG, WEAK, AnyKnown
from engine.api.house_orders.throws import Throw, reaches
from engine.api.org import Org
from engine.api.ruleset import Orders
from engine.base.text import aside, bold, percent

_STRENGTHS = WEAK, AVERAGE, STRONG


def chances(action: Action, own: Throw, against: Throw) -> list[tuple[Result | None, Fraction]]:
    """The chance of each of the `ranked` outcomes, and then of none."""

    def at_least(margin: int | None) -> Fraction:
        return Fraction(1) if margin is None else reaches(own, against, margin)

    found: list[tuple[Result | None, Fraction]] = []
    above = none = Fraction(0)
    for each in action.ranked():
        reached = at_least(each.at_least)
        # With `per`, a margin that is too small to count once brings nothing.
        counts = max(min(at_least(each.per), reached), above) if each.per else reached
        found.append((each, counts - above))
        above, none = reached, none + reached - counts
    return [*found, (None, none + 1 - above)]


def table(
    action: Action, pairs: Sequence[tuple[Throw, Throw]], name: describing.Namer
) -> list[str]:
    """A line for each thing that can come of it, with its chance for each pair of rolls."""
    rows: dict[str, list[Fraction]] = {}
    for column, pair in enumerate(pairs):
        for result, chance in chances(action, *pair):
            row = rows.setdefault(describing.effect(result, name), [Fraction(0)] * len(pairs))
            row[column] += chance
    return [f"{bold(_figures(row))}: {effect}" for effect, row in rows.items() if any(row)]


def odds(
    known: AnyKnown, slot: str, orders: Orders, extra: int = 0, ends: Iterable[Org] = ()
) -> list[str]:
    """`ends` are the org as its earlier orders may leave its own ratings, at best and at worst."""
    order = orders[slot]
    assert isinstance(order, HouseOrder)
    order, action = known.house.as_played(order), known.house.actions[order.which]
    own, name = sight.own_throw(known, action, order, extra), describing.namer(sight.ratings(known))
    guessed = [sight.guesses(known, order.target, action.against, at) for at in _STRENGTHS]
    strengths = _STRENGTHS if guessed[0] else (AVERAGE,)
    theirs = (
        sight.rival_throw(known, order.target, action, action.against, at) for at in strengths
    )
    played = known.house.between(action, known.own.id, order.target)
    lines = table(played, [(own, each) for each in theirs], name)
    if guessed[0]:
        values = (f"{name(key)} {' / '.join(str(e[key]) for e in guessed)}" for key in guessed[0])
        lines.insert(0, aside(f"If the target is weak / average / strong ({', '.join(values)})"))
    if order.covert:
        lines += _detection(known, action, own)
    if _may_change(known, action, ahead.earlier(known, slot, orders), ends):
        lines.append("An earlier round may change these odds")
    return lines


def _may_change(
    known: AnyKnown, action: Action, earlier: Sequence[Action], ends: Iterable[Org]
) -> bool:
    now, results = known.own.balances, [each for one in earlier for each in one.outcomes]
    own = {key for org in ends for key, value in org.balances.items() if value != now[key]}
    own.update(*(each.cost for each in earlier), *(each.own for each in results))
    theirs = (own & known.tracks.get("", {}).keys()).union(*(each.theirs for each in results))
    sides = (action.roll, own), (action.against, theirs)
    return any(pool and not moved.isdisjoint(pool.names) for pool, moved in sides)


def _detection(known: AnyKnown, action: Action, own: Throw) -> list[str]:
    def found_by(rival: str, at: float = AVERAGE) -> Fraction:
        return reaches(sight.rival_throw(known, rival, action, action.roll, at), own, 1)

    rivals = [rival for rival in known.rivals if rival in known.tracks]
    if any(sight.guesses(known, each, action.roll, AVERAGE) for each in rivals):
        # The keenest rival's, so that the figures err on the safe side.
        figures = _figures([max(found_by(each, at) for each in rivals) for at in _STRENGTHS])
        return [f"🔎 {figures}: a weak / average / strong rival detects it"]
    every = sorted(map(found_by, rivals))
    if not every:
        return []
    span = " to ".join(dict.fromkeys(map(_percent, (every[0], every[-1]))))
    return [f"🔎 {span}: each rival's chance to detect it"]


def _figures(row: Sequence[Fraction]) -> str:
    return " / ".join(map(_percent, row))


def _percent(chance: Fraction) -> str:
    """A large pool's risk can be too small for a float, which would make it a certainty."""
    return percent(1 if chance == 1 else min(float(chance), 0.999))
