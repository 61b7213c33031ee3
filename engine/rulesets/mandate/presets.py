"""Ready-made orgs."""

from engine.api.ruleset import Preset

from .traits import ABILITIES, ASSETS, ATTRIBUTES


def _preset(label: str, ratings: tuple[int, ...], leader: str, *traits: int) -> Preset:
    assets: dict[str, int] = dict(zip(ASSETS, ratings, strict=True))
    keys: tuple[str, ...] = (*ATTRIBUTES, *ABILITIES)
    head = {"name": leader, **dict(zip(keys, traits, strict=True))}
    hint = ", ".join(f"{asset.title()} {dots}" for asset, dots in assets.items())
    return Preset(label, f"{hint}.", {**assets, "leaders": [head]})


PRESETS = (
    _preset("Cult", (1, 2, 2, 1, 1), "The prophet", 5, 3, 2, 2, 4, 1),
    _preset("Spy ring", (1, 2, 4, 2, 1), "The spymaster", 2, 5, 4, 3, 4, 1),
    _preset("Mercenary company", (2, 1, 3, 1, 2), "The captain", 4, 2, 3, 3, 2, 5),
    _preset("Merchant house", (2, 2, 3, 2, 4), "The factor", 3, 4, 4, 5, 3, 0),
    _preset("City-state", (3, 3, 2, 2, 3), "The prince", 4, 3, 4, 4, 4, 3),
    _preset("Empire", (5, 5, 3, 4, 5), "The regent", 4, 5, 5, 5, 5, 4),
)
