"""Who can see what, where the simulator differs: hidden channels, private threads, group DMs."""

from contextlib import contextmanager
from unittest import mock

import discord
from simcord import actors
from simcord.backend import access, serializers

GROUP = discord.ChannelType.group.value
_OBFUSCATED = 1 << 17
_IN_A_GROUP = 2
_CHANNEL_EVENTS = ("CHANNEL_CREATE", "CHANNEL_UPDATE", "THREAD_CREATE", "THREAD_UPDATE")

_accessible = access.channel_accessible
_check_dm = actors._check_user_dm_channel
_whole_guild = serializers.guild_create_payload


def filter_events(backend):
    """From now on, the bot hears of each channel only what Discord would tell it."""
    emit = backend.emit

    def filtered(event, data):
        if event in _CHANNEL_EVENTS:
            data = _channel(backend, data)
        elif event == "INTERACTION_CREATE" and data["channel"]["type"] == GROUP:
            data = data | {"context": _IN_A_GROUP}
        if data is not None:
            emit(event, data)

    backend.emit = filtered


@contextmanager
def corrected():
    with (
        mock.patch.object(serializers, "guild_create_payload", _guild),
        mock.patch.object(access, "channel_accessible", _accessible_or_in_group),
        mock.patch.object(actors, "_check_user_dm_channel", _check_dm_or_group),
    ):
        yield


def _guild(backend, guild):
    data = _whole_guild(backend, guild)
    return data | {
        key: list(filter(None, (_channel(backend, each) for each in data[key])))
        for key in ("channels", "threads")
    }


def _channel(backend, data):
    """A thread that the bot cannot view is left out. A channel arrives, but says nothing true."""
    if _accessible(backend, int(data["id"]), backend.bot_user.id):
        return data
    if "thread_metadata" in data:
        return None
    view = discord.Permissions(view_channel=True).value
    denial = {"id": data["guild_id"], "type": 0, "allow": "0", "deny": str(view)}
    return data | {"name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": [denial]}


def _accessible_or_in_group(backend, channel_id, viewer, **rest):
    channel = backend.channels.get(channel_id)
    if channel and channel.type == GROUP:
        return viewer in channel.recipient_ids
    return _accessible(backend, channel_id, viewer, **rest)


def _check_dm_or_group(actor, channel_id):
    if actor._env.backend.get_channel(channel_id).type != GROUP:
        _check_dm(actor, channel_id)
