"""Numbers that a draft changes: "+2" typed over 8, and the "8 → 10" that shows it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.forms.merging import earlier
from bot.widgets import inputs
from engine.base.model import Values
from engine.base.numbers import sign, whole
from engine.base.text import signed
from engine.forms.fields import Kind, Question
from engine.forms.form import worded


class Adjusted(NamedTuple):
    answers: Values
    """For each number that was typed as a change, what it comes to."""
    problem: str
    """Why some of them were left as they were."""


def adjusted(asked: Sequence[Question], typed: inputs.Typed, held: Values) -> Adjusted:
    """Applies each signed number to the one `held` under its key.

    It is applied only to the number that the modal showed, so sending a modal twice adds once.
    """
    answers, problems, texts = {}, [], inputs.by_key(typed)
    for question in asked:
        key, text = question.key, texts.get(question.key)
        if question.kind is not Kind.NUMBER or key not in held or not isinstance(text, str):
            continue
        now, change = held[key], whole(text)
        if change is None or not _is_change(question, text, change, typed):
            continue
        answers[key] = now
        if not inputs.showed(typed, key, now) or isinstance(now, str):
            state = f"{question.label} is now {worded(question, now)}"
            problems.append(f"{state}, so {signed(change)} was not applied to it.")
        elif now and (now < 0 or _may_be_negative(question)):
            meanings = f"{change} or {now + change}"
            problems.append(f"{question.label}: {signed(change)} could mean {meanings}.")
        else:
            answers[key] = (now or 0) + change
    advice = ["Type the number that you want."] if problems else []
    return Adjusted(answers, " ".join([*problems, *advice]))


def _is_change(question: Question, text: str, number: int, typed: inputs.Typed) -> bool:
    """A minus belongs to a number that may be negative, or that the modal opened with."""
    if sign(text) == "-":
        return not (_may_be_negative(question) or inputs.showed(typed, question.key, number))
    return sign(text) == "+"


def _may_be_negative(question: Question) -> bool:
    return question.low is None or question.low < 0


def arrow(was: Any, now: Any) -> str:
    """Such as "8 → 10", or nothing unless one number has become another."""
    return f"{was} → {now}" if type(was) is type(now) is int and was != now else ""


def arrows(asked: Sequence[Question], was: Values, now: Values) -> Iterator[str]:
    """Every changed number, by name, however deep in a list it is."""
    for question in asked:
        old, new = was.get(question.key), now.get(question.key)
        if question.kind is Kind.ROWS:
            for number, row in enumerate(new or (), 1):
                name = row.get("name") or number
                for each in arrows(question.row, earlier(row, old), row):
                    yield f"{name} › {each}"
        elif question.kind is Kind.AMOUNTS:
            labels = {choice.value: choice.label for choice in question.choices or ()}
            for name, amount in (new or {}).items():
                if moved := arrow((old or {}).get(name), amount):
                    yield f"{labels.get(name, name)}: {moved}"
        elif question.kind is Kind.NUMBER and (moved := arrow(old, new)):
            yield f"{question.label}: {moved}"
