"""Orders and acts, and the forms that ask for them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Literal

from engine.base.model import Model, Refusal, Values
from engine.base.text import quoted, shorten
from engine.forms.answers import BadAnswer, choose, not_a_choice, read
from engine.forms.fields import MAX_TEXT, Choice, Kind, Mark, Question, questions

BRIEF = 120
"""How much of a long text a summary quotes."""


class Move(Model):
    """An order or an act. Its form, its scenario keys and its stored JSON all come from this."""

    label: ClassVar[str]
    hint: ClassVar[str]
    """One line of at most 100 characters, for menus and help."""
    gm_only: ClassVar[bool] = False
    """Whether it is an act of the GM's, which players' help leaves out."""
    dealing: ClassVar[bool] = False
    """Whether it is an act between orgs, which the panel offers under Dealings."""
    is_attack: ClassVar[bool] = False
    """Whether it is an order, aimed at its `target`, that can lower a rating or harm a project."""
    synonym: ClassVar[str] = ""
    """The shared act that it is a ruleset's own name for. A scenario may use either key."""
    look_first: ClassVar[bool] = False
    """Whether an act's consequences are shown before it is made.

    A player can look and then cancel, so it must roll no dice and show no rival's secret.
    """
    named_by: ClassVar[str] = ""
    """A field whose choices are each offered as an action of their own."""
    action: str

    @property
    def action_key(self) -> str:
        """What tells its action from others, where one model serves several."""
        return str(getattr(self, self.named_by or "action"))

    @property
    def victims(self) -> tuple[str, ...]:
        """The orgs that it attacks."""
        return (vars(self)["target"],) if self.is_attack else ()


class Pass(Move):
    label = "Pass"
    hint = "Do nothing, on purpose."
    action: Literal["pass"] = "pass"


@cache
def action_of(move: type[Move]) -> str:
    return str(move.model_fields["action"].default)


