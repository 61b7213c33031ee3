"""What the bot needs in a channel, and who may be given a seat."""

import discord

from engine.base.model import Refusal
from engine.base.text import listed

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    # After an outage, the bot looks for its own message rather than post it twice.
    "read_message_history": "Read Message History",
}


def check_channel(interaction: discord.Interaction) -> None:
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    unneeded = "send_messages" if thread else "send_messages_in_threads"
    granted = interaction.app_permissions
    if missing := [
        label for flag, label in NEEDED.items() if flag != unneeded and not getattr(granted, flag)
    ]:
        raise Refusal(
            f"The bot needs {listed(missing)} in this channel. "
            "Grant that in the channel's permissions, and try again."
        )
    # Discord tells the bot of a private thread only if it may post there.
    if thread and thread.is_private() and not thread.guild.get_thread(thread.id):
        raise Refusal(
            "The bot is not in this private thread, so it cannot post here. "
            "Add it by @mentioning it in a message here, and try again."
        )


def check_person(user: discord.User | discord.Member) -> None:
    if user.bot:
        raise Refusal("That is a bot. Choose a person.")
