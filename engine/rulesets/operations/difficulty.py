"""Rolling against a difficulty, as audits and restructuring both do."""

from engine.api.exalted.dice import chances
from engine.api.text import counted_dice
from engine.rulesets.operations.reports import successes


def needed(difficulty: int) -> int:
    """A roll with no successes fails, however easy the task."""
    return max(difficulty, 1)


def chance_to_meet(dice: int, difficulty: int) -> float:
    return sum(chance for count, chance in chances(dice).items() if count >= needed(difficulty))


def out_of_reach(dice: int, difficulty: int) -> bool:
    """Whether even a pool of tens would fall short."""
    return 2 * dice < needed(difficulty)


def needing(difficulty: int) -> str:
    return f"needing {successes(needed(difficulty))}"


def never(dice: int, difficulty: int) -> str:
    return (
        f"It can never succeed: it needs {successes(needed(difficulty))}, "
        f"and {counted_dice(dice)} can make {2 * dice} at most."
    )
