"""A project's rolls in words: one by one, and summed up for a report."""

from collections.abc import Sequence

from engine.api.exalted.dice import Roll, counted_successes
from engine.api.text import listed

from ..records import Result, Throw

_RESULTS: dict[Result, str] = {
    "botch": "a botch",
    "planning": "still planning",
    "planned": "planning is done",
    "even": "none to spare",
    "stalled": "no progress",
    "idle": "no effect",
}


def in_full(throw: Throw) -> str:
    if throw.result == "botch":
        return f"🎲 {Roll(throw.faces)}"
    penalties = {
        "for missing Capital": throw.shortfall,
        "as it is contested": throw.contested,
        "for their protection": throw.protected,
    }
    taken = listed(f"{points} {why}" for why, points in penalties.items() if points)
    less = f", less {taken}" if taken else ""
    needs = f", needing {throw.difficulty}" if throw.difficulty else ""
    return f"🎲 {Roll(throw.faces).in_words()}{less}{needs}: {_result(throw.result, throw.points)}"


def summed_up(throws: Sequence[Throw], *, contest: bool) -> str:
    results = {each.result for each in throws}
    points = sum(each.points or 0 for each in throws)
    telling: tuple[Result, ...] = ("progress", "hindrance", "planned", "planning")
    nothing: Result = "idle" if contest else "stalled"
    return _result(next((each for each in telling if each in results), nothing), points)


def _result(result: Result, points: int | None) -> str:
    if result == "hindrance":
        return f"its target loses {counted_successes(points or 0)}"
    if result == "progress":
        return f"{points or 'some'} progress"
    return _RESULTS[result]
