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
from engine.play.filed import SOMEONE
from engine.rulesets import RULESETS

MAX_DEPTH, MAX_VALUES = 32, 250_000
MAX_STRING, MAX_PROSE = 2 * MAX_TEXT, 100_000
"""The most characters in a text, and in a line that the rules wrote."""
TOO_DEEP = f"nests more than {MAX_DEPTH} levels deep, which no export does"

_PATCHES = {("patch",), ("rest",)}
_OPEN_ENDED = {("facts",), *_PATCHES} | {
    (campaign, key)
    for campaign in ("state", "before")
    for key in ("prompts", "for_next_report", "locks", "shelves")
}
"""Play can make any number of these, so each is counted alone. They are read with `FailFast`."""
_WRITTEN_BY_RULES: dict[str | int, type] = {
    "lines": int,
    "details": int,
    "notes": int,
    "skipped": str,
}
"""The only lists and tables whose texts may carry the marks of emphasis, with their keys' type."""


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
                _check_alone(value, (*at, key))
            elif value:
                count = _counted(value, (*at, key), count)
        elif isinstance(value, float) and not isfinite(value):
            raise invalid((*at, key), "is too large, or not a number")
    return count


def _check_alone(entry: Values | list[Any], at: Path) -> None:
    """An edit's value is checked as it would be at the place where the edit puts it."""
    match entry:
        case [how, [*path], value] if at[:-1] in _PATCHES and all(map(_is_key, path)):
            _counted([how, path], at, 0)
            if isinstance(value, str):
                _check_string(value, (*at, *path))
            else:
                _counted(value if isinstance(value, dict | list) else [value], (*at, *path), 0)
        case _:
            _counted(entry, at, 0)


def _is_key(step: object) -> bool:
    return isinstance(step, str | int)


def _check_string(text: str, at: Path) -> None:
    if (
        len(at) > 1
        and at[-2] in _WRITTEN_BY_RULES
        and isinstance(at[-1], _WRITTEN_BY_RULES[at[-2]])
    ):
        _check_text(text, at, MAX_PROSE, allowed=BOLD + ASIDE)
    else:
        # Whether a text of an event may have paragraphs is seen once it has been worded.
        is_long = at[-1] in _long_texts() or "event" in at or "secret" in at
        _check_text(text, at, MAX_STRING, allowed="\n" if is_long else "")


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
