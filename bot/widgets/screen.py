"""What the bot shows, as plain values: lines and files, on cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from bot.widgets.controls import Buttons, Menu
from bot.widgets.markdown import markdown
from bot.widgets.voice import is_voiced, quote
from engine.base.text import ASIDE, shorten


class Colour(IntEnum):
    PUBLIC = 0xD9A441
    PRIVATE = 0x8E6FD8
    PANEL = 0x4F8FE0
    DONE = 0x3BA55C
    DRAFT = 0x99AAB5
    WARNING = 0xE5534B


@dataclass(frozen=True)
class Line:
    text: str
    prefix: Literal["", "## ", "### ", "-# ", "> "] = ""
    gap: bool = False
    """Whether a blank line sets it apart from text above it."""
    markdown: str = field(init=False, repr=False, compare=False)
    size: int = field(init=False, repr=False, compare=False)
    """How much of a message's text it takes, as Discord counts."""

    def __post_init__(self) -> None:
        prefix = self.prefix or ("-# " if self.text.startswith(ASIDE) else "")
        # Escaping can double a line, and any one line must fit in a message.
        text = shorten(self.text, 1500)
        shown = quote(text) if is_voiced(text) and not prefix else prefix + markdown(text)
        vars(self).update(markdown=shown, size=len(shown.encode("utf-16-le")) // 2 + 1 + self.gap)


def title(text: str) -> Line:
    return Line(text, "## ")


def heading(text: str) -> Line:
    return Line(text, "### ")


def small(text: str) -> Line:
    return Line(text, "-# ")


def paragraph(lines: Iterable[str]) -> list[Line]:
    return [Line(text, gap=number == 0) for number, text in enumerate(lines)]


def section(name: str, groups: Sequence[list[Line]]) -> list[list[Line]]:
    """The heading joins the first group, so that it never ends a page. No groups, no heading."""
    return [[heading(name), *groups[0]], *groups[1:]] if groups else []


@dataclass(frozen=True)
class Attachment:
    """A file to download or, with `alt` text, a picture. For answers only, not for messages."""

    name: str
    data: bytes
    alt: str = ""


Block = Line | Buttons | Menu | Attachment


@dataclass(frozen=True)
class Card:
    colour: Colour
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Screen:
    cards: Sequence[Card]
    apart: bool = False
    """Whether it comes as a new message, leaving the one that was pressed as it is."""


def screen(colour: Colour, *blocks: Block) -> Screen:
    return Screen([Card(colour, blocks)])
