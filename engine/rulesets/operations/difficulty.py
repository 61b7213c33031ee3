"""Rolling against a difficulty, as audits and restructuring both do."""

from engine.api.exalted.dice import counted_successes
from engine.api.text import counted_dice


def needed(difficulty: int) -> int:
    """A roll with no successes fails, however easy the task."""
    return max(difficulty, 1)


def needing(difficulty: int) -> str:
    return f"needing {counted_successes(needed(difficulty))}"


def hopeless(dice: int, difficulty: int) -> str:
    """A warning, if even a pool of tens would fall short."""
    if 2 * dice >= needed(difficulty):
        return ""
    return (
        f"It can never succeed: it needs {counted_successes(needed(difficulty))}, "
        f"and {counted_dice(dice)} can make {2 * dice} at most."
    )
