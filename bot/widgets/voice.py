"""The GM's news as Markdown: a quote that keeps emphasis, lists and links, and escapes the rest.

Each line is parsed on its own and written out afresh, so no mark is left open.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt

from bot.widgets.markdown import markdown
from engine.base.text import VOICE

Escape = Callable[[str], str]

_ITEM = re.compile(r"([-*+•]|(?P<number>\d{1,2})[.)]) ")
_ADDRESS = re.compile(r"https?://[^\s<>\\`]+")
# In running text, an address does not take the punctuation after it, or a bracket around it.
_BARE_ADDRESS = re.compile(r"(https?://(?:[^\s<>\\`()]|\([^\s<>\\`()]*\))+(?<![.,;:!?'\"’”]))")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Percent-encoding could make a line too long for a message."""
        return url

    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.fullmatch(url))


_PARSER = _Parser("zero").enable(["emphasis", "strikethrough", "link", "autolink", "escape"])


def is_voiced(line: str) -> bool:
    return line.startswith(VOICE)


def quote(line: str, escape: Escape = markdown) -> str:
    """Takes one of the lines that `voiced` makes."""
    text, marker = line.removeprefix(f"{VOICE}>").strip(), ""
    if item := _ITEM.match(text):
        text, marker = text[item.end() :], f"{item['number']}. " if item["number"] else "- "
    return f"> {marker}{_inline(text, escape)}"


def _inline(text: str, escape: Escape) -> str:
    written, address = [], None
    for token in _PARSER.parseInline(text)[0].children or ():
        if token.type == "text":
            written.append(escape(token.content) if address else _linked(token.content, escape))
        elif token.markup == "autolink":
            continue  # its text is its address, which is linked like any other
        elif token.type == "link_open":
            address = token.attrGet("href")
            written.append("[" if address else "")
        elif token.type == "link_close":
            written.append(f"](<{address}>)" if address else "")
            address = None
        else:
            written.append(token.markup)
    return "".join(written)


def _linked(text: str, escape: Escape) -> str:
    parts = enumerate(_BARE_ADDRESS.split(text))
    return "".join(f"<{part}>" if number % 2 else escape(part) for number, part in parts)
