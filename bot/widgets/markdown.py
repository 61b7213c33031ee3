"""Text as Discord's Markdown. All of it is escaped, whoever wrote it. See `voice` for news."""

import re

from engine.base.text import ASIDE, BOLD, VOICE

_TAG_MARK = "\x03"
"""Stands on both sides of a mention or a time. Like `BOLD`, it cannot be typed."""

_MARKDOWN_SYNTAX = re.compile(r"[\\*_~|`\[\]<>]|^[-#+]|(?<=^\d)\.|(?<=^\d\d)\.")
# A backslash keeps an address from becoming a link and, unlike a hidden space, is not displayed.
_LINK = re.compile(r"(?<=:)/(?=/)|\.(?=gg/|com/invite)|(?<=www)\.", re.I)
_PING = re.compile(r"@(?=everyone|here)", re.I)
_TAGGED = re.compile(rf"{_TAG_MARK}([@#]\d+|t:\d+:[A-Za-z]){_TAG_MARK}")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc](?:[^\x00-\x7f]| (?=[\u0590-\u08ff]))*"
)
# Whatever the patterns above can match has one of these in it, or "www.".
_SPECIAL = re.compile(rf"[\\*_~|`\[\]<>@/{_TAG_MARK}\u0590-\u08ff\ufb1d-\ufefc]")
_LIST_OR_HEADING = re.compile(r"[-#+]|\d\d?\.")


def markdown(text: str) -> str:
    text = text.replace("\n", " ").replace(ASIDE, "").replace(VOICE, "")
    # Most lines need nothing, and finding that out takes a tenth of the time.
    if _SPECIAL.search(text) or _LIST_OR_HEADING.match(text) or "www." in text.lower():
        text = _escaped(text)
    return text.replace(BOLD, "**")


def _escaped(text: str) -> str:
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)
    inert = _PING.sub("@\u200b", _LINK.sub(r"\\\g<0>", escaped))
    # Isolated, or a right-to-left name would pull the numbers beside it out of order.
    ordered = _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", inert)
    return _TAGGED.sub(r"<\1>", ordered)


def mention(user: int | str) -> str:
    """Shows the person's name. It pings nobody."""
    return f"{_TAG_MARK}@{user}{_TAG_MARK}"


def channel(channel_id: int) -> str:
    return f"{_TAG_MARK}#{channel_id}{_TAG_MARK}"


def date(at: int) -> str:
    """Each reader sees it in their own time zone."""
    return f"{_TAG_MARK}t:{at}:F{_TAG_MARK}"


def countdown(at: int) -> str:
    """Such as "in 2 days", which Discord keeps up to date."""
    return f"{_TAG_MARK}t:{at}:R{_TAG_MARK}"
