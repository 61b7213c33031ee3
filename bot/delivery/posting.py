"""A message as Discord's requests.

A message of Components V2 reaches a phone with no text. So a message is first posted as a stub, a
classic message that holds only its notification, and then edited into the message itself.
"""

import json
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.model.messages import Queued
from bot.screens.notification import ping
from bot.widgets.components import Json, Layout, naming

CLOCK_SKEW = 300


async def begin(
    channel: discord.PartialMessageable, queued: Queued, role: int | None
) -> discord.Message:
    """Posts the stub, or the whole of a message that needs none. Only this `role` can be pinged."""
    parts, line = _marked(queued), queued.notification
    # To allow a mention in a new message would ping the person. In an edit it only names them.
    if line is None and not naming(parts).users:
        return await channel.send(view=Layout(parts), nonce=queued.nonce, silent=True)
    pinged = [discord.Object(role)] if role and line and line.startswith(ping(role)) else []
    return await channel.send(
        line,
        view=_placeholder(queued),
        nonce=queued.nonce,
        silent=line is None,
        allowed_mentions=discord.AllowedMentions(roles=pinged),
    )


def is_whole(message: discord.Message) -> bool:
    return message.flags.components_v2


async def finish(stub: discord.Message, queued: Queued) -> None:
    parts = _marked(queued)
    await stub.edit(content=None, view=Layout(parts), allowed_mentions=naming(parts))


async def withdraw(stub: discord.Message) -> None:
    with suppress(discord.NotFound, discord.Forbidden):  # left there, it gives nothing away
        await stub.delete()


async def find(
    channel: discord.PartialMessageable, queued: Queued, author: discord.ClientUser | None
) -> discord.Message | None:
    """The message or its stub, if either is there. Discord forgets a nonce within minutes."""
    since = datetime.fromtimestamp(queued.queued_at - CLOCK_SKEW, UTC)
    async for message in channel.history(after=since, limit=None):
        if message.author == author and any(_marks(each, queued) for each in message.components):
            return message
    return None


def _marks(part: discord.Component, queued: Queued) -> bool:
    if isinstance(part, discord.ActionRow):
        return any(each.custom_id == queued.nonce for each in part.children)
    return getattr(part, "id", None) == _marker(queued)


def _marked(queued: Queued) -> list[Json]:
    first, *rest = json.loads(queued.components)
    return [first | {"id": _marker(queued)}, *rest]


def _placeholder(queued: Queued) -> discord.ui.View:
    """Marks the stub by its custom id, and says where to look if the message never follows."""
    view = discord.ui.View(timeout=None)
    view.add_item(
        discord.ui.Button(label="Loading… or see /history", disabled=True, custom_id=queued.nonce)
    )
    view.stop()
    return view


def _marker(queued: Queued) -> int:
    """A component id, which Discord keeps and nobody sees. It numbers the others from 1."""
    return 1000 + int(queued.nonce, 16) % (2**31 - 1000)
