"""Ready-made companies."""

from engine.api.ruleset import Preset

from .qualities import QUALITIES


def _preset(label: str, *ratings: int) -> Preset:
    values: dict[str, int] = dict(zip(QUALITIES, ratings, strict=True))
    hint = ", ".join(f"{quality.title()} {rating}" for quality, rating in values.items())
    return Preset(label, f"{hint}.", values)


PRESETS = (
    _preset("Village", 1, 1, 1, 1, 3),
    _preset("Warband", 3, 2, 1, 1, 3),
    _preset("Cabal", 1, 2, 4, 1, 3),
    _preset("Merchant house", 1, 4, 3, 2, 2),
    _preset("Duchy", 3, 3, 2, 2, 3),
    _preset("Kingdom", 4, 4, 3, 4, 3),
)
