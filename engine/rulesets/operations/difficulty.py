"""Rolling against a difficulty, as audits and restructuring both do."""

from engine.api.forms import Model

from .traits import Pool


def needed(difficulty: int) -> int:
    """A roll with no successes fails, however easy the task."""
    return max(difficulty, 1)


def is_hopeless(dice: int, difficulty: int) -> bool:
    """Whether even a pool of tens would fall short."""
    return 2 * dice < needed(difficulty)


class Terms(Model):
    """A restructuring's numbers."""

    pool: Pool
    difficulty: int
    interval: int
    goal: int | None

    @property
    def stalled(self) -> bool:
        """Whether the work would not be rolled."""
        return not self.goal or is_hopeless(self.pool.dice, self.difficulty)
