"""What the bot shows, as plain values, and how much of it fits in one message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple, TypeVar

from bot.model.address import Address
from bot.widgets.markdown import markdown
from engine.base.text import ASIDE, shorten

T = TypeVar("T")

MESSAGE_TEXT = 4000
MAX_COMPONENTS = 40
MAX_OPTIONS = 25
ROW = 5


class Colour(IntEnum):
    PUBLIC = 0xD9A441
    PRIVATE = 0x8E6FD8
    PANEL = 0x4F8FE0
    DONE = 0x3BA55C
    DRAFT = 0x99AAB5
    WARNING = 0xE5534B


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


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
        shown = prefix + markdown(shorten(self.text, 1500))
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


class _Room(NamedTuple):
    """What is left of a message as its last card fills."""

    text: int = MESSAGE_TEXT
    components: int = MAX_COMPONENTS
    in_text: bool = False
    """Whether the last block was a line. Lines that follow each other are one component."""

    @classmethod
    def beside(cls, cards: Iterable[Sequence[Block]]) -> "_Room":
        room = cls()
        for blocks in cards:
            room = cls(room.text, room.components - 1).after(blocks)
        return room

    def after(self, blocks: Sequence[Block]) -> "_Room":
        text, components, in_text = self
        for block in blocks:
            if isinstance(block, Line):
                text -= block.size
                components -= 0 if in_text else 1
            elif isinstance(block, Buttons):
                components -= 1 + len(block.buttons)
            else:
                components -= 2 if isinstance(block, Menu) else 1  # a menu needs a row around it
            in_text = isinstance(block, Line)
        return _Room(text, components, in_text)

    @property
    def is_enough(self) -> bool:
        return self.text >= 0 and self.components >= 0


def fits(*cards: Sequence[Block]) -> bool:
    return _Room.beside(cards).is_enough


def pack(groups: Iterable[Sequence[Block]], *beside: Sequence[Block]) -> list[list[Block]]:
    """Pages that each fit in a message with the cards `beside`.

    A page ends between groups. Only a group too long for any page is itself split.
    """
    pages: list[list[Block]] = [[]]
    room = empty = _Room.beside([*beside, []])
    for group in groups:
        parts = [group] if empty.after(group).is_enough else [[block] for block in group]
        for part in parts:
            room = room.after(part)
            if pages[-1] and not room.is_enough:
                pages.append([])
                room = empty.after(part)
            pages[-1] += part
    return pages


def leading(groups: Iterable[Sequence[Block]], *cards: Sequence[Block]) -> list[Block]:
    """As many of the first groups as fit at the end of the last of these cards."""
    room, taken = _Room.beside(cards), list[Block]()
    for group in groups:
        if not (room := room.after(group)).is_enough:
            break
        taken += group
    return taken


def chunked(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def turn_to(pages: Sequence[T], page: int, to: Address) -> tuple[T, list[Buttons]]:
    """One page, with buttons for its neighbours. The request must have a `page`."""
    last = len(pages) - 1
    page = min(page, last)
    if len(pages) == 1:
        return pages[0], []
    return pages[page], buttons(
        Button("‹ Back", to.at_page(max(page - 1, 0)), disabled=page == 0),
        Button(f"More ({page + 1}/{len(pages)}) ›", to.at_page(page + 1), disabled=page == last),
    )


def paged(
    colour: Colour,
    head: Sequence[Block],
    groups: Iterable[Sequence[Block]],
    foot: Sequence[Block],
    page: int,
    to: Address,
) -> Screen:
    room_for_paging = buttons(Button("", to), Button("", to))
    body, paging = turn_to(pack(groups, [*head, *room_for_paging, *foot]), page, to)
    return screen(colour, *head, *body, *paging, *foot)
