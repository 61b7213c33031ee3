"""Ready-made companies."""

from engine.api.aims import Aim
from engine.api.forms import Values
from engine.api.ruleset import Preset

from .qualities import QUALITIES


def _preset(label: str, *ratings: int, agenda: list[Values]) -> Preset:
    values: dict[str, int] = dict(zip(QUALITIES, ratings, strict=True))
    hint = ", ".join(f"{quality.title()} {rating}" for quality, rating in values.items())
    return Preset(label, f"{hint}.", values, tuple(map(Aim.model_validate, agenda)))


def _up(quality: str, to: int) -> Values:
    return {"raise": quality, "to": to}


PRESETS = (
    _preset("Village", 1, 1, 1, 1, 3, agenda=[_up("might", 3), _up("treasure", 2)]),
    _preset("Warband", 3, 2, 1, 1, 3, agenda=[_up("might", 4), _up("territory", 3)]),
    _preset("Cabal", 1, 2, 4, 1, 3, agenda=[_up("influence", 5), {"take": "influence"}]),
    _preset("Merchant house", 1, 4, 3, 2, 2, agenda=[_up("influence", 4), _up("treasure", 4)]),
    _preset("Duchy", 3, 3, 2, 2, 3, agenda=[_up("sovereignty", 4), _up("territory", 3)]),
    _preset("Kingdom", 4, 4, 3, 4, 3, agenda=[_up("sovereignty", 5), {"take": "might"}]),
)
