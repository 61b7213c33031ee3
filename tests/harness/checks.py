"""Discord's rules that the simulator does not enforce, and the tally of what went wrong."""

import json
import logging
import re
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from discord import InteractionResponseType as Response
from discord import MessageFlags

_SENDS_AND_EDITS = re.compile(
    r"POST /channels/\d+/messages|POST /webhooks/[^/]+/[^/]+|PATCH /.*/messages/[^/]+"
)


@dataclass
class Request:
    method: str
    path: str
    json: Any
    file_sizes: list[int]

    @property
    def token(self):
        """That of the interaction which this answers, if any."""
        parts = self.path.split("/")
        return parts[3] if parts[1] in ("interactions", "webhooks") else None

    @property
    def is_send(self):
        return self.method == "POST" and bool(re.fullmatch(r"/channels/\d+/messages", self.path))

    @property
    def is_mail(self):
        """Whether it sends or edits a message that answers no interaction."""
        return self.token is None and self.message is not None

    @property
    def notification(self):
        """The text with which this buzzes a phone. None, if it does not buzz."""
        if not self.is_send or self.json.get("flags", 0) & MessageFlags.suppress_notifications.flag:
            return None
        return self.json.get("content") or ""

    def response(self, *kinds):
        """The data of the first response to an interaction, if this is one of those kinds."""
        if self.path.endswith("/callback") and Response(self.json["type"]) in kinds:
            return self.json["data"]
        return None

    @property
    def message(self):
        """The message that this sends or edits, if any."""
        if _SENDS_AND_EDITS.fullmatch(f"{self.method} {self.path}"):
            return self.json
        return self.response(Response.channel_message, Response.message_update)


def breaches(request):
    """What is wrong with a request, in words."""
    if (message := request.message) is not None:
        mentions = message.get("allowed_mentions")
        if mentions is None or mentions.get("parse"):
            yield f"allowed_mentions is {mentions}, so people's text could ping"
        yield from _over(len(str(message.get("nonce", ""))), 25, "characters in a nonce")
    if request.is_mail:
        yield from _mail_breaches(request)
    if offer := request.response(Response.autocomplete_result):
        yield from _over(len(offer["choices"]), 25, "autocomplete choices")
        for choice in offer["choices"]:
            for text in (choice["name"], str(choice["value"])):
                yield from _over(len(text), 100, "characters in an autocomplete choice")
                if not text:
                    yield "an empty autocomplete choice"
    if request.method == "PUT" and request.path.endswith("/commands"):
        for command in request.json:
            yield from _command_breaches(command)
    for size in request.file_sizes:
        yield from _over(size, 10 * 2**20, "bytes in a file")


def _mail_breaches(request):
    allowed = request.json.get("allowed_mentions") or {}
    users, roles = ({*map(str, allowed.get(key, ()))} for key in ("users", "roles"))
    if request.notification == "":
        yield "a phone would buzz with no text"
    if unknown := set(re.findall(r"<@(\d+)>", json.dumps(request.json))) - users:
        yield f"{sorted(unknown)} are not in allowed_mentions, so would show as unknown-user"
    if request.is_send and users:  # even a silent message leaves a mention's badge
        yield f"{sorted(users)} would be pinged; name people in an edit"
    if stray := roles - set(re.findall(r"^<@&(\d+)> ", request.notification or "")):
        yield f"roles {sorted(stray)} could be pinged, and only one that opens a notification may"


def _command_breaches(command):
    where = f"in /{command['name']}"
    size = 0
    for part in _parts(command):
        size += sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        yield from _over(len(part.get("description", "")), 100, f"characters of help {where}")
        for key in ("options", "choices"):
            yield from _over(len(part.get(key, ())), 25, f"{key} {where}")
    yield from _over(size, 8000, f"characters {where}")


def _parts(command):
    yield command
    for part in (*command.get("options", ()), *command.get("choices", ())):
        yield from _parts(part)


def _over(count, limit, what):
    if count > limit:
        yield f"{count} {what}; Discord allows {limit}"


class Faults(logging.Handler):
    """Collects what should fail the test, where the bot cannot catch it."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self._found = []
        self._expected = {}

    def emit(self, record):
        self.add(f"{record.name} logged an error: {self.format(record)}")

    def add(self, fault):
        for pattern, seen in self._expected.items():
            if re.search(pattern, fault):
                seen.append(fault)
                return
        self._found.append(fault)

    def check(self):
        __tracebackhide__ = True
        found, self._found = self._found, []
        if found:
            raise AssertionError("\n\n".join(found))

    @contextmanager
    def expecting(self, pattern):
        seen = self._expected[pattern] = []
        try:
            yield seen
        finally:
            del self._expected[pattern]
        if not seen:
            raise AssertionError(f"Expected a fault like {pattern!r}, but none came.")
