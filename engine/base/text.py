"""Words for people.

Every string in the engine is plain text, which whoever shows it must escape whole. Emphasis is
marked by control characters that `clean` removes from what people type, so nobody can forge it.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

BOLD = "\x02"
ASIDE = "\x04"
VOICE = "\x08"
MAX_LINES = 20
_CELLS = 8

# Normalizing a run of accents takes quadratic time, so it is skipped for text too long for a field.
_MAX_NORMALIZED = 4000

# Controls, lone surrogates, and the marks that reorder or hide text. Joiners stay, for emoji.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


def clean(typed: str) -> str:
    """One line of visible text."""
    return _composed(_visible(typed))


def prose(typed: str) -> str:
    """Visible text in paragraphs. Lines past the limit join the last one, so no word is lost."""
    if len(typed) > _MAX_NORMALIZED:
        return clean(typed)
    lines = "\n".join(map(_visible, typed.splitlines())).strip()
    *first, last = re.sub("\n{3,}", "\n\n", lines).split("\n", MAX_LINES - 1)
    return _composed("\n".join([*first, _visible(last)]))


def _visible(typed: str) -> str:
    return " ".join(_UNSEEN.sub("", " ".join(typed.split())).split())


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text) if len(text) <= _MAX_NORMALIZED else text


def bold(text: object) -> str:
    return f"{BOLD}{plain(str(text))}{BOLD}"


def aside(line: str) -> str:
    """A whole line in small print."""
    return ASIDE + line


def voiced(text: str) -> list[str]:
    """The GM's own Markdown, as a quote. Whoever shows it may keep its emphasis and links."""
    return [f"{VOICE}> {line}".rstrip() for line in text.split("\n")]


def plain(text: str) -> str:
    return text.replace(BOLD, "").replace(ASIDE, "").replace(VOICE, "")


def quoted(text: str) -> str:
    """The text in quotes, joined into one line."""
    return f"“{' '.join(_lines(text))}”"


def quotation(text: str) -> list[str]:
    """What someone wrote, with each line in its own quotes so that none passes for the bot's."""
    return [quoted(line) for line in _lines(text)]


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line]


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def counted_dice(number: int) -> str:
    return counted(number, "die", "dice")


def listed(items: Iterable[str], last: str = "and") -> str:
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def filled(sections: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Only the headings that have lines."""
    return {heading: lines for heading, lines in sections.items() if lines}


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


def bar(done: int, total: int) -> str:
    """A progress bar with its figures."""
    return f"{_cells(done, total, _CELLS)} {done}/{total}"


def gauge(value: int, low: int, high: int) -> str:
    """A bar for a value in a range. A small range has a cell for each point, like a clock."""
    cells = min(high - low, _CELLS)
    figures = f"{value}/{high}" if low == 0 else f"{value} ({low} to {high})"
    return f"{_cells(value - low, high - low, cells)} {figures.replace('-', '−')}"


def _cells(done: int, total: int, cells: int) -> str:
    """They are empty only at none, and full only at all."""
    full = cells if done >= total else max(cells * done // total, min(done, 1))
    return f"{'▰' * full}{'▱' * (cells - full)}"
