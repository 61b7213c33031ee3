"""The one place where text becomes Discord's Markdown. All of it is escaped, whoever wrote it."""

import re

from engine.base.text import ASIDE, BOLD

_TAG = "\x03"
"""Wraps a mention or a time. Like `BOLD`, it cannot be typed."""

_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|^[-#+]|(?<=^\d)\.|(?<=^\d\d)\.")
# A backslash keeps an address from becoming a link and, unlike a hidden space, is not displayed.
_LINK = re.compile(r"(?<=:)/(?=/)|\.(?=gg/|com/invite)|(?<=www)\.", re.I)
_PING = re.compile(r"@(?=everyone|here)", re.I)
_TAGGED = re.compile(rf"{_TAG}([@#]\d+|t:\d+:[A-Za-z]){_TAG}")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc](?:[^\x00-\x7f]| (?=[\u0590-\u08ff]))*"
)
# Whatever the patterns above can match has one of these in it, or "www.".
_SPECIAL = re.compile(rf"[\\*_~|`\[\]<>@/{_TAG}\u0590-\u08ff\ufb1d-\ufefc]")
_OPENING = re.compile(r"[-#+]|\d\d?\.")


def markdown(text: str) -> str:
    text = text.replace("\n", " ").replace(ASIDE, "")
    # Most lines need nothing, and finding that out takes a tenth of the time.
    if _SPECIAL.search(text) or _OPENING.match(text) or "www." in text.lower():
        text = _escaped(text)
    return text.replace(BOLD, "**")


def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    inert = _PING.sub("@\u200b", _LINK.sub(r"\\\g<0>", escaped))
    # Isolated, or a right-to-left name would pull the numbers beside it out of order.
    ordered = _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", inert)
    return _TAGGED.sub(r"<\1>", ordered)


def mention(user: int | str) -> str:
    """Shows the person's name. It pings nobody."""
    return f"{_TAG}@{user}{_TAG}"


def channel(channel_id: int) -> str:
    return f"{_TAG}#{channel_id}{_TAG}"


def date(at: int) -> str:
    """Each reader sees it in their own time zone."""
    return f"{_TAG}t:{at}:F{_TAG}"


def countdown(at: int) -> str:
    """Such as "in 2 days", which Discord keeps up to date."""
    return f"{_TAG}t:{at}:R{_TAG}"
