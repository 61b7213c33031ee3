"""The one clock."""

import discord


def now() -> int:
    """Unix seconds, by the clock that a simulated Discord can move."""
    return int(discord.utils.utcnow().timestamp())
