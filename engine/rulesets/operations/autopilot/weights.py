"""How the temperaments differ."""

from typing import NamedTuple

from engine.api.org import Temperament


class Weights(NamedTuple):
    focus: float
    """What it counts against an ability for each dot below its best."""
    care: float
    """What it counts against a plan for each point of Morale that it expects to lose."""
    sidelines: int
    """How many other abilities get an activity."""
    stealth: float
    """The share of seasons in which it hides those."""
    spends_morale: bool
    restructurings: int
    """How many it keeps going."""
    least_chance: float
    """The least chance of finishing for which it starts one."""
    devotion: float
    """What a stronger Intimacy is worth, where a dot of an ability is 1."""
    curiosity: float
    """What an audit of a rival is worth."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(0.15, 2, 0, 0, False, 1, 0.35, devotion=1, curiosity=-0.1),
    "expansionist": Weights(0.04, 1, 2, 0.1, False, 2, 0.15, devotion=0.4, curiosity=-0.15),
    "aggressive": Weights(0.08, 0.5, 1, 0.7, True, 1, 0.15, devotion=0.4, curiosity=0.8),
}
