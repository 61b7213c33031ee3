"""What a person is told when their request is refused or fails."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.widgets.controls import Button, buttons
from bot.widgets.screen import Attachment, Block, Card, Colour, Line, Screen
from engine.api.facts import GM, PUBLIC
from engine.base.text import clean

_QUOTABLE = 1200
"""So many characters fit in a notice, however they are escaped."""


def notice(text: str, pressed: Address | None = None, more: Sequence[Block] = ()) -> Screen:
    blocks = [Line(f"⚠️ {text}"), *more]
    if pressed and pressed.game and pressed.seat != PUBLIC:
        label = "GM screen" if pressed.seat == GM else "Panel"
        blocks += buttons(Button(label, pressed.to(requests.Home())))
    return Screen([Card(Colour.WARNING, blocks)], apart=True)


def handed_back(written: Sequence[str], *, as_file: bool = False) -> list[Block]:
    """Discord has closed the form, so this is the only copy. What would be cut comes as a file."""
    if not written:
        return []
    lines: list[Block] = [Line(clean(text), "> ") for text in written]
    if as_file or sum(map(len, written)) > _QUOTABLE:
        lines = [Attachment("your-words.txt", "\n\n".join(written).encode())]
    return [Line("You wrote:", gap=True), *lines]
