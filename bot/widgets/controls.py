"""Buttons and menus."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from bot.model.address import Address

T = TypeVar("T")

MAX_OPTIONS = 25
ROW = 5


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


@dataclass(frozen=True)
class Button:
    label: str
    to: Address
    style: Style = Style.PLAIN
    disabled: bool = False


@dataclass(frozen=True)
class Buttons:
    """One row."""

    buttons: Sequence[Button]


def buttons(*each: Button) -> list[Buttons]:
    return [Buttons(row) for row in chunked(each, ROW)]


@dataclass(frozen=True)
class Option:
    label: str
    value: Address | str
    hint: str = ""


@dataclass(frozen=True)
class Menu:
    """Choosing an option is like pressing a button. With `to`, several go there as values."""

    placeholder: str
    options: Sequence[Option]
    to: Address | None = None


def menu(placeholder: str, options: Sequence[Option], to: Address | None = None) -> list[Menu]:
    """As many menus as the options need: none, if there are none."""
    parts = enumerate(chunked(options, MAX_OPTIONS))
    return [Menu("More…" if number else placeholder, part, to) for number, part in parts]


def chunked(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
