"""Only this, `sight.py` and `remote.py` use simcord's internals. The rest deal in ids and JSON."""

import copy
import dataclasses
import io
import traceback
from contextlib import asynccontextmanager
from pathlib import Path
from unittest import mock

import discord
import simcord
from simcord import actors, interactions
from simcord.backend.access import message_accessible
from simcord.backend.models import Overwrite
from simcord.backend.ops.guilds import DEFAULT_EVERYONE_PERMISSIONS
from simcord.enums import ChannelType, OverwriteType
from simcord.http import router
from simcord.http.routes import interactions as routes

from tests.harness import sight
from tests.harness.checks import Request, breaches
from tests.harness.clients import Clients

STUCK_AFTER = 60
"""Real seconds after which a bot that is still busy counts as stuck."""

_dispatch = router.dispatch
_interaction_message = routes._interaction_message


class Env(simcord.Env):
    def __init__(self, bot, faults):
        shards = (bot.shard_count or 1) if isinstance(bot, discord.AutoShardedClient) else None
        super().__init__(bot, settle_timeout=STUCK_AFTER, shard_count=shards)
        self._faults = faults

    def _begin_operation(self, label):
        """Let people act at the same time."""

    def _capture_errors(self):
        """Leave handlers' errors to the log: simcord would count a refusal that the bot answers."""

    def _record_error(self, error):
        self._faults.add("A task died: " + "".join(traceback.format_exception(error)))

    async def _settle_internal(self, *, timeout=None, idle=None, **rest):  # noqa: ASYNC109
        await super()._settle_internal(idle=0.001, **rest)

    def _schedule_timer(self, record, *rest):
        # Without its wall-clock twin, a long sleep ends the same way on a slow machine.
        if record.when - self._virtual_time < 0.999:
            super()._schedule_timer(record, *rest)


