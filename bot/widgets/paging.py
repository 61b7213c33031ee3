"""How much fits in one message, and turning the pages of what does not."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from bot.model.address import Address
from bot.widgets.controls import Button, Buttons, Menu, buttons
from bot.widgets.screen import Block, Colour, Line, Screen, screen

T = TypeVar("T")

MESSAGE_TEXT = 4000
MAX_COMPONENTS = 40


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
