"""What a bot's process goes through while it is used: holds on its loop, and its peak memory."""

import re
import time
from pathlib import Path

from bot.model import requests
from tests.harness import Modal

_NOT_DONE = "Something broke", "cannot use its database", "a lot at once", "took too long"


class Watch:
    def __init__(self, discord, process):
        self.discord, self._process = discord, process
        self.steps = [(0, "the start")]
        self.took = {}
        """The seconds to the slowest answer in each step."""

    @classmethod
    async def start(cls, discord):
        return cls(discord, await discord.start(script=Path(__file__).with_name("watched.py")))

    def begin(self, name):
        self.steps.append((time.perf_counter(), name))

    async def __call__(self, name, action, expected=""):
        """Makes one request, and checks that it was carried out."""
        self.begin(name)
        answer = await action
        failed = any(words in answer.text for words in _NOT_DONE)
        assert expected in answer and not failed, f"The bot did not do {name}:\n{answer}"
        self.took[name] = max(self.took.get(name, 0), self.discord.timing(answer).took)
        return answer

    async def finish(self, name, screen, expected):
        """Submits a form as it stands, and confirms it for as long as that is asked."""
        for _ in range(4):
            if isinstance(screen, Modal):
                screen = await self(name, screen.submit())
            elif confirm := [each for each in screen.components if _confirms(each)]:
                screen = await self(name, screen.press_id(confirm[0]["custom_id"]))
        assert expected in screen, f"The bot did not do {name}:\n{screen}"

    @property
    def holds(self):
        """The seconds of each, with the step in which it ended."""
        found = re.findall(r"^held (\S+) (\S+)$", self._process.log, re.M)
        return [(float(held), self._step_at(float(began) + float(held))) for began, held in found]

    def _step_at(self, moment):
        return next(name for began, name in reversed(self.steps) if began < moment)

    @property
    def peak(self):
        """The most MiB that it has had resident."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) / 1024


def _confirms(component):
    return component.get("custom_id", "").startswith(f"{requests.Confirm.verb}:")
