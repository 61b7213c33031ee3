"""What each temperament wants of a season, for the autopilot."""

from dataclasses import dataclass

from engine.api.org import Temperament


@dataclass(frozen=True)
class Weights:
    goodwill: float
    """The worth of a point of a faction's happiness."""
    favour: float
    """The same for the first faction on the sheet."""
    fear: float
    """What it would give to be spared one faction's trouble."""
    thrift: float
    """The worth of a season's costs saved, while it has less than it wants."""
    reserve: float
    """The seasons of costs that it wants in the treasury."""
    floor: int
    """The least happiness to which it will bring a faction by choice."""
    upkeep_first: bool = False
    """Whether infrastructure comes before full pay when there is too little for both."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(goodwill=0.4, favour=0.4, fear=6, thrift=3, reserve=0.75, floor=7),
    "expansionist": Weights(goodwill=0.3, favour=0.3, fear=1, thrift=6, reserve=0.25, floor=4),
    "aggressive": Weights(
        goodwill=0.1, favour=1.2, fear=0.5, thrift=3, reserve=0.5, floor=5, upkeep_first=True
    ),
}
