"""Screens as Discord's components.

A screen is first turned into Discord's JSON, which the outbox can store, and then into a view.
Each view is stopped before it is sent, so discord.py does not keep it. Every press comes back
through one listener instead, so nothing lives in memory and nothing dies with a restart.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby, pairwise
from types import SimpleNamespace
from typing import Any

import discord
from discord import ComponentType, ui

from bot.model.address import Address
from bot.widgets.controls import ROW, Button, Buttons, Menu
from bot.widgets.screen import Attachment, Block, Line, Screen
from engine.base.text import plain, shorten

Json = dict[str, Any]
MENU = "menu"
"""The custom id of a menu whose options are addresses."""
MAX_MENTIONS = 100
_INVALID_FORM_BODY = 50035
_USER_MENTION = re.compile(r"<@(\d{1,20})>")


@dataclass(frozen=True)
class Popup:
    """A modal, as plain values."""

    title: str
    to: Address
    inputs: list[Json]


Reply = Screen | Popup


class Layout(ui.LayoutView):
    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        _fill_and_stop(self, components)


class Modal(ui.Modal):
    def __init__(self, popup: Popup) -> None:
        super().__init__(title=label(popup.title, 45), custom_id=str(popup.to))
        _fill_and_stop(self, popup.inputs)


def _fill_and_stop(view: Layout | Modal, parts: Iterable[Json]) -> None:
    try:
        for each in parts:
            view.add_item(_item(each))
    except ValueError as excess:
        # discord.py checks some of Discord's limits itself. Callers already deal with a message
        # that Discord refuses, so it is reported as one, and cannot block the messages behind it.
        response: Any = SimpleNamespace(status=400, reason="Bad Request")
        raise discord.HTTPException(response, {"code": _INVALID_FORM_BODY}) from excess
    view.stop()


def _item(data: Json) -> Any:
    """Builds a component's item. Most of Discord's keys are also discord.py's argument names."""
    fields = dict(data)
    kind = ComponentType(fields.pop("type"))
    children = map(_item, fields.pop("components", ()))
    options = fields.pop("options", ())
    match kind:
        case ComponentType.container:
            return ui.Container(*children, **fields)
        case ComponentType.action_row:
            return ui.ActionRow(*children, **fields)
        case ComponentType.text_display:
            return ui.TextDisplay(**fields)
        case ComponentType.button:
            return ui.Button(style=discord.ButtonStyle(fields.pop("style")), **fields)
        case ComponentType.select:
            return ui.Select(options=[discord.SelectOption(**each) for each in options], **fields)
        case ComponentType.user_select:
            return ui.UserSelect(required=fields.pop("required", True), **fields)
        case ComponentType.checkbox_group:
            boxes = [discord.CheckboxGroupOption(**each) for each in options]
            return ui.CheckboxGroup(options=boxes, **fields)
        case ComponentType.text_input:
            style, text = discord.TextStyle(fields.pop("style")), fields.pop("value", None)
            return ui.TextInput(style=style, default=text, **fields)
        case ComponentType.label:
            text, control = fields.pop("label"), _item(fields.pop("component"))
            return ui.Label(text=text, component=control, **fields)
        case ComponentType.file:
            return ui.File(fields["file"]["url"])
        case ComponentType.media_gallery:
            (picture,) = fields["items"]
            url, alt = picture["media"]["url"], picture["description"]
            return ui.MediaGallery(discord.MediaGalleryItem(url, description=alt))
    raise NotImplementedError(kind)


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
    named = dict.fromkeys(_USER_MENTION.findall(json.dumps(components)))
    people = [discord.Object(int(user)) for user in named][:MAX_MENTIONS]
    return discord.AllowedMentions(everyone=False, users=people, roles=False, replied_user=False)


def part(kind: ComponentType, **fields: Any) -> Json:
    """One component's JSON. Empty text is left out, because Discord refuses it."""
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
    """The label starts with the menu's placeholder, since "Red Hand" alone would say too little."""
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
