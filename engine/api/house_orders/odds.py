"""The exact odds of a house order, from what its org knows."""

from collections.abc import Sequence

from engine.api.house.actions import Action, Result
from engine.api.house.system import HouseOrder
from engine.api.house_orders import describing, sight
from engine.api.house_orders.sight import AVERAGE, STRONG, WEAK, AnyKnown
from engine.api.house_orders.throws import Throw, reaches
from engine.base.text import aside, percent

_STRENGTHS = WEAK, AVERAGE, STRONG


def chances(action: Action, own: Throw, against: Throw) -> list[tuple[Result | None, float]]:
    """The chance of each of the `ranked` outcomes, and then of none."""

    def at_least(margin: int | None) -> float:
        return 1 if margin is None else reaches(own, against, margin)

    found: list[tuple[Result | None, float]] = []
    above = none = 0.0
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
    rows: dict[str, list[float]] = {}
    for column, pair in enumerate(pairs):
        for result, chance in chances(action, *pair):
            rows.setdefault(describing.effect(result, name), [0] * len(pairs))[column] += chance
    return [f"{_figures(row)}: {effect}" for effect, row in rows.items() if any(row)]


def odds(known: AnyKnown, order: HouseOrder, extra: int = 0) -> list[str]:
    order, action = known.house.as_played(order), known.house.actions[order.which]
    own, name = sight.own_throw(known, action, order, extra), describing.namer(sight.ratings(known))
    guessed = [sight.guesses(known, order.target, action.against, at) for at in _STRENGTHS]
    strengths = _STRENGTHS if guessed[0] else (AVERAGE,)
    theirs = (
        sight.rival_throw(known, order.target, action, action.against, at) for at in strengths
    )
    lines = table(action, [(own, each) for each in theirs], name)
    if guessed[0]:
        values = (f"{name(key)} {' / '.join(str(e[key]) for e in guessed)}" for key in guessed[0])
        lines.insert(0, aside(f"If the target is weak / average / strong ({', '.join(values)})"))
    return [*lines, *_detection(known, action, own)] if order.covert else lines


def _detection(known: AnyKnown, action: Action, own: Throw) -> list[str]:
    def found_by(rival: str, at: float = AVERAGE) -> float:
        return reaches(sight.rival_throw(known, rival, action, action.roll, at), own, 1)

    rivals = [rival for rival in known.rivals if rival in known.tracks]
    if unseen := [each for each in rivals if sight.guesses(known, each, action.roll, AVERAGE)]:
        # The rival that looks strongest, so that the figures err on the safe side.
        keenest = max(unseen, key=lambda e: sight.rival_throw(known, e, action, action.roll, WEAK))
        figures = _figures([found_by(keenest, at) for at in _STRENGTHS])
        return [f"🔎 {figures}: a weak / average / strong rival detects it"]
    every = sorted(map(found_by, rivals))
    if not every:
        return []
    span = " to ".join(dict.fromkeys(map(percent, (every[0], every[-1]))))
    return [f"🔎 {span}: each rival's chance to detect it"]


def _figures(row: Sequence[float]) -> str:
    # A sum of floats can miss 1 by a hair, which must not read as a risk.
    return " / ".join(percent(1 if abs(chance - 1) < 1e-15 else chance) for chance in row)
