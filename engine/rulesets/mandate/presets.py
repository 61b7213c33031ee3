"""Ready-made orgs, each with an agenda for the autopilot."""

from engine.api.aims import Aim
from engine.api.forms import Values
from engine.api.ruleset import Preset

from .traits import ABILITIES, ASSETS, ATTRIBUTES


def _leader(name: str, *traits: int, authority: bool = True) -> Values:
    keys: tuple[str, ...] = (*ATTRIBUTES, *ABILITIES)
    return {"name": name, "authority": authority, **dict(zip(keys, traits, strict=True))}


def _preset(label: str, ratings: tuple[int, ...], leaders: list[Values], *agenda: Values) -> Preset:
    assets: dict[str, int] = dict(zip(ASSETS, ratings, strict=True))
    hint = ", ".join(f"{asset.title()} {dots}" for asset, dots in assets.items())
    aims = tuple(map(Aim.model_validate, agenda))
    return Preset(label, f"{hint}.", {**assets, "leaders": leaders}, aims)


PRESETS = (
    _preset(
        "Cult",
        (1, 2, 2, 1, 1),
        [_leader("The prophet", 5, 3, 2, 2, 4, 1)],
        {"raise": "influence", "to": 3},
        {"build": "A great temple"},
        {"raise": "size", "to": 3},
    ),
    _preset(
        "Spy ring",
        (1, 2, 4, 2, 1),
        [_leader("The spymaster", 2, 5, 4, 3, 4, 1)],
        {"take": "influence"},
        {"build": "An ear at every court"},
    ),
    _preset(
        "Mercenary company",
        (2, 1, 3, 1, 2),
        [_leader("The captain", 4, 2, 3, 3, 2, 5)],
        {"take": "wealth"},
        {"raise": "size", "to": 3},
        {"build": "A winter fortress"},
    ),
    _preset(
        "Merchant house",
        (2, 2, 3, 2, 4),
        [
            _leader("The factor", 3, 4, 4, 5, 3, 0),
            _leader("The heir", 5, 2, 3, 2, 5, 0, authority=False),
        ],
        {"build": "A trading fleet"},
        {"raise": "wealth", "to": 5},
        {"raise": "reach", "to": 3},
    ),
    _preset(
        "City-state",
        (3, 3, 2, 2, 3),
        [_leader("The prince", 4, 3, 4, 4, 4, 3)],
        {"raise": "competence", "to": 4},
        {"build": "New walls"},
    ),
    _preset(
        "Empire",
        (5, 5, 3, 4, 5),
        [_leader("The regent", 4, 5, 5, 5, 5, 4)],
        {"take": "reach"},
        {"raise": "competence", "to": 5},
        {"build": "An imperial road"},
    ),
)
