"""The requests that put an answer before one person, and nobody else."""

from typing import Any

import discord
from discord import Interaction

from bot.widgets.components import Layout, Modal, Popup, Reply, components, files, naming


async def think(interaction: Interaction) -> None:
    await interaction.response.defer(ephemeral=_has_onlookers(interaction), thinking=True)


async def show(interaction: Interaction, reply: Reply) -> None:
    """Gives the first answer, or replaces it. A modal can only be the first."""
    response = interaction.response
    if isinstance(reply, Popup):
        await response.send_modal(Modal(reply))
        return
    drawn = components(reply)
    shown: dict[str, Any] = {"view": Layout(drawn), "allowed_mentions": naming(drawn)}
    if response.is_done():
        await interaction.edit_original_response(attachments=files(reply), **shown)
    elif _is_our_answer(interaction) and not reply.apart:
        await response.edit_message(attachments=files(reply), **shown)
    else:
        private = _has_onlookers(interaction)
        await response.send_message(files=files(reply), ephemeral=private, **shown)


async def reset_menu(interaction: Interaction) -> None:
    """A menu keeps its last choice, and will not send it again, until its message is edited.

    The edit sets nothing, so it cannot drop a file or put an old screen over a newer one.
    """
    message, answer = interaction.message, interaction.response.type
    if message is None or "values" not in (interaction.data or {}):
        return
    if answer in (None, discord.InteractionResponseType.message_update):
        return
    mentions = naming([dict(each.to_dict()) for each in message.components])
    if message.flags.ephemeral:  # which only an interaction's token can reach
        await interaction.followup.edit_message(message.id, allowed_mentions=mentions)
    else:
        await message.edit(allowed_mentions=mentions)


def _has_onlookers(interaction: Interaction) -> bool:
    """Only the bot's own DM has none. A group DM is in no server either."""
    return not interaction.context.dm_channel


def _is_our_answer(interaction: Interaction) -> bool:
    """An earlier answer may be replaced. A report never is."""
    message = interaction.message
    if message is None or message.interaction_metadata is None:
        return False
    return message.flags.ephemeral or not _has_onlookers(interaction)