@dataclass(frozen=True)
class Form:
    """A move as it can be made right now."""

    model: type[Move]
    choices: Mapping[str, Sequence[Choice]] = field(default_factory=dict)
    """The choices of each field, by its key, or by "field.subfield" in rows."""
    values: Values = field(default_factory=dict)
    """Starting answers."""
    hidden: tuple[str, ...] = ()
    """Fields not to ask for."""
    hints: Mapping[str, str] = field(default_factory=dict)
    """Help for a field that depends on the moment, such as "You have 4"."""
    first: str = ""
    """A choice to ask on its own, before the rest."""
    then: Callable[[Any], "Form"] | None = None
    """The rest of the form, if it depends on that choice. It may have a `first` of its own."""
    depending: Callable[[Values], Mapping[str, Sequence[Choice]]] | None = None
    """The choices that depend on other answers, which have not been checked yet."""
    shortcut: str = ""
    """The label of a second, usually shorter, form for the same move."""
    title: str = ""
    """A label to use in place of the move's."""
    note: str = ""
    """What to know before filling it in, such as the pool it will have. At most 100 characters."""
    look_first: bool = False
    """Whether its answers are shown with their notes and odds before it can be filed."""
    explain: Callable[[Any], Sequence[str]] | None = None
    """What an act would mean, in plain words, to be read before it is made. It may refuse."""
    closed: str = ""
    """Why it cannot be used now."""
    orgs: Sequence[Choice] = ()
    """The choices of every `OrgRef` that has none. The campaign sets this."""
    picked: tuple[tuple[str, Choice], ...] = ()
    """The `first` choices made so far."""

    @property
    def key(self) -> str:
        return self.shortcut or action_of(self.model)

    @property
    def label(self) -> str:
        return self.shortcut or self.title or self.model.label

    @property
    def hint(self) -> str:
        return self.closed or self.note or self.model.hint

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self._adapted(question, question.key) for question in questions(self.model))

    def question(self, key: str) -> Question:
        return next(question for question in self.questions if question.key == key)

    def asked(self, *, gm: bool) -> list[Question]:
        return [
            question
            for question in self.questions
            if question.key not in self.hidden
            and (gm or Mark.GM not in question.marks)
            and (question.choices != () or question.required)
        ]

    def row_in_words(self, row: Values) -> str:
        """A row of a draft, if there is a plainer way to put it than answer by answer."""
        return ""

    def as_typed(self, question: Question) -> Question:
        """How a person is asked. A subclass may take a list as text, to fit one modal."""
        return question

    def pick(self, typed: Any) -> "Form":
        """The form once its `first` is answered."""
        if self.closed:
            raise Refusal(self.closed)
        choices = self.question(self.first).choices or ()
        choice = choose(typed, choices)
        if choice is None:
            problem = "is missing" if typed is None else not_a_choice(typed, choices)
            raise BadAnswer((self.first,), problem, self.questions)
        rest = self.then(choice.value) if self.then else replace(self, first="")
        picked = (*self.picked, (self.first, choice))
        return replace(
            rest,
            choices={**rest.choices, **{key: [choice] for key, choice in picked}},
            values={**rest.values, **{key: choice.value for key, choice in picked}},
            hidden=(*rest.hidden, *dict(picked)),
            shortcut=self.shortcut,
            note=rest.note or self.note,
            look_first=rest.look_first or self.look_first,
            orgs=self.orgs,
            picked=picked,
        )

    def spread(self) -> list["Form"]:
        """What it offers as actions: itself, or a form for each choice that names its move."""
        if not self.first or self.first != self.model.named_by:
            return [self]
        return [self.pick(choice.value) for choice in self.choices[self.first]]

    def narrowed(self, answers: Values) -> "Form":
        """The form once every `first` is answered, by `answers` or by its default."""
        form = self
        while form.first:
            start = form.values.get(form.first, form.question(form.first).default)
            form = form.pick(answers.get(form.first, start))
        return form.given(answers)

    def given(self, answers: Values) -> "Form":
        """The form with the choices that depend on these answers."""
        if self.depending is None:
            return self
        return replace(self, choices={**self.choices, **self.depending(self.values | answers)})

    def fill(self, answers: Values) -> Move:
        form = self.narrowed(answers)
        if form.closed:
            raise Refusal(form.closed)
        return read(form.model, form.values | answers, form.questions)

    def _adapted(self, question: Question, path: str) -> Question:
        """A question of the model, with this form's choices and hints."""
        choices = self.choices.get(path, self.orgs if Mark.ORG in question.marks else None)
        if choices is None and path not in self.hints and not question.row:
            return question
        return replace(
            question,
            choices=question.choices if choices is None else tuple(choices),
            hint=self.hints.get(path, question.hint),
            row=tuple(self._adapted(each, f"{path}.{each.key}") for each in question.row),
        )


def flags(move: Move) -> list[str]:
    """The boxes that were ticked, such as Covert. No screen may cut them off."""
    asked = questions(type(move))
    return [each.label for each in asked if getattr(move, each.key) is True and not each.default]


def describe(asked: Sequence[Question], values: Values, *, longest: int = BRIEF) -> list[str]:
    """The answers that differ from their defaults, a phrase each."""
    return [
        question.label if value is True else f"{question.label}: {worded(question, value, longest)}"
        for question in asked
        if (value := values.get(question.key)) not in (None, question.default)
    ]


def worded(question: Question, value: Any, longest: int = BRIEF) -> str:
    """One answer, as a person would read it."""

    def label(each: Any) -> str:
        choice = choose(each, question.choices or ())
        return choice.label if choice else str(each)

    if value in (None, "", [], {}):
        return "none"
    match question.kind:
        case Kind.FLAG:
            return "yes" if value else "no"
        case Kind.LIST:
            return ", ".join(map(label, value))
        case Kind.AMOUNTS:
            return ", ".join(f"{label(name)} ({amount})" for name, amount in value.items())
        case Kind.RECORD:
            return " · ".join(describe(question.row, value)) or "none"
        case Kind.ROWS:
            rows = (row.get("name") or " · ".join(describe(question.row, row)) for row in value)
            return "; ".join(rows)
        case Kind.TEXT if question.choices is None:
            return quoted(shorten(value, longest)) if question.length == MAX_TEXT else str(value)
    return label(value)
