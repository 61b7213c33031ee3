"""The limits on one line of an export, which are checked before any of it is worked on."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from math import isfinite
from typing import Any

from bot.store.order_authors import person_of
from engine.base.model import Refusal, Values
from engine.base.text import ASIDE, BOLD, clean, quoted
from engine.forms.answers import BadAnswer, Path
from engine.forms.fields import MAX_NAME, MAX_TEXT, Kind, Question, questions
from engine.play import rulings
from engine.play.campaign import SOMEONE
from engine.rulesets import RULESETS

MAX_DEPTH, MAX_VALUES = 32, 250_000
MAX_STRING, MAX_PROSE = 2 * MAX_TEXT, 100_000
"""The most characters in a text, and in a line that the rules wrote."""
TOO_DEEP = f"nests more than {MAX_DEPTH} levels deep, which no export does"

_OPEN_ENDED = {("facts",)} | {
    (campaign, key) for campaign in ("state", "before") for key in ("prompts", "locks", "shelves")
}
"""Play can make any number of these, so each is counted alone. They are read with `FailFast`."""


def invalid(at: Path, problem: str) -> Refusal:
    # Keys are cut short first, as tidying a long one for the message is slow.
    short = tuple(part[: 2 * MAX_NAME] if isinstance(part, str) else part for part in at)
    return Refusal(BadAnswer(short, problem, ()).by_key)


def check(document: Values) -> None:
    """Bounds a document's size, and keeps out the characters that nobody can type."""
    _counted(document, (), 0)


def _counted(values: Values | list[Any], at: Path, count: int) -> int:
    """Checks and counts values. The count is limited, as each wrong one makes a large error."""
    if len(at) >= MAX_DEPTH:
        raise invalid(at[:4], TOO_DEEP)
    if (count := count + len(values)) > MAX_VALUES:
        raise invalid(at, f"takes the line past its limit of {MAX_VALUES:,} values")
    if isinstance(values, dict):
        if person_of(values) is not None:
            raise invalid((*at, "by"), f"cannot be a person's id. Use {quoted(SOMEONE)}")
        for name in values:
            if len(name) > MAX_STRING or not name.isprintable():
                _check_text(name, (*at, name), MAX_STRING)
    alone = at in _OPEN_ENDED
    for key, value in values.items() if isinstance(values, dict) else enumerate(values):
        if isinstance(value, str):
            if len(value) > MAX_STRING or not value.isprintable():
                _check_string(value, (*at, key))
        elif isinstance(value, dict | list):
            if alone:
                _counted(value, (*at, key), 0)
            elif value:
                count = _counted(value, (*at, key), count)
        elif isinstance(value, float) and not isfinite(value):
            raise invalid((*at, key), "is too large, or not a number")
    return count


def _check_string(text: str, at: Path) -> None:
    # Only lines that the rules wrote, in a fact or a kept report, carry the marks of emphasis.
    if isinstance(at[-1], int) and at[-2] in ("lines", "details"):
        _check_text(text, at, MAX_PROSE, allowed=BOLD + ASIDE)
    else:
        _check_text(text, at, MAX_STRING, allowed="\n" if at[-1] in _long_texts() else "")


def _check_text(text: str, at: Path, limit: int, allowed: str = "") -> None:
    if len(text) > limit:
        raise invalid(at, "is too long. Shorten it")
    for mark in allowed:
        text = text.replace(mark, "")
    if text.isprintable():
        return
    for each in sorted(set(text)):
        if not clean(each) and unicodedata.category(each) != "Zs":
            raise invalid(at, f"has the control character U+{ord(each):04X}. Remove it")


@cache
def _long_texts() -> set[str]:
    """The keys of the texts in which people may write paragraphs."""

    def keys(asked: Iterable[Question]) -> Iterator[str]:
        for question in asked:
            if question.kind is Kind.TEXT and (question.length or 0) > MAX_NAME:
                yield question.key
            yield from keys(question.row)

    models = [
        model
        for ruleset in RULESETS.values()
        for model in (ruleset.org, ruleset.rules, *ruleset.orders, *ruleset.acts)
    ]
    return {key for model in (*rulings.SHARED_ACTS, *models) for key in keys(questions(model))}
