"""A cost or an outcome's changes as people type them in one box, such as "-2 Trade, +1 Heat"."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engine.base.model import Refusal
from engine.base.numbers import sign, whole
from engine.base.text import quoted
from engine.forms import tallies
from engine.forms.answers import excerpt
from engine.forms.fields import Choice

_BETWEEN = r"(?<!\d),|,(?!\d)|;| and | & "


def read(lines: Iterable[object], choices: Sequence[Choice], *, signed: bool) -> dict[str, int]:
    """Names may be cut short. One that fits nothing is left for the form to refuse."""
    labels, amounts = {choice.value: choice.label for choice in choices}, Counter[str]()
    for part in (part for line in lines for part in tallies.parts(str(line), labels, _BETWEEN)):
        key, amount = tallies.entry(part, labels) or ("", "")
        if not key or (signed and not sign(amount)):
            needs = "a whole amount with + or -" if signed else "a whole amount"
            advice = how(choices, signed=signed)
            raise Refusal(f"{quoted(excerpt(part))} needs {needs}, and a name. {advice}")
        amounts[key] += whole(amount) or 0
    return dict(amounts)


def written(amounts: Mapping[str, int], choices: Sequence[Choice], *, signed: bool) -> list[str]:
    labels = {choice.value: choice.label for choice in choices}
    return [f"{by:{'+' if signed else ''}} {labels.get(key, key)}" for key, by in amounts.items()]


def how(choices: Sequence[Choice], *, signed: bool) -> str:
    if not choices:
        return "Add a track first."
    name = excerpt(choices[0].label)
    return f"One on each line, such as: {'-2' if signed else '1'} {name}"
