"""One roll of a project, and what it came to."""

from typing import NamedTuple

from engine.api.exalted.dice import Roll

from .projects import Project
from .records import Result, Throw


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

    @property
    def result(self) -> Result:
        if not self.project.planned:
            return "planned" if self.margin >= 0 else "planning"
        if self.margin == 0:
            return "even"
        if self.project.standing:
            return "hindrance" if self.margin > 0 else "idle"
        return "progress" if self.margin > 0 else "stalled"

    @property
    def record(self) -> Throw:
        """A botch owes nothing to penalties, so it does not reveal them."""
        if self.thrown.botch:
            return Throw(faces=self.thrown.faces, result="botch")
        return Throw(
            faces=self.thrown.faces,
            result=self.result,
            shortfall=self.project.shortfall,
            contested=self.contested,
            protected=self.protected,
            difficulty=self.project.terms.difficulty,
            points=self.margin if self.result in ("progress", "hindrance") else None,
        )
