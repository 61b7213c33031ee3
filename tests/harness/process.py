"""A bot's process, and all that it prints."""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.harness.simulator import STUCK_AFTER

_LAUNCHER = Path(__file__).with_name("launcher.py")
_SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS")


class Process:
    def __init__(self, number, child, on_exit):
        self.number = number
        self.pid = child.pid
        self._child = child
        self._printed = bytearray()
        self._ended = asyncio.create_task(self._watch(on_exit))

    @classmethod
    async def start(cls, number, folder, settings, launch, on_exit):
        inherited = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", _LAUNCHER, json.dumps(launch)),
            cwd=folder,
            env=inherited | {"PYTHONPATH": str(_LAUNCHER.parents[2])} | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        return cls(number, child, on_exit)

    @property
    def log(self):
        return self._printed.decode()

    @property
    def running(self):
        return not self._ended.done()

    @property
    def memory(self):
        """Resident bytes. Linux only."""
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def signal(self, number):
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def wait(self):
        """Its exit status."""
        await asyncio.wait_for(asyncio.shield(self._ended), STUCK_AFTER)
        return self._child.returncode

    async def stop(self):
        self.signal(signal.SIGTERM)
        return await self.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self._child.kill()
        return await self.wait()

    async def _watch(self, on_exit):
        while chunk := await self._child.stdout.read(2**16):
            self._printed += chunk
        await self._child.wait()
        on_exit(self.number)
