"""Answering an interaction: always, privately, and within Discord's three seconds."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Coroutine, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, TypeVar

import discord
from discord import Interaction

from bot.base.faults import log_fault
from bot.base.outage import Unavailable, Unconfirmed, has_saved
from bot.model.address import Address
from bot.routing.private_reply import reset_menu, show, think
from bot.screens.refusal import handed_back, notice
from bot.services.rights import NoSeat, NotGM
from bot.widgets.components import Popup, Reply
from bot.widgets.inputs import submitted
from bot.widgets.screen import Colour, Screen
from engine.base.model import Refusal
from engine.base.text import clean

T = TypeVar("T")

ANSWER_WITHIN = 1.5
"""Seconds, after which the person is asked to wait."""
_TOO_LATE = 10062
"""Discord's code for an interaction that can no longer be answered."""
_UNSHOWN = "Discord would not show the answer."
_CHECK = "Check whether that was saved before you try again."


@dataclass(frozen=True, kw_only=True)
class Unfolding(Screen):
    """A first answer, which each of the later ones replaces when it comes."""

    later: AsyncGenerator[Screen, None]


async def respond(
    interaction: Interaction, work: Coroutine[Any, Any, Reply], pressed: Address | None = None
) -> None:
    data: Any = interaction.data or {}
    given = submitted(data.get("components", ())).values()
    written = [text for text in given if isinstance(text, str) and clean(text)]

    async def answer() -> tuple[Reply, bool]:
        return await _explained(work, pressed, written), has_saved.get()

    task = asyncio.create_task(answer())
    try:
        await asyncio.wait([task], timeout=ANSWER_WITHIN)
        if not task.done():
            await _refusal_of("asking someone to wait", think(interaction))
        reply, saved = await task
        if isinstance(reply, Popup) and interaction.response.is_done():
            reply = notice("That took too long to open. Press it again.")
        refusal = await _refusal_of("showing an answer", show(interaction, reply))
        if refusal and refusal.code != _TOO_LATE:
            await _instead(interaction, _outcome(reply, saved=saved), pressed, written)
        await _refusal_of("resetting a menu", reset_menu(interaction))
        if isinstance(reply, Unfolding) and not refusal:
            await _unfold(interaction, reply.later, pressed)
    finally:
        await task


async def _unfold(
    interaction: Interaction, later: AsyncGenerator[Screen, None], pressed: Address | None
) -> None:
    async with aclosing(later):
        try:
            while reply := await _explained(anext(later, None), pressed):
                await show(interaction, reply)
        except discord.NotFound:
            pass  # its reader has deleted the answer
        except discord.HTTPException as refusal:
            log_fault("showing an answer", refusal)
            await _instead(interaction, _UNSHOWN, pressed)


async def _refusal_of(doing: str, request: Awaitable[None]) -> discord.HTTPException | None:
    try:
        await request
    except discord.HTTPException as refusal:
        log_fault(doing, refusal)
        return refusal
    return None


async def _instead(
    interaction: Interaction, text: str, pressed: Address | None, written: Sequence[str] = ()
) -> None:
    """Discord may have objected to the person's own words, so each try shows less of them."""
    tries = [handed_back(written), handed_back(written, as_file=True)] if written else []
    for words in (*tries, []):
        short = notice(text, pressed, words)
        if not await _refusal_of("showing a short answer", show(interaction, short)):
            return


def _outcome(reply: Reply, *, saved: bool) -> str:
    """A save may have kept only a draft. It did what was asked if the answer is a receipt."""
    if not saved:
        return f"{_UNSHOWN} Nothing was saved."
    if isinstance(reply, Screen) and reply.cards[0].colour is Colour.DONE:
        return f"That was saved, but {_UNSHOWN}"
    return f"{_UNSHOWN} {_CHECK}"


async def _explained(
    work: Awaitable[T], pressed: Address | None, written: Sequence[str] = ()
) -> T | Screen:
    has_saved.set(False)
    try:
        return await work
    except (NoSeat, NotGM) as refusal:
        return notice(str(refusal))
    except Refusal as refusal:
        return notice(str(refusal), pressed)
    except Unavailable as outage:
        log_fault("answering someone", outage)
        cause = "The bot cannot use its database just now"
        if isinstance(outage, Unconfirmed):
            has_saved.set(True)  # for all that anyone can tell
    except Exception as fault:
        log_fault("answering someone", fault)
        cause = "Something broke in the bot"
    if has_saved.get():
        text = f"{cause}. {_CHECK}"
    else:
        text = f"{cause}, so that was not saved. Try again soon."
    return notice(text, pressed, handed_back(written))
