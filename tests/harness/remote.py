"""The simulated Discord when the bot is another process: real time, and nothing to settle."""

import asyncio
import io
import time
from collections import deque
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest import mock

import simcord
from simcord.backend import Backend, cdn, serializers

from tests.harness.simulator import STUCK_AFTER, Env, Simulator

NONCE_WINDOW = timedelta(minutes=3)


class Unanswered(AssertionError):
    """The person saw "The application did not respond"."""


@dataclass
class Timing:
    """An interaction's life. `first` and `took` are seconds since it was `sent`."""

    sent: float = field(default_factory=time.perf_counter)
    first: float | None = None
    """To the first response, which may only say "thinking". Discord allows 3 s."""
    took: float | None = None
    """To the answer."""
    process: int | None = None
    over: asyncio.Event = field(default_factory=asyncio.Event, repr=False)


class _Clock:
    elapsed = 0.0

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self.elapsed)


class _Env(Env):
    def __init__(self, faults):
        super().__init__(None, faults)
        self.backend = Backend(clock=_Clock())
        self.backend.transcript = self.backend.http_requests = deque(maxlen=0)

    async def _settle_internal(self, **_):
        pass


class Remote(Simulator):
    def __init__(self, faults, publish):
        """`publish(event, data)` returns the process that it was sent to, if any."""
        super().__init__(_Env(faults), faults)
        self.timings = {}
        self.strict = False
        self.application_id = self._backend.application_id
        self.user = dict(serializers.user_payload(self._backend.bot_user))
        self._publish = publish
        self._nonces = {}
        self._backend.subscribers.append(self._emit)

    @property
    def ahead(self):
        return self._backend.clock.elapsed

    def skip(self, seconds):
        self._backend.clock.elapsed += seconds

    def forget_nonces(self):
        self._nonces.clear()

    def files_at(self, address):
        return mock.patch.object(cdn, "CDN_BASE", address)

    def add_role(self, guild, name, mentionable):
        role = self._backend.create_role(guild, name).id
        self.let_mention(guild, role, mentionable)
        return role

    def let_mention(self, guild, role, mentionable):
        self._backend.edit_role(guild, role, {"mentionable": mentionable})

    def guilds(self):
        return list(self._backend.guilds)

    def guild_json(self, guild):
        data = serializers.guild_create_payload(self._backend, self._backend.guilds[guild])
        # Without the privileged intent, a bot is told of no member but itself.
        return data | {"members": [m for m in data["members"] if m["user"] == self.user]}

    def _emit(self, event, data):
        process = self._publish(event, data)
        if event == "INTERACTION_CREATE":
            timing = self.timings[data["token"]] = Timing(process=process)
            if not self.strict:
                self._backend.interactions[int(data["id"])].initial_response_deadline = None
            if process is None:
                timing.over.set()

    def abandon(self, process):
        for timing in self.timings.values():
            if timing.process == process:
                timing.over.set()

    async def _outcome(self, action):
        interaction = await super()._outcome(action)
        timing = self.timings[interaction.token]
        try:
            await asyncio.wait_for(timing.over.wait(), STUCK_AFTER)
        except TimeoutError:
            raise Unanswered(f"No answer came in {STUCK_AFTER} s.") from None
        if timing.took is None:
            raise Unanswered("The bot was not there to answer in time.")
        return interaction

    def serve(self, request, params, uploads):
        """The status and body of Discord's reply."""
        files = [
            SimpleNamespace(filename=name, fp=io.BytesIO(data), description=None)
            for name, data in uploads
        ]
        nonce = request.path.startswith("/channels/") and (request.json or {}).get("nonce")
        until, result = self._nonces.get(nonce, (None, None))
        if until and self.now() < until:
            return 200, result
        try:
            params = self._oldest_first(request, params)
            result = self._carry_out(request, json=request.json, params=params, files=files)
        except simcord.BackendError as error:
            if error.status == 501:
                self.faults.add(f"The stand-in cannot serve this: {error}")
            if error.code == 10062 and request.token in self.timings:  # too late
                self.timings[request.token].over.set()
            return error.status, error.to_json()
        if nonce and request.json.get("enforce_nonce"):
            self._nonces[nonce] = self.now() + NONCE_WINDOW, result
        if timing := self.timings.get(request.token):
            self._time(timing, request)
        return (204 if result is None else 200), result

    def _oldest_first(self, request, params):
        """Discord gives the messages that come next after `after`; simcord gives the newest."""
        if "after" not in params or not request.path.endswith("/messages"):
            return params
        stored = self._backend.messages.get(int(request.path.split("/")[2]), {}).values()
        later = [m.id for m in stored if m.id > int(params["after"]) and not m.is_ephemeral]
        limit = int(params.get("limit", 50))
        return params | {"before": later[limit]} if len(later) > limit else params

    def _time(self, timing, request):
        passed = request.at - timing.sent
        if timing.first is None:
            timing.first = passed
            if self._backend.interaction_by_token(request.token).deferred:
                return
        if timing.took is None:
            timing.took = passed
            timing.over.set()