class Simulator:
    def __init__(self, env, faults):
        self.faults = faults
        self.requests = []
        self._edited = set()
        self._clients = Clients(faults)
        self._env = env
        self._backend = self._env.backend
        sight.filter_events(self._backend)
        if env.bot:  # in another process, it may reset a menu at any time after its answer
            self._backend.subscribers.append(self._watch_menus)

    @asynccontextmanager
    async def running(self):
        with mock.patch.object(router, "dispatch", self._serve), sight.corrected():
            await self._env.start()
            try:
                yield
            finally:
                await self._env.shutdown()

    async def restart(self, bot, outage):
        await self._env._detach_bot()
        self._backend.advance_clock(outage)
        await self._env.restart_bot(bot)

    async def wait(self, seconds):
        await self._env.advance_time(seconds)
        self._clients.check_menus()

    def now(self):
        return self._env.now()

    def _watch_menus(self, event, data):
        if event == "INTERACTION_CREATE" and "values" in data["data"]:
            self._clients.chose(self._backend.interactions[int(data["id"])])

    def _serve(self, backend, method, path, *, json=None, files=(), **rest):
        request = Request(method, path, copy.deepcopy(json), [_size(file.fp) for file in files])
        self.requests.append(request)
        return self._carry_out(request, json=json, files=files, **rest)

    def _carry_out(self, request, *, files, **rest):
        method, path = request.method, request.path
        for breach in breaches(request):
            self.faults.add(f"{method} {path}: {breach}")
        try:
            if files and path.startswith("/channels/"):
                self._require_attach_files(int(path.split("/")[2]))
            with mock.patch.object(routes, "_interaction_message", _answer_or_source):
                result = _dispatch(self._backend, method, path, files=files, **rest)
        except simcord.BackendError as error:
            if error.code == 50035:
                self.faults.add(f"{method} {path}: malformed: {error.to_json()}")
            raise
        if method == "PATCH" and path.endswith("/@original"):
            self._edited.add(request.token)
        self._clients.saw(request, result)
        return result

    def _require_attach_files(self, channel):
        guild = self.guild_of(channel)
        try:
            self._backend.require_permissions(
                guild, self._backend.bot_user.id, channel, "attach_files"
            )
        except simcord.BackendError:
            self.faults.add("A file was posted without Attach Files.")
            raise

    # Places and people

    def add_guild(self, name, permissions, **shard):
        """A guild in which the bot has these permissions and none from @everyone."""
        guild = self._backend.create_guild(name, **shard)
        for role in list(guild.roles.values()):
            granted = permissions.value if role.managed else 0
            self._backend.edit_role(guild.id, role.id, {"permissions": granted})
        return guild.id

    def add_channel(self, guild, name):
        return self._backend.create_channel(guild, name).id

    def add_thread(self, channel, name, private):
        kind = ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD
        return self._backend.create_thread(channel, name, self.any_reader(channel), type=kind).id

    def add_to_thread(self, thread, user=None):
        """With no user, it is the bot, which only now hears of a private thread."""
        joined = self._backend.add_thread_member(thread, user or self._backend.bot_user.id)
        if user is None:
            self._backend.announce_thread_create(joined)

    def add_group(self, users):
        return self._backend.create_channel(None, None, type=sight.GROUP, recipient_ids=users).id

    def is_shared(self, channel):
        """Whether it is anywhere but the bot's own DM with one person."""
        return self._backend.get_channel(channel).type != ChannelType.DM

    def delete_channel(self, channel):
        self._backend.delete_channel(channel)

    def deny(self, channel, permissions):
        bot = self._backend.bot_user.id
        denial = Overwrite(bot, OverwriteType.MEMBER, allow=0, deny=permissions.value)
        self._backend.set_overwrite(channel, denial)

    def show(self, channel, user, visible):
        view = discord.Permissions(view_channel=True).value
        allow, deny = (view, 0) if visible else (0, view)
        self._backend.set_overwrite(channel, Overwrite(user, OverwriteType.MEMBER, allow, deny))

    def add_user(self, name):
        return self._backend.make_user(name).id

    def add_member(self, guild, user, permissions):
        granted = DEFAULT_EVERYONE_PERMISSIONS | permissions.value
        role = self._backend.create_role(guild, f"role of {user}", permissions=granted)
        self._backend.add_member(guild, user, roles=[role.id], announce=True)

    def remove_member(self, guild, user):
        self._backend.remove_member(guild, user)

    def dm_of(self, user):
        return self._backend.get_dm_channel(user).id

    def guild_of(self, channel):
        return self._backend.get_channel(channel).guild_id

    def fail_sends(self, channel, *, status, code, times):
        """Replace whatever failure was set for this channel."""
        path = f"/channels/{channel}/messages"
        self._backend.faults[:] = [f for f in self._backend.faults if f["path"] != path]
        if times != 0:
            self._env.inject_error("POST", path, status=status, code=code, times=times)

    def refuse(self, method, path, *, status, code, times):
        self._env.inject_error(method, path, status=status, code=code, times=times)

    # Messages

    def history(self, channel):
        stored = self._backend.messages[channel].values()
        return [copy.deepcopy(message) for message in stored if not message.is_ephemeral]

    def message(self, channel, message):
        return copy.deepcopy(self._backend.get_message(channel, message))

    def download(self, url):
        return self._backend.cdn.get(url)

    # Interactions: each returns simcord's record of it, once the bot has settled.

    async def slash(self, user, channel, name, options):
        actor = self._actor(user, channel)
        options = {key: self._value(value, channel) for key, value in options.items()}
        return await self._outcome(actors._slash(actor, self._channel(channel), name, options))

    async def autocomplete(self, user, channel, name, option, typed, filled):
        actor, place = self._actor(user, channel), self._channel(channel)
        filled = {key: self._value(value, channel) for key, value in filled.items()}
        return await self._outcome(
            actors._autocomplete_result(actor, place, name, option, typed, filled)
        )

    async def use(self, user, message, kind, custom_id, values=None):
        """Use a component, whether or not the message still has it."""
        stored = self._within_reach(user, self._backend.get_message(message.channel_id, message.id))
        channel = stored.channel_id
        actor = self._actor(user, channel)
        data = {"custom_id": custom_id, "component_type": kind.value}
        if values is not None:
            data["values"] = [str(getattr(value, "id", value)) for value in values]
        if kind is discord.ComponentType.user_select:
            data["resolved"] = {}
            for person in self._value(values, channel):
                interactions.resolve_handle(actor, person, data["resolved"], channel_id=channel)
        return await self._outcome(actors._component_interaction(actor, stored, data))

    async def submit(self, opening, values):
        channel = opening.channel_id
        values = {key: self._value(value, channel) for key, value in values.items()}
        # simcord marks a modal as used; a copy lets it be sent twice, as on a bad connection.
        shown = simcord.InteractionResult(self._env, copy.copy(opening))
        actor = self._actor(opening.user_id, channel)
        return await self._outcome(actor.submit_modal(shown, values))

    async def _outcome(self, action):
        interaction = (await action)._interaction
        self._clients.check_menus()
        return interaction

    def answers(self, interaction):
        """The messages that the bot has shown in answer: none while it is only "thinking"."""
        edited = interaction.token in self._edited
        shown = interaction.message_id and (edited or not interaction.deferred)
        first = [interaction.message_id] if shown else []
        ids = [*first, *interaction.followup_ids]
        kept = self._backend.messages[interaction.channel_id]
        return [self.message(interaction.channel_id, id) for id in ids if id in kept]

    def _within_reach(self, user, message):
        if message_accessible(self._backend, message.channel_id, message, user):
            return message
        channel = message.channel_id if self.guild_of(message.channel_id) else self.dm_of(user)
        planted = dataclasses.replace(
            copy.deepcopy(message), id=self._backend.snowflake(), channel_id=channel
        )
        if planted.interaction_metadata:
            planted.interaction_metadata["user"]["id"] = str(user)
        self._backend.messages[channel][planted.id] = planted
        return planted

    def _channel(self, channel):
        return simcord.ChannelHandle(
            self._env, self._guild(channel), self._backend.get_channel(channel)
        )

    def _guild(self, channel):
        guild = self.guild_of(channel)
        return guild and simcord.GuildHandle(self._env, self._backend.get_guild(guild))

    def _actor(self, user, channel):
        handle = simcord.UserHandle(self._env, self._backend.get_user(user))
        guild = self._guild(channel)
        if guild and user in guild.member_ids():
            return simcord.MemberActor(self._env, guild, handle)
        return handle

    def _value(self, value, channel):
        if isinstance(value, list):
            return [self._value(item, channel) for item in value]
        if isinstance(value, Path):
            return value.name, value.read_bytes()
        if not hasattr(value, "id"):
            return value
        if value.id in self._backend.users:
            return self._actor(value.id, channel)
        return self._channel(value.id)

    # Pictures

    async def photograph(self, source, user, browser, path, *, width, height):
        """Draw a message as it was when read, or the modal that an interaction opened."""
        channel = source.channel_id
        viewer = self._actor(user, channel)
        if hasattr(source, "modal"):
            target, as_it_was = simcord.InteractionResult(self._env, source), {}
        else:
            target, as_it_was = source.id, {source.id: source}
        with mock.patch.dict(self._backend.messages[channel], as_it_was):
            async with self._env.preview(
                self._channel(channel), viewers=[viewer], width=width, height=height
            ) as preview:
                preview._capture_manager._browser = browser
                return await preview.screenshot(path, target=target)

    def any_reader(self, channel):
        return self._backend.get_guild(self.guild_of(channel)).owner_id


def _answer_or_source(request):
    """Discord lets an interaction's token edit the message that was pressed. simcord does not."""
    record, message = routes._record(request), request.int_arg("message_id")
    if message == record.source_message_id:
        return request.backend.get_message(record.channel_id, message)
    return _interaction_message(request)


def _size(stream):
    start = stream.tell()
    end = stream.seek(0, io.SEEK_END)
    stream.seek(start)
    return end - start
