"""Words that sheets, receipts and reports share."""

from engine.api.exalted.dice import counted_successes
from engine.api.text import bar

from .records import Progress


def requirements(difficulty: int, cumulative: int | None, *, attack: bool = False) -> list[str]:
    needs = f"A roll needs {counted_successes(difficulty)}"
    if cumulative:
        return [needs, f"After planning, extra successes must add up to {cumulative}"]
    return [needs if attack else f"{needs}, and one such roll puts it in force"]


def how_far(progress: Progress) -> str:
    if progress.cumulative:
        return f"Progress {bar(progress.done, progress.cumulative)}"
    if not progress.planned:
        return "Being planned"
    if progress.hidden:
        return "Under way, with its progress hidden"
    return "In force" if progress.lent is None else f"In force, lending {progress.lent}"
