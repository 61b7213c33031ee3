"""What each temperament cares for. Worth is in points of Material Resources."""

from dataclasses import dataclass

from engine.api.org import Temperament


@dataclass(frozen=True)
class Taste:
    human: float
    territory: float
    harm: float
    """A point that a rival loses."""
    reluctance: float
    """What it costs it to attack at all, and so make an enemy."""
    reserve: int
    """The Material Resources that it likes to have left after upkeep."""
    secrecy: float
    """The chance that it hides an order which it could hide."""


TASTES: dict[Temperament, Taste] = {
    "cautious": Taste(human=1, territory=1, harm=0, reluctance=1.2, reserve=5, secrecy=0.4),
    "expansionist": Taste(
        human=1.2, territory=1.6, harm=0, reluctance=0.4, reserve=4, secrecy=0.25
    ),
    "aggressive": Taste(human=1, territory=1, harm=0.5, reluctance=0, reserve=4, secrecy=0.2),
}
