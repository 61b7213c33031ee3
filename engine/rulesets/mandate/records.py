"""The parts of an org's private account of a project: terms, rolls, progress and postings."""

from enum import StrEnum, auto
from typing import Literal

from engine.api.dice import Faces
from engine.api.forms import Model

from .goals import Goal
from .traits import Asset


class Ending(StrEnum):
    SUCCESS = auto()
    OFFERED = auto()
    UNDERFUNDED = auto()
    BOTCH = auto()
    HALTED = auto()
    ABANDONED = auto()
    MOOT = auto()


class Start(Model):
    capital: int
    cost: int
    difficulty: int
    cumulative: int | None = None


Result = Literal["botch", "planning", "planned", "even", "stalled", "progress", "idle", "hindrance"]


class Throw(Model):
    """One roll of a project, with the successes that were taken from it."""

    faces: Faces
    result: Result
    shortfall: int = 0
    contested: int = 0
    protected: int = 0
    difficulty: int | None = None
    points: int | None = None
    """The progress that it made, or the successes that it took from its target."""

    @property
    def blind(self) -> "Throw":
        """As an attacker knows it, with nothing that would reveal its target's numbers."""
        return Throw(
            faces=self.faces,
            result="stalled" if self.result == "even" else self.result,
            shortfall=self.shortfall,
            contested=self.contested,
        )


class Progress(Model):
    planned: bool = True
    hidden: bool = False
    done: int = 0
    cumulative: int | None = None
    lent: int | None = None


Holding = Literal[Asset, "capital", "temporary", "borrowed", "refund"]


class Posting(Model):
    """An Asset or some Capital, made or lost. A refund only returns Capital to the reserve."""

    holding: Holding
    by: int
    now: int | None = None
    """An Asset's new rating."""


class Reformed(Model):
    goal: Goal
    name: str
    """The Intimacy, Motivation or leader."""
