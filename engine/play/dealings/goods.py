"""Goods as people type them in one box, such as "2 material, 1 territory"."""

from collections import Counter
from collections.abc import Mapping

from engine.api.org import Good
from engine.base.model import Refusal
from engine.base.names import matches
from engine.base.numbers import sign, whole
from engine.base.text import listed, quoted
from engine.forms import tallies
from engine.forms.answers import excerpt

# A comma between two digits is part of a number, and a name may hold any of these marks.
_BETWEEN = r"(?:(?<!\d),|,(?!\d)|[;+&]| and )(?= ?\d|$)"


def read(typed: str, goods: Mapping[str, Good]) -> dict[str, int]:
    """Names may be cut short, or left out where there is only one."""
    labels, amounts = {key: good.label for key, good in goods.items()}, Counter[str]()
    only = next(iter(goods)) if len(goods) == 1 else ""
    for part in tallies.parts(typed, labels, _BETWEEN):
        is_bare = whole(part) is not None
        key, written = (only, part) if is_bare else tallies.entry(part, labels) or ("", "")
        amount = whole(written)
        if amount is None or sign(written) == "-" or (amount and key not in goods):
            raise Refusal(f"{quoted(excerpt(part))} is not an amount of goods. {how(goods)}")
        if amount:
            amounts[key] += amount
    return dict(amounts)


def written(amounts: Mapping[str, int], goods: Mapping[str, Good]) -> str:
    return ", ".join(f"{n} {goods[key].label}" for key, n in amounts.items() if key in goods)


def how(goods: Mapping[str, Good]) -> str:
    if not goods:
        return "Nothing can change hands here."
    if len(goods) == 1:
        return f"Type how much {next(iter(goods.values())).label}."
    names = (_short(key, goods) for key in list(goods)[:2])
    return f"Such as: {', '.join(f'{n} {name}' for n, name in zip((2, 1), names, strict=True))}"


def held(goods: Mapping[str, Good]) -> str:
    return f"You have {listed(f'{good.held} {good.label}' for good in goods.values())}."


def _short(key: str, goods: Mapping[str, Good]) -> str:
    """Its first word, if that is enough."""
    word = goods[key].label.split()[0].lower()
    labels = {each: good.label for each, good in goods.items()}
    return word if word.isalpha() and matches(word, labels) == [key] else goods[key].label
