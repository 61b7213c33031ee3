"""A place inside a form's answers: the whole, a record, a list or one row, to any depth."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.forms.merging import TAG, earlier, tagged
from bot.widgets.inputs import asking, is_list
from engine.base.model import Refusal, Values
from engine.base.names import digest
from engine.forms.fields import MAX_ROWS, Choice, Kind, Question

Path = tuple[int, ...]
"""A question's number, then a row's, and so on."""

MOVED = "That list has changed since. Look at it again."
NEW_NAME = asking("name", "Name")


@dataclass(frozen=True)
class Place:
    """`values` is the record that holds it: for a list, the form or row that it belongs to."""

    asked: Sequence[Question]
    values: Values
    question: Question | None = None
    """The list, if the place is one."""
    trail: tuple[str, ...] = ()
    """The names of the lists and rows on the way to it."""
    was: Values = field(default_factory=dict)
    """What `values` was before the draft, where that is known."""

    @property
    def items(self) -> Any:
        assert self.question
        empty: Any = {} if self.question.kind is Kind.AMOUNTS else []
        return self.values.setdefault(self.question.key, tagged(self.question.default) or empty)

    @property
    def is_row(self) -> bool:
        return not self.question and TAG in self.values

    @property
    def tag(self) -> str:
        """Names the row that it is or is in, so that a button never acts on another."""
        return str(self.values.get(TAG, ""))


def find(
    asked: Sequence[Question],
    values: Values,
    path: Path,
    *,
    new: str = "",
    was: Values | None = None,
) -> Place:
    """Changing the place changes `values`. A row after the last is added, if `new` tags it."""
    place = Place(asked, values, was=was or {})
    for step in path:
        place = _row(place, place.question, step, new) if place.question else _list(place, step)
    return place


def _list(place: Place, number: int) -> Place:
    if number >= len(place.asked) or not is_list(place.asked[number]):
        raise Refusal(MOVED)
    question = place.asked[number]
    if question.kind is Kind.RECORD:
        record = place.values[question.key] = place.values.get(question.key) or {}
        was = place.was.get(question.key) or {}
        return Place(_asked(question), record, None, (*place.trail, question.label), was)
    return replace(place, question=question, trail=(*place.trail, question.label))


def _row(place: Place, question: Question, number: int, new: str) -> Place:
    rows, limit = place.items, question.length or MAX_ROWS
    if question.kind is not Kind.ROWS or number >= len(rows) + bool(new):
        raise Refusal(MOVED)
    if number == len(rows):
        if len(rows) >= limit:
            raise Refusal(f"{question.label} can hold at most {limit}. Remove one first.")
        rows.append({TAG: new})
    row = rows[number]
    trail = (*place.trail, row.get("name") or f"{number + 1}")
    return Place(_asked(question), row, None, trail, earlier(row, place.was.get(question.key)))


def _asked(question: Question) -> list[Question]:
    return [each for each in question.row if each.choices != () or each.required]


def at(path: Path, entry: int = 0) -> str:
    """A place, and one of its lines or one of its modals."""
    return f"{'.'.join(map(str, path))}/{entry}"


def parse(text: str) -> tuple[Path, int]:
    path, _, entry = text.partition("/")
    steps = tuple(int(step) for step in path.split(".") if step.isdecimal())
    return steps, int(entry) if entry.isdecimal() else 0


def lines_of(place: Place) -> dict[str, Choice]:
    """The names in a list of amounts, by the id of their input."""
    assert place.question
    named = {choice.value: choice for choice in place.question.choices or ()}
    own = {name: Choice(name, name) for name in place.items if name not in named}
    return {digest(name): choice for name, choice in (named | own).items()}


def amount(question: Question, key: str, line: Choice, *, required: bool = False) -> Question:
    hint = line.hint or ("" if required else "Leave it empty to remove it.")
    return Question(
        key, Kind.NUMBER, line.label, hint, required, None, frozenset(), question.low, question.high
    )
