"""A model's questions as a modal's inputs, and what comes back as answers."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from discord import ComponentType, TextStyle

from bot.widgets.components import Json, label, option, part
from bot.widgets.controls import MAX_OPTIONS, chunked
from bot.widgets.markdown import markdown
from engine.base.model import Values
from engine.base.names import digest, matches
from engine.base.numbers import whole
from engine.base.text import clean, listed, prose
from engine.forms.answers import choose
from engine.forms.fields import MAX_NAME, MAX_TEXT, Choice, Kind, Mark, Question

MAX_INPUTS = 5
MAX_FLAGS = 10
MAX_BOX_TEXT = 4000
_FLAGS = "~flags"
_NUMBER_LENGTH = 16

Typed = Mapping[str, Any]
"""A submitted modal: by input id, its text or its list of chosen values.

An id is a question's key, then "=" and a digest of each answer that the input opened with.
"""


def asking(
    key: str, label: str, hint: str = "", choices: Iterable[Choice] | None = None
) -> Question:
    """A name or a choice that must be given, for a form that no model describes."""
    among = None if choices is None else tuple(choices)
    return Question(
        key, Kind.TEXT, label, hint, True, None, frozenset(), length=MAX_NAME, choices=among
    )


def is_list(question: Question) -> bool:
    """Whether it needs a screen of its own, not an input."""
    return question.kind in (Kind.RECORD, Kind.ROWS, Kind.AMOUNTS)


def is_rare(question: Question) -> bool:
    return bool(question.marks & {Mark.RARE, Mark.GM})


def fit_one_modal(asked: Sequence[Question]) -> bool:
    flags = sum(question.kind is Kind.FLAG for question in asked)
    needed = len(asked) - flags + min(flags, 1)  # all flags share one input
    return not any(map(is_list, asked)) and needed <= MAX_INPUTS and flags <= MAX_FLAGS


def groups(asked: Sequence[Question]) -> list[list[Question]]:
    """Shares the questions out among modals. Numbers that stand together stay in one."""
    single = sorted((question for question in asked if not is_list(question)), key=is_rare)
    if fit_one_modal(single):
        return [single] if single else []
    modals: list[list[Question]] = [[]]
    for _, run in groupby(single, lambda each: (each.kind is Kind.NUMBER, is_rare(each))):
        for piece in chunked(list(run), MAX_INPUTS):
            if not fit_one_modal([*modals[-1], *piece]):
                modals.append([])
            modals[-1] += piece
    return modals


def inputs(asked: Sequence[Question], values: Values) -> list[Json]:
    """All flags share one input, in the place of the first."""
    flags = [question for question in asked if question.kind is Kind.FLAG]
    return [
        _flags(flags, values) if question in flags else _input(question, _value(question, values))
        for question in asked
        if question not in flags[1:]
    ]


def under(note: str, fields: list[Json]) -> list[Json]:
    """Puts a note above the fields, if the modal has room for it."""
    if not note or len(fields) == MAX_INPUTS:
        return fields
    return [part(ComponentType.text_display, content=markdown(note)), *fields]


def answers(asked: Sequence[Question], typed: Typed) -> Values:
    """Nothing is judged here, so that a refused form can be kept as it was typed."""
    found: Values = {}
    typed = by_key(typed)
    for question in asked:
        if question.kind is Kind.FLAG:
            if _FLAGS in typed:
                found[question.key] = question.key in typed[_FLAGS]
        elif question.key in typed:
            found[question.key] = _answer(question, typed[question.key])
    return found


def by_key(typed: Typed) -> Typed:
    return {input_id.partition("=")[0]: given for input_id, given in typed.items()}


def changes(asked: Sequence[Question], typed: Typed) -> Values:
    """The answers that differ from those that the modal opened with."""
    given = answers(asked, typed)
    return {key: value for key, value in given.items() if not showed(typed, key, value)}


def showed(typed: Typed, key: str, value: Any) -> bool:
    """Whether the modal opened with this answer."""
    shown = digest(key, value)
    return any(shown in input_id.partition("=")[2] for input_id in typed)


def submitted(components: Sequence[Any]) -> Typed:
    leaves = (each["component"] for each in components if "component" in each)
    return {leaf["custom_id"]: leaf.get("values", leaf.get("value")) or "" for leaf in leaves}


def _value(question: Question, values: Values) -> Any:
    return values.get(question.key, question.default)


def _input_id(key: str, shown: Values) -> str:
    return f"{key}={'.'.join(digest(*answer) for answer in shown.items())}"


def labelled(text: str, hint: str, component: Json) -> Json:
    return part(
        ComponentType.label,
        label=label(text, 45),
        description=label(hint, 100),
        component=component,
    )


def _flags(flags: Sequence[Question], values: Values) -> Json:
    boxes = [option(f.label, f.key, f.hint, default=bool(_value(f, values))) for f in flags]
    group = part(
        ComponentType.checkbox_group,
        custom_id=_input_id(_FLAGS, {f.key: _value(f, values) for f in flags}),
        options=boxes,
        required=False,
        min_values=0,
        max_values=len(boxes),
    )
    return labelled("Options", "", group)


def _input(question: Question, value: Any) -> Json:
    many = question.kind is Kind.LIST
    given = [] if value in (None, "") else [value]
    if many:
        given = list(value or ())
    if question.choices and len(question.choices) <= MAX_OPTIONS:
        hint, control = question.hint, _select(question, question.choices, given)
    else:
        hint, control = question.hint, _box(question, given)
        if many and not hint:
            hint = "One on each line."
    input_id = _input_id(question.key, {question.key: value})
    return labelled(question.label, hint, control | {"custom_id": input_id})


def _box(question: Question, given: Sequence[Any]) -> Json:
    names = ((choose(each, question.choices or ()) or Choice(each, str(each))) for each in given)
    text = "\n".join(choice.label for choice in names)[:MAX_BOX_TEXT]
    limit = MAX_BOX_TEXT
    if question.kind is not Kind.LIST and question.choices is None:
        limit = _NUMBER_LENGTH if question.kind is Kind.NUMBER else question.length or MAX_BOX_TEXT
    long = question.kind is Kind.LIST or (question.length or 0) > MAX_NAME
    return part(
        ComponentType.text_input,
        style=(TextStyle.paragraph if long else TextStyle.short).value,
        value=text,
        placeholder=label(_placeholder(question), 100),
        required=question.required,
        max_length=min(max(limit, len(text)), MAX_BOX_TEXT),
    )


def _placeholder(question: Question) -> str:
    if question.choices:
        return listed((choice.label for choice in question.choices[:5]), "or")
    # A limit that nobody would reach is no help.
    if question.low is not None and question.high is not None and question.high < 1_000_000:
        return f"{question.low} to {question.high}"
    return ""


def _select(question: Question, choices: Sequence[Choice], given: Sequence[Any]) -> Json:
    if question.required and not given and len(choices) == 1:
        given = [choices[0].value]
    return part(
        ComponentType.select,
        options=[
            option(each.label, digest(each.value), each.hint, default=each.value in given)
            for each in choices
        ],
        required=question.required,
        min_values=int(question.required),
        max_values=len(choices) if question.kind is Kind.LIST else 1,
    )


def _answer(question: Question, typed: Any) -> Any:
    choices = question.choices or ()
    if isinstance(typed, list):
        # A choice that has gone since the form opened must be refused, not dropped.
        values = {digest(choice.value): choice.value for choice in choices}
        given = [values.get(each, "what you chose, which has gone") for each in typed]
    else:
        lines = typed.splitlines() if question.kind is Kind.LIST else [typed]
        tidy = prose if question.length == MAX_TEXT else clean
        given = [_typed(question, text) for text in map(tidy, lines) if text]
    if question.kind is Kind.LIST:
        return given
    return given[0] if given else question.default


def _typed(question: Question, text: str) -> Any:
    named = matches(text, {choice.value: choice.label for choice in question.choices or ()})
    if len(named) == 1:
        return named[0]
    number = whole(text) if question.kind is Kind.NUMBER else None
    return text if number is None else number
