"""What the parts of a schedule share: tidying what was typed, and asking what it meant."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from anyascii import anyascii

from engine.base.text import clean, quoted, shorten

T = TypeVar("T")

MAX_SCHEDULE_PART = 60
_ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FIGURE_FOR = {word: str(number) for number, word in enumerate(_ONE_TO_TEN, 1)}


class Offer(NamedTuple):
    label: str
    words: str
    """What to type to mean this and nothing else."""
    hint: str = ""


class Unclear(Exception):
    """A part of a schedule means nothing, or several things. An offer can replace it."""

    def __init__(
        self, part: str, why: str, offers: Iterable[Offer] = (), others: Iterable[Offer] = ()
    ) -> None:
        super().__init__(why)
        self.part = part
        self.offers = list(offers)
        """What was probably meant."""
        self.others = list(others)
        """What else could be chosen."""


def bounded(typed: str) -> str:
    return clean(shorten(typed, MAX_SCHEDULE_PART))


def simplified(typed: str) -> str:
    """The text in lower-case ASCII. An ellipsis is kept, so a shortened text matches nothing."""
    words = "…".join(map(anyascii, bounded(typed).split("…"))).lower().split()
    return " ".join(_FIGURE_FOR.get(word, word) for word in words)


def said(typed: str) -> str:
    return quoted(bounded(typed))


def fitting(words: str, labels: Mapping[T, str]) -> list[T]:
    """The keys whose labels have a word that begins with each of these. 3 does not match 30."""

    def has(label: str, word: str) -> bool:
        parts = label.lower().split()
        if word.isdecimal():
            return str(int(word)) in parts
        return any(part.startswith(word) for part in parts)

    return [key for key, label in labels.items() if all(has(label, w) for w in words.split())]
