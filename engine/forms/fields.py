"""How a model's fields are asked for. Its annotations serve both forms and scenarios."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from engine.base.model import Model, Values
from engine.base.names import fold
from engine.base.text import clean, prose, quoted

MAX_NAME = 60
MAX_TEXT = 1000
MAX_ROWS = 25


class Mark(Enum):
    RARE = auto()
    """Left out of the first form, and offered under "More options"."""
    LAST = auto()
    """Asked after the fields that a subclass adds."""
    GM = auto()
    """Only the GM may set it. This has no effect on the fields of a row."""
    KEPT = auto()
    """The ruleset's own bookkeeping, never asked for."""
    ORG = auto()
    """An org's id, chosen by name."""


@dataclass(frozen=True)
class Choice:
    """One thing to choose. Among a field's annotations, it labels one of its literal values."""

    value: Any
    label: str
    hint: str = ""


def _cleaned(value: object) -> object:
    return clean(value) if isinstance(value, str) else value


def _in_paragraphs(value: object) -> object:
    return prose(value) if isinstance(value, str) else value


T = TypeVar("T")


def _distinct(rows: Sequence[T]) -> Sequence[T]:
    seen = set()
    names = (row if isinstance(row, str) else getattr(row, "name", None) for row in rows)
    for name in filter(None, names):
        if fold(name) in seen:
            raise ValueError(f"has {quoted(name)} twice. Give each its own name")
        seen.add(fold(name))
    return rows


def _visible(value: object) -> object:
    text = _cleaned(value)
    return "" if isinstance(text, str) and not fold(text) else text


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_visible)]
Phrase = Annotated[str, Field(max_length=MAX_NAME), BeforeValidator(_cleaned)]
Text = Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_in_paragraphs)]
"""It may hold several lines. `quotation` makes lines of a fact from it."""
Count = Annotated[int, Field(ge=0)]
OrgRef = Annotated[str, Mark.ORG]
Rows = Annotated[tuple[T, ...], Field(max_length=MAX_ROWS), AfterValidator(_distinct)]
"""A list on a sheet or an order. Rows that have a `name` must differ in it."""


class Kind(Enum):
    FLAG = auto()
    NUMBER = auto()
    TEXT = auto()
    """Text, or a literal. With choices, one of them."""
    LIST = auto()
    """Several texts or literals. With choices, any of them."""
    AMOUNTS = auto()
    """A number for each of several names: `dict[Name, int]`. Choices fix the names."""
    RECORD = auto()
    """Another model, whose questions are its `row`."""
    ROWS = auto()
    TABLE = auto()
    """Keys and values of any kind, which are left for another model to read."""


@dataclass(frozen=True)
class Question:
    key: str
    kind: Kind
    label: str
    hint: str
    required: bool
    default: Any
    marks: frozenset[Mark]
    low: int | None = None
    high: int | None = None
    """The range of a number, or of each amount."""
    length: int | None = None
    """The most characters in a text, or entries in a list."""
    choices: tuple[Choice, ...] | None = None
    row: tuple["Question", ...] = ()


@cache
def questions(model: type[Model]) -> tuple[Question, ...]:
    asked = (_question(key, info) for key, info in model.model_fields.items() if key != "action")
    in_order = sorted(asked, key=lambda question: Mark.LAST in question.marks)
    return tuple(question for question in in_order if Mark.KEPT not in question.marks)


def answers_of(model: Model, *, defaults: bool = True) -> Values:
    """The fields that its form asks for, as JSON."""
    asked = {each.key for each in questions(type(model))}
    return model.model_dump(mode="json", include=asked, exclude_defaults=not defaults)


def org_keys(model: type[Model]) -> set[str]:
    """The keys of the fields that name orgs."""
    return {each.key for each in questions(model) if Mark.ORG in each.marks}


def _question(key: str, info: FieldInfo) -> Question:
    annotation, notes = _unwrap(info.annotation, list(info.metadata))
    length = _limit(notes, "max_length")
    container = get_origin(annotation)
    if container in (tuple, dict):
        entry = get_args(annotation)[1 if container is dict else 0]
        annotation, notes = _unwrap(entry, notes)
    marks = frozenset(note for note in notes if isinstance(note, Mark))
    has_rows = isinstance(annotation, type) and issubclass(annotation, Model)
    if container is tuple:
        kind = Kind.ROWS if has_rows else Kind.LIST
    elif container is dict:
        kind = Kind.TABLE if annotation is Any else Kind.AMOUNTS
    elif has_rows:
        kind = Kind.RECORD
    else:
        kind = {bool: Kind.FLAG, int: Kind.NUMBER}.get(annotation, Kind.TEXT)
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    return Question(
        key=info.alias or key,
        kind=kind,
        label=info.title or _label(info.alias or key),
        hint=info.description or "",
        required=info.is_required(),
        default=to_jsonable_python(default),
        marks=marks,
        low=_limit(notes, "ge"),
        high=_limit(notes, "le"),
        length=length,
        choices=_literal_choices(annotation, notes),
        row=questions(annotation) if has_rows and Mark.KEPT not in marks else (),
    )


def _unwrap(annotation: Any, notes: list[Any]) -> tuple[Any, list[Any]]:
    """The type under `Annotated` and `| None`, with all its annotations."""
    inner, *rest = get_args(annotation) or [None]
    if get_origin(annotation) is Annotated:
        for note in rest:
            notes = [*notes, *(note.metadata if isinstance(note, FieldInfo) else [note])]
        return _unwrap(inner, notes)
    if get_origin(annotation) in (Union, UnionType) and rest == [NoneType]:
        return _unwrap(inner, notes)
    return annotation, notes


def _limit(notes: list[Any], name: str) -> int | None:
    return next((getattr(note, name) for note in notes if hasattr(note, name)), None)


def _literal_choices(annotation: Any, notes: list[Any]) -> tuple[Choice, ...] | None:
    if get_origin(annotation) is not Literal:
        return None
    labelled = {note.value: note for note in notes if isinstance(note, Choice)}
    return tuple(
        labelled.get(value) or Choice(value, _label(str(value))) for value in get_args(annotation)
    )


def _label(key: str) -> str:
    return key.replace("_", " ").capitalize()
