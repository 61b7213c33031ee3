"""`orgturn try` as a process, and a person at its page."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from bot.cli import TRY_EXTRA

ROOT = Path(__file__).parents[2]

needs_the_extra = pytest.mark.skipif(
    not all(map(find_spec, TRY_EXTRA)) or sys.platform == "win32",
    reason="It needs the try extra, and a system that can send a child Ctrl-C.",
)


@contextmanager
def trying(folder, *arguments, **environment):
    """Yields the process and the address that it printed. Its temporary files go in `folder`."""
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "try", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(folder)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = next((line for line in process.stdout if line.startswith("http")), None)
            assert address, process.stderr.read()
            yield process, address.strip()
        finally:
            process.kill()


def interrupt(process):
    """Ctrl-C. Returns the exit status, and what was written to stderr."""
    process.send_signal(signal.SIGINT)
    complaints = process.communicate(timeout=60)[1]
    return process.returncode, complaints


class Visitor:
    """Finds things by the words on them, and uses the lowest on the page."""

    def __init__(self, page, address):
        self.page = page
        self.channel = page.locator("#channel-message-list")
        page.goto(address)
        self._settle()

    @property
    def latest(self):
        return self.channel.locator("> *").last.inner_text()

    @property
    def everything(self):
        return self.channel.inner_text()

    def become(self, name):
        self.page.get_by_label("Viewing as", exact=True).select_option(label=name)
        self._settle()

    def press(self, label):
        self._front().get_by_role("button", name=label, exact=True).last.click()
        self._settle()

    def choose(self, menu, option):
        self._front().get_by_role("combobox", name=menu).last.click()
        self.page.get_by_role("option", name=option).last.click()
        self._settle()

    def fill(self, label, text):
        self._front().get_by_role("textbox", name=label).fill(text)

    def command(self, command, **options):
        """Types a slash command. An option is text, or the path of a file."""
        composer = self.page.locator("#channel-composer")
        composer.get_by_label("Message", exact=True).fill(f"/{command}")
        self.page.get_by_role("option", name=command).first.click()
        for option, value in options.items():
            field = composer.locator(f"input[data-option={option}]")
            if not field.count():
                composer.get_by_role("button", name=re.compile(r"^\+\d")).click()
                self.page.get_by_role("option", name=re.compile(f"^{option}")).click()
            if isinstance(value, Path):
                field.set_input_files(value)
            else:
                field.fill(value)
                if field.get_attribute("role") == "combobox":
                    # The page ignores Enter while it waits for suggestions.
                    self.page.get_by_role("option", name=value).first.wait_for()
            self._settle()
        composer.locator(".command-chip").press("Enter")
        composer.locator(".command-chip").wait_for(state="hidden")
        self._settle()

    def download(self, folder):
        with self.page.expect_download() as started:
            self.channel.get_by_role("button", name="Download").last.click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def resolve(self):
        self.become("GM")
        self.press("Open my seat")
        self.press("Resolve…")
        self.press(re.compile(r"^Resolve \w"))

    def _front(self):
        dialog = self.page.get_by_role("dialog")
        return dialog if dialog.count() else self.channel

    def _settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")
