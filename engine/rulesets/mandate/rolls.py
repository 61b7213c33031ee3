"""One roll of a project: what it came to, and how that is told."""

from typing import NamedTuple

from engine.api.exalted.dice import Roll, counted_successes
from engine.api.text import listed

from .projects import Project


class Attempt(NamedTuple):
    project: Project
    thrown: Roll
    contested: int
    protected: int

    @property
    def margin(self) -> int:
        """Its threshold successes, negative if it fails."""
        lost = self.project.shortfall + self.contested + self.protected
        return self.thrown.successes - lost - self.project.terms.difficulty


def told(attempt: Attempt, *, in_full: bool) -> str:
    """A roll in words. Unless `in_full`, it leaves out whatever would reveal a rival's numbers."""
    project, thrown = attempt.project, attempt.thrown
    if thrown.botch:
        return f"🎲 {thrown}"
    penalties = {
        "for missing Capital": project.shortfall,
        "as it is contested": attempt.contested,
        "for their protection": attempt.protected if in_full else 0,
    }
    taken = listed(f"{points} {why}" for why, points in penalties.items() if points)
    less = f", less {taken}" if taken else ""
    needs = f", needing {project.terms.difficulty}" if in_full else ""
    return f"🎲 {thrown.in_words()}{less}{needs}: {_result(attempt, in_full=in_full)}"


def _result(attempt: Attempt, *, in_full: bool) -> str:
    project, margin = attempt.project, attempt.margin
    if not project.planned:
        return "planning is done" if margin >= 0 else "still planning"
    if margin == 0 and in_full:
        return "none to spare"
    if margin <= 0:
        return "no effect" if project.standing else "no progress"
    if project.standing:
        return f"its target loses {counted_successes(margin)}"
    return f"{margin} progress" if in_full else "some progress"
