"""Discord's HTTP API, with a record of every request and the faults that a test asks for."""

import asyncio
import json
import re
import time
from collections import deque
from dataclasses import dataclass, field

from aiohttp import web

from tests.harness.checks import Request

TOKEN = "right.loopback.token"
RESET = 0
"""In place of a status: the connection is reset, with no reply."""


@dataclass
class Exchange(Request):
    process: int
    body: bytes
    """The JSON as it was sent, and after it the name and content of each file."""
    at: float = field(default_factory=time.perf_counter)
    status: int | None = None


@dataclass
class Fault:
    status: int = 503
    code: int = 0
    times: int | None = 1
    stored: bool = False
    """Whether the request takes effect all the same."""
    retry_after: float = 0.05
    everywhere: bool = False
    """Whether a 429 is for the global limit."""


class Api:
    def __init__(self, world, shards):
        self.failures = {}
        """By a regular expression for "METHOD /path"."""
        self.before, self.after = [], []
        self.rate_limit = None
        self.latency = 0
        self._world = world
        self._shards = shards
        self._recent = deque()

    async def serve(self, http):
        try:
            request, uploads = await _read(http)
        except ConnectionError:  # its sender was killed
            return web.Response(status=400)
        self._world.requests.append(request)
        for hook in tuple(self.before):
            await hook(request)
        fault = self._fault_for(request, http)
        if fault is None or fault.stored:
            request.status, body = self._answer(request, http, uploads)
        if fault:
            request.status, body = fault.status, {"message": "Injected", "code": fault.code}
            if fault.status == 429:
                body |= {"retry_after": fault.retry_after, "global": fault.everywhere}
        for hook in tuple(self.after):
            await hook(request)
        if self.latency:
            await asyncio.sleep(self.latency)
        if request.status == RESET and http.transport:
            http.transport.abort()
        # discord.py takes a 429 without Via for a ban, and reads no JSON that names its charset.
        return web.Response(
            status=request.status or 500,
            body=None if body is None else json.dumps(body).encode(),
            content_type=None if body is None else "application/json",
            headers={"Via": "1.1 loopback"},
        )

    def _answer(self, request, http, uploads):
        if request.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            url = f"ws://{http.host}/{request.process}/gateway"
            return 200, {"url": url, "shards": self._shards, "session_start_limit": limit}
        return self._world.serve(request, dict(http.query), uploads)

    def _fault_for(self, request, http):
        if request.token is None:
            if http.headers.get("Authorization") != f"Bot {TOKEN}":
                return Fault(401)
            if wait := self._too_soon(request.at):
                return Fault(429, retry_after=wait, everywhere=True)
        for pattern, fault in self.failures.items():
            if fault.times != 0 and re.fullmatch(pattern, f"{request.method} {request.path}"):
                fault.times = fault.times and fault.times - 1
                return fault
        return None

    def _too_soon(self, now):
        """How long until the last second holds fewer requests than the limit."""
        if self.rate_limit is None:
            return 0
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= self.rate_limit:
            return self._recent[0] + 1 - now
        self._recent.append(now)
        return 0


async def _read(http):
    uploads = []
    if http.content_type == "multipart/form-data":
        async for part in await http.multipart():
            content = bytes(await part.read())
            if part.name == "payload_json":
                payload = content
            else:
                uploads.append((part.filename, content))
    else:
        payload = await http.read()
    request = Exchange(
        http.method,
        "/" + http.match_info["path"],
        json.loads(payload) if payload else None,
        [len(content) for _, content in uploads],
        int(http.match_info["process"]),
        payload + b"".join(name.encode() + content for name, content in uploads),
    )
    return request, uploads
