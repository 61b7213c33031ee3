"""What each temperament wants of its company, for the autopilot."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.api.org import Temperament

from .qualities import Quality


@dataclass(frozen=True)
class Weights:
    """What a success is worth to a company."""

    content_at: Mapping[Quality, int]
    """The ratings at which it stops improving, unless its agenda asks for more."""
    plunder: float
    """A point of Treasure or Territory taken."""
    harm: float
    """A point that a rival loses. Below 0, it would rather not make enemies."""
    prestige: float
    """A symbolic victory."""
    news: float
    """A fresh look at a rival's qualities."""
    vigilance: float
    """A look at a rival's plans, or a search for its spies."""
    guard: float
    """A die of Might or Territory kept for defence."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(
        content_at={"might": 3, "influence": 4, "sovereignty": 5},
        plunder=0.25,
        harm=-0.3,
        prestige=0,
        news=0,
        vigilance=0.8,
        guard=0.2,
    ),
    "expansionist": Weights(
        content_at={"might": 4, "influence": 5, "sovereignty": 4},
        plunder=3,
        harm=-0.2,
        prestige=0.3,
        news=1,
        vigilance=0,
        guard=0.1,
    ),
    "aggressive": Weights(
        content_at={"might": 5, "influence": 3, "sovereignty": 3},
        plunder=0.8,
        harm=1.2,
        prestige=0.6,
        news=0.35,
        vigilance=0,
        guard=0.06,
    ),
}
