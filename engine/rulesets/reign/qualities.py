"""The five qualities, and what each level means."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from engine.api.text import signed

MAX_RATING = 6

Quality = Literal["might", "treasure", "influence", "territory", "sovereignty"]
Pair = tuple[Quality, Quality]
Rating = Annotated[int, Field(ge=0, le=MAX_RATING)]

LEVELS: dict[Quality, tuple[str, ...]] = {
    "might": (
        "Nobody under arms",
        "Amateurs with spears",
        "Ill drilled or ill armed",
        "A city watch, or a horde",
        "Sound soldiers, ably led",
        "A seasoned, rounded army",
        "Veterans, backed by sorcery",
    ),
    "treasure": (
        "Not a coin",
        "Rags and broken tools",
        "One bad season from ruin",
        "Getting by",
        "Thriving and well run",
        "Can afford to gamble",
        "A lender to kings",
    ),
    "influence": (
        "No voice and no ears",
        "All but unknown",
        "Heard only by luck",
        "Heard, and up to date",
        "Knows what moves whom",
        "Agents across a nation",
        "A hint moves armies",
    ),
    "territory": (
        "No ground of its own",
        "A village, ward or ship",
        "A town, duchy or caravan",
        "A province or city-state",
        "A middling nation",
        "A great nation",
        "An old, sprawling realm",
    ),
    "sovereignty": (
        "Nobody obeys",
        "Close to revolt",
        "Obeyed, sullenly",
        "Grumbling but loyal",
        "Zeal, from love or fear",
        "Proud to serve",
        "Devoted, and insular",
    ),
}
"""From 0 to 6. Each step doubles a company's power."""

QUALITIES = tuple(LEVELS)


def rated(ratings: Mapping[Quality, int]) -> list[str]:
    """Each one in words, such as "Might 3"."""
    return [f"{quality.title()} {rating}" for quality, rating in ratings.items()]


def tally(changes: Mapping[Quality, int]) -> str:
    """Changes in words. Never a total, so anyone may read it."""
    return ", ".join(f"{signed(points)} {quality.title()}" for quality, points in changes.items())
