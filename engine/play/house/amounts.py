"""A cost or an outcome's changes as people type them in one box, such as "-2 Trade, +1 Heat"."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engine.base.model import Refusal
from engine.base.names import matches
from engine.base.numbers import sign, whole
from engine.base.text import clean, quoted
from engine.forms.answers import excerpt
from engine.forms.fields import Choice

_AMOUNT = r"[-+−–]? ?\d+(?:,\d{3})*"
_EITHER_WAY = (
    re.compile(rf"(?P<by>{_AMOUNT}) ?(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?):? (?P<by>{_AMOUNT})"),
)
_BETWEEN = re.compile(r"(?<!\d),|,(?!\d)|;| and ")


def read(lines: Iterable[str], choices: Sequence[Choice], *, signed: bool) -> dict[str, int]:
    """Names may be cut short. One that fits nothing is left for the form to refuse."""
    labels = {choice.value: choice.label for choice in choices}
    amounts, advice = dict[str, int](), how(choices, signed=signed)
    for line in map(clean, lines):
        # A name may itself hold a comma.
        parts = [line] if _known(line, labels) else _BETWEEN.split(line)
        for part in filter(None, map(str.strip, parts)):
            found = _known(part, labels) or next(iter(_readings(part)), None)
            if not found or (signed and not sign(found[1])):
                needs = "an amount with + or -" if signed else "an amount"
                raise Refusal(f"{quoted(excerpt(part))} needs {needs}, and a name. {advice}")
            amounts[found[0]] = amounts.get(found[0], 0) + (whole(found[1]) or 0)
    return amounts


def written(amounts: Mapping[str, int], choices: Sequence[Choice], *, signed: bool) -> list[str]:
    labels = {choice.value: choice.label for choice in choices}
    return [f"{by:{'+' if signed else ''}} {labels.get(key, key)}" for key, by in amounts.items()]


def how(choices: Sequence[Choice], *, signed: bool) -> str:
    if not choices:
        return "Add a track first."
    name = excerpt(choices[0].label)
    return f"One on each line, such as: {'-2' if signed else '1'} {name}"


def _readings(text: str) -> list[tuple[str, str]]:
    found = filter(None, (pattern.fullmatch(text) for pattern in _EITHER_WAY))
    return [(each["name"], each["by"]) for each in found if whole(each["by"]) is not None]


def _known(text: str, labels: Mapping[str, str]) -> tuple[str, str] | None:
    meant = ((matches(name, labels), by) for name, by in _readings(text))
    return next(((keys[0], by) for keys, by in meant if len(keys) == 1), None)
