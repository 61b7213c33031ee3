"""A sheet's standing entries in words, for its owner and for an audit."""

from collections.abc import Callable, Sequence

from engine.api.facts import OrgId
from engine.api.forms import remembered
from engine.api.text import aside, bold, filled, signed

from .org import Findings
from .traits import MODIFIED, Figure, Intimacy, Merit


def sections(found: Findings) -> dict[str, Sequence[str]]:
    entries = {
        "Abilities": abilities(found),
        "Intimacies · what it cares about": [
            line for each in found.intimacies for line in _intimacy(each)
        ],
        "Characters": [line for each in found.characters for line in _character(each)],
        "Merits": [line for each in found.merits for line in _merit(each)],
        "Flaws": [line for each in found.flaws for line in _merit(each)],
    }
    return filled(entries)


def headed(found: Findings, name_of: Callable[[OrgId], str]) -> list[str]:
    """The sections in one list, with the names that orgs have today."""

    def tied(intimacy: Intimacy) -> Intimacy:
        sides = {tie.side: name_of(tie.org) for tie in found.ties if tie.intimacy == intimacy.name}
        return intimacy.but(**sides) if sides else intimacy

    named = sections(found.but(intimacies=tuple(map(tied, found.intimacies))))
    return [line for heading, lines in named.items() for line in (bold(heading), *lines)]


def ratings(found: Findings) -> list[str]:
    each = [f"{name} {rating}" for name, rating in found.ratings.items()]
    return [" · ".join(each[:3]), " · ".join(each[3:])]


def abilities(found: Findings) -> list[str]:
    return [f"{name} {rating}" for name, rating in found.abilities.items()]


@remembered
def _intimacy(intimacy: Intimacy) -> list[str]:
    sides = {"Favours": intimacy.favours, "Opposes": intimacy.opposes}
    named = [aside(f"{side} {whom}") for side, whom in sides.items() if whom]
    return [f"{intimacy.name} · {intimacy.strength}", *named]


@remembered
def _character(who: Figure) -> list[str]:
    standing = "major figure" if who.standing == "major" else who.standing
    dice = f"{who.manage} to manage, {who.audit} to audit, {who.persuade} to persuade"
    return [f"{who.name} · {standing}", aside(f"Dice: {dice}")]


@remembered
def _merit(merit: Merit) -> list[str]:
    changes = [f"{signed(by)} {of.title()}" for of in MODIFIED if (by := getattr(merit, of))]
    return [" · ".join([merit.name, *changes]), *([aside(merit.notes)] if merit.notes else [])]
