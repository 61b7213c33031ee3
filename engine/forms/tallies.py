"""Amounts of named things on one line, such as "2 Gold, 1 Iron".

People choose the names, which may hold digits, commas and signs. So a name that is typed in full is
always read as that name.
"""

import re
from collections.abc import Iterator, Mapping

from engine.base.names import matches, named
from engine.base.numbers import whole
from engine.base.text import clean
from engine.forms.fields import MAX_NAME

_LONGEST_PART = 2 * MAX_NAME
_GAP = re.compile(r"(?<=\d)(?!\d)|(?<= )(?=[-+−–\d])")
"""Where an amount can end or begin."""


def parts(line: str, labels: Mapping[str, str], between: str) -> list[str]:
    """A line cut wherever the pattern `between` is found outside a name."""
    text, cuts = clean(line), [0]
    names = map(re.escape, sorted(labels.values(), key=len, reverse=True))
    for found in re.finditer("|".join((*names, f"(?P<between>{between})")), text, re.IGNORECASE):
        cuts += found.span() if found["between"] else ()
    spans = zip(cuts[::2], (*cuts[1::2], len(text)), strict=True)
    return [part for start, end in spans if (part := text[start:end].strip())]


def entry(part: str, labels: Mapping[str, str]) -> tuple[str, str] | None:
    """A key, and its amount as it was typed. A name that fits no one key is given back as it is."""
    readings = list(_readings(part))
    # The 7 of "7th Fleet" is no amount.
    guesses = [] if matches(part, labels) else readings
    for find, candidates in ((named, readings), (matches, guesses)):
        for name, amount in candidates:
            if len(keys := find(name, labels)) == 1:
                return keys[0], amount
    return next((each for each in guesses if not re.match(r"[.,]?\d", each[0])), None)


def _readings(part: str) -> Iterator[tuple[str, str]]:
    """Each name and amount that it could be, with the amount first, and then with it last."""
    gaps = _GAP.finditer(part) if len(part) <= _LONGEST_PART else ()
    halves = [(part[: gap.start()].strip(), part[gap.start() :].strip()) for gap in gaps]
    either_way = *((b, a) for a, b in halves), *((a.rstrip(":"), b) for a, b in halves)
    return ((name, amount) for name, amount in either_way if name and whole(amount) is not None)
