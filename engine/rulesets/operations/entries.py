"""A sheet's standing entries in words, for its owner and for an audit."""

from collections.abc import Sequence

from engine.api.text import aside, bold, filled, signed

from .org import Org
from .traits import MODIFIED, Character, Intimacy, Merit


def sections(org: Org) -> dict[str, Sequence[str]]:
    entries = {
        "Abilities": [f"{name} {rating}" for name, rating in org.abilities.items()],
        "Intimacies · what it cares about": [
            line for each in org.intimacies for line in _intimacy(each)
        ],
        "Characters": [line for each in org.characters for line in _character(each)],
        "Merits": [line for each in org.merits for line in _merit(each)],
        "Flaws": [line for each in org.flaws for line in _merit(each)],
    }
    return filled(entries)


def dossier(org: Org) -> tuple[str, ...]:
    ratings = [f"{name} {rating}" for name, rating in org.ratings.items()]
    rest = (line for name, lines in sections(org).items() for line in (bold(name), *lines))
    return (" · ".join(ratings[:3]), " · ".join(ratings[3:]), *rest)


def _intimacy(intimacy: Intimacy) -> list[str]:
    sides = {"Favours": intimacy.favours, "Opposes": intimacy.opposes}
    named = [aside(f"{side} {whom}") for side, whom in sides.items() if whom]
    return [f"{intimacy.name} · {intimacy.strength}", *named]


def _character(who: Character) -> list[str]:
    standing = "major figure" if who.standing == "major" else who.standing
    pools = {"manage": who.managing(), "audit": who.auditing(), "persuade": who.persuading()}
    dice = ", ".join(f"{pool.dice} to {task}" for task, pool in pools.items())
    return [f"{who.name} · {standing}", aside(f"Dice: {dice}")]


def _merit(merit: Merit) -> list[str]:
    changes = [f"{signed(by)} {of.title()}" for of in MODIFIED if (by := getattr(merit, of))]
    return [" · ".join([merit.name, *changes]), *([aside(merit.notes)] if merit.notes else [])]
