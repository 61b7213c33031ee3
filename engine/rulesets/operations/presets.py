"""Ready-made orgs, each with a leader to rename and an agenda for the autopilot."""

from engine.api.aims import Aim
from engine.api.ruleset import Preset

_LEADER = {"intelligence": 3, "perception": 3, "charisma": 3, "bureaucracy": 3, "presence": 2}
_AGENDAS = {
    "Shop": (Aim(build="A second shop", points=40), Aim(build="Craft")),
    "Caravan": (Aim(build="A new route", points=25), Aim(build="Trade")),
    "Mercenaries": (Aim(build="A winter fortress", points=25), Aim(build="War")),
    "Cult": (Aim(build="A hidden temple", points=25), Aim(build="Religion")),
    "Noble house": (Aim(build="A seat on the council", points=15), Aim(build="Politics")),
    "City": (Aim(build="New walls", points=5), Aim(build="War")),
    "Nation": (Aim(build="A census", points=1),),
}
"""The larger an org, the more seldom it rolls, so the smaller its project."""


def _preset(label: str, leader: str, purpose: str, *scores: int, **abilities: int) -> Preset:
    values = dict(zip(("size", "resistance", "secrecy", "maintenance"), scores, strict=True))
    rated = ", ".join(f"{name} {rating}" for name, rating in abilities.items())
    rest = {
        "abilities": abilities,
        "intimacies": [{"name": purpose, "strength": "defining"}],
        "characters": [{"name": leader, **_LEADER}],
    }
    return Preset(label, f"Size {values['size']}, with {rated}.", values | rest, _AGENDAS[label])


PRESETS = (
    _preset("Shop", "The owner", "Keep the doors open", 1, 0, 1, 1, Trade=2, Craft=1),
    _preset("Caravan", "The factor", "Turn a profit", 2, 1, 1, 1, Trade=3, Travel=2),
    _preset("Mercenaries", "The captain", "Honour the contract", 2, 1, 2, 2, War=4, Travel=2),
    _preset("Cult", "The prophet", "Spread the word", 2, 2, 4, 1, Religion=3, Intrigue=2),
    _preset("Noble house", "The matriarch", "Advance the house", 3, 2, 3, 2, Politics=3, War=2),
    _preset("City", "The prince", "Keep the peace", 4, 3, 2, 3, Govern=3, Trade=3, War=1),
    _preset("Nation", "The queen", "Endure", 5, 4, 3, 3, Govern=3, War=3, Diplomacy=2),
)
