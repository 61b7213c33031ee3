"""Screens as Discord's components.

They go out as ready-made JSON in finished views, which discord.py does not keep. Every press comes
back through one listener instead, so nothing lives in memory and nothing dies with a restart.
"""

import json
import re
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby, pairwise
from typing import Any

import discord
from discord import ComponentType

from bot.model.address import Address
from bot.widgets.screen import ROW, Attachment, Block, Button, Buttons, Line, Menu, Screen
from engine.base.text import plain, shorten

Json = dict[str, Any]
MENU = "menu"
"""The custom id of a menu whose options are addresses."""
MAX_MENTIONS = 100
_MENTION = re.compile(r"<@(\d{1,20})>")


@dataclass(frozen=True)
class Popup:
    """A modal."""

    title: str
    to: Address
    inputs: list[Json]


Reply = Screen | Popup


class Layout(discord.ui.LayoutView):
    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class Modal(discord.ui.Modal):
    def __init__(self, popup: Popup) -> None:
        super().__init__(title=label(popup.title, 45), custom_id=str(popup.to))
        self._inputs = popup.inputs
        self.stop()

    def to_components(self) -> list[Json]:
        return self._inputs


def components(screen: Screen) -> list[Json]:
    used: set[str] = set()
    containers = []
    for card in screen.cards:
        children: list[Json] = []
        for is_text, run in groupby(card.blocks, lambda block: isinstance(block, Line)):
            blocks = list(run)
            children += [_text(blocks)] if is_text else [_row(each, used) for each in blocks]
        containers.append(
            part(ComponentType.container, accent_color=int(card.colour), components=children)
        )
    return containers


def files(screen: Screen) -> list[discord.File]:
    blocks = (block for card in screen.cards for block in card.blocks)
    return [
        discord.File(BytesIO(each.data), each.name)
        for each in blocks
        if isinstance(each, Attachment)
    ]


def naming(components: list[Json]) -> discord.AllowedMentions:
    """Allows the bot's own mentions, which a client may otherwise show as "unknown-user".

    They notify nobody in a private answer, a DM or an edit. People's text is escaped, so cannot
    add to them.
    """
    named = dict.fromkeys(_MENTION.findall(json.dumps(components)))
    people = [discord.Object(int(user)) for user in named][:MAX_MENTIONS]
    return discord.AllowedMentions(everyone=False, users=people, roles=False, replied_user=False)


def part(kind: ComponentType, **fields: Any) -> Json:
    return {"type": kind.value} | {key: value for key, value in fields.items() if value != ""}


def option(text: str, value: str, hint: str = "", *, default: bool = False) -> Json:
    described = {"description": label(hint, 100)} if hint else {}
    return {"label": label(text, 100), "value": value, "default": default} | described


def label(text: str, limit: int) -> str:
    """Labels show no Markdown, so they need no escaping."""
    return shorten(plain(text), limit)


def _text(blocks: list[Block]) -> Json:
    lines = [block for block in blocks if isinstance(block, Line)]
    text = lines[0].markdown
    for above, line in pairwise(lines):
        under_heading = above.prefix in ("## ", "### ")
        text += ("\n\n" if line.gap and not under_heading else "\n") + line.markdown
    return part(ComponentType.text_display, content=text)


def _only_option(menu: Menu) -> Button:
    """An option such as "Red Hand" means nothing without the menu's "Look at another org…"."""
    (only,) = menu.options
    lead = label(menu.placeholder.removesuffix("…"), 30)
    assert isinstance(only.value, Address)
    return Button(f"{lead}: {only.label}", only.value)


def _row(block: Block, used: set[str]) -> Json:
    def unique(custom_id: str) -> str:
        while custom_id in used:
            custom_id += "~"
        used.add(custom_id)
        return custom_id

    if isinstance(block, Attachment):
        media = {"url": f"attachment://{block.name}"}
        if block.alt:
            picture = {"media": media, "description": label(block.alt, 1024)}
            return part(ComponentType.media_gallery, items=[picture])
        return part(ComponentType.file, file=media)
    # A button cannot carry a value to a menu's own address, so such a menu stays one.
    if isinstance(block, Menu) and len(block.options) == 1 and not block.to:
        block = Buttons([_only_option(block)])
    if isinstance(block, Buttons):
        children = [
            part(
                ComponentType.button,
                label=label(button.label, 80),
                custom_id=unique(str(button.to)),
                style=int(button.style),
                disabled=button.disabled,
            )
            for button in block.buttons
        ]
    else:
        assert isinstance(block, Menu)
        children = [
            part(
                ComponentType.select,
                custom_id=unique(str(block.to or MENU)),
                placeholder=label(block.placeholder, 150),
                options=[option(each.label, str(each.value), each.hint) for each in block.options],
                max_values=min(len(block.options), ROW) if block.to else 1,
            )
        ]
    return part(ComponentType.action_row, components=children)
