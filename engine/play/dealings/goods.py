"""Goods as people type them in one box, such as "2 material, 1 territory"."""

import re
from collections import Counter
from collections.abc import Mapping

from engine.api.org import Good
from engine.base.model import Refusal
from engine.base.names import matches
from engine.base.numbers import whole
from engine.base.text import clean, listed, quoted
from engine.forms.answers import excerpt

# A comma between two digits is part of a number, and a name may hold any of these marks.
_BETWEEN = re.compile(r"(?:(?<!\d),|,(?!\d)|[;+&]| and )(?= ?\d|$)")
_AMOUNT = re.compile(r"(?P<amount>\d+(?:[, ]\d{3}\b)*) ?(?P<name>.+)?")


def read(typed: str, goods: Mapping[str, Good]) -> dict[str, int]:
    """Names may be cut short, or left out where there is only one."""
    labels = {key: good.label for key, good in goods.items()}
    amounts = Counter[str]()
    for part in filter(None, map(str.strip, _BETWEEN.split(clean(typed)))):
        found = _AMOUNT.fullmatch(part)
        amount = whole(found["amount"]) if found else None
        meant = matches(found["name"], labels) if found and found["name"] else list(labels)
        if amount is None or (amount and len(meant) != 1):
            raise Refusal(f"{quoted(excerpt(part))} is not an amount of goods. {how(goods)}")
        if amount:
            amounts[meant[0]] += amount
    return dict(amounts)


def written(amounts: Mapping[str, int], goods: Mapping[str, Good]) -> str:
    return ", ".join(f"{n} {goods[key].label}" for key, n in amounts.items() if key in goods)


def how(goods: Mapping[str, Good]) -> str:
    if not goods:
        return "Nothing can change hands here."
    if len(goods) == 1:
        return f"Type how much {next(iter(goods.values())).label}."
    names = (good.label.split()[0].lower() for good in list(goods.values())[:2])
    return f"Such as: {', '.join(f'{n} {name}' for n, name in zip((2, 1), names, strict=True))}"


def held(goods: Mapping[str, Good]) -> str:
    return f"You have {listed(f'{good.held} {good.label}' for good in goods.values())}."
