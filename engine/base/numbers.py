"""Whole numbers as people type them."""

import re

from engine.base.text import clean

_MAX_NUMBER_LENGTH = 30
_PLAIN = str.maketrans("\u2212\u2013\uff0d\uff0b\uff0c", "---+,")
_WHOLE = re.compile(r"([-+]?) ?(\d+|(?!0)\d{1,3}(?:(?:,\d{3})+|(?: \d{3})+))(?:\.0)?")


def whole(typed: str) -> int | None:
    """Reads any script's digits, and thousands. It gives None for the unclear "1,5" or "1.000"."""
    found = _read(typed)
    return int(found[1] + re.sub("[, ]", "", found[2])) if found else None


def sign(typed: str) -> str:
    """The "+" or "-" that a whole number was typed with, if any."""
    found = _read(typed)
    return found[1] if found else ""


def _read(typed: str) -> re.Match[str] | None:
    text = clean(typed)
    return _WHOLE.fullmatch(text.translate(_PLAIN)) if len(text) <= _MAX_NUMBER_LENGTH else None
