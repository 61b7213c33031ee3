"""Reading what people typed into a model, and saying plainly what is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.base.model import Model, Refusal, Values
from engine.base.names import HOUSE_KEY, ORG_ID, fold, named
from engine.base.numbers import whole
from engine.base.text import clean, listed, quoted, shorten
from engine.forms.fields import MAX_NAME, Choice, Kind, Mark, Question, questions

M = TypeVar("M", bound=Model)
Path = tuple[str | int, ...]

_PROBLEMS = {
    "missing": "is missing",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_short": "cannot be empty",
    "string_pattern_mismatch": "names nothing in this campaign",
    "string_too_long": "is too long: the limit is {max_length} characters",
    "too_short": "needs at least {min_length}",
    "too_long": "has too many entries: the limit is {max_length}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
    "int": "must be a whole number, in digits alone",
    "bool": "must be true or false",
    "string": "must be text, in quotes",
    "tuple": "must be a list",
    "dict": "must be a table of names and values",
    "model": "must be a table of keys and values",
}


class BadAnswer(Refusal):
    """Its message names the field by its label. `by_key` names it as a scenario file does."""

    def __init__(self, path: Path, problem: str, asked: Sequence[Question]) -> None:
        labels, keys, chosen = [], [], dict[Any, str]()
        for part in path:
            question = next((question for question in asked if question.key == part), None)
            # People never see the key of a track, so it has its name in both.
            is_house = str(part).startswith(HOUSE_KEY) and part in chosen
            keys.append(chosen[part] if is_house else _path_part(part))
            labels.append(question.label if question else keys[-1])
            if question:
                asked = question.row
                chosen = {choice.value: choice.label for choice in question.choices or ()}
        super().__init__(f"{' › '.join(labels)} {problem}.".strip())
        self.path = path
        self.by_key = f"{' › '.join(keys)} {problem}.".strip()


class UnknownKey(BadAnswer):
    """Suggests the key that was meant, from those that belong in the same place."""

    def __init__(self, path: Path, asked: Sequence[Question]) -> None:
        beside = asked
        for part in path[:-1]:
            beside = next((each.row for each in beside if each.key == part), beside)
        meant = _key_meant(str(path[-1]), {each.key: each.label for each in beside})
        advice = f"Try {meant}" if meant else "Remove it"
        super().__init__(path, f"is not a known key. {advice}", asked)


def _key_meant(typed: str, labels: Mapping[str, str]) -> str | None:
    """The key that `typed` misspells, lengthens or shortens, or whose label it is."""
    wanted = fold(typed[:MAX_NAME]).replace("_", "")
    keys = {fold(label): key for key, label in labels.items()}
    keys |= {key.replace("_", ""): key for key in labels}
    close = get_close_matches(wanted, keys, n=1, cutoff=0.8)
    if not close and len(wanted) > 2:
        same_start = [key for key in keys if key.startswith(wanted) or wanted.startswith(key)]
        close = get_close_matches(wanted, same_start, n=1, cutoff=0)
    close = close or get_close_matches(wanted, keys, n=1)
    return keys[close[0]] if close else None


@contextmanager
def within(place: str) -> Iterator[None]:
    """Says where in a file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        problem = refusal.by_key if isinstance(refusal, BadAnswer) else refusal
        raise Refusal(f"{place}: {problem}") from None


def read(model: type[M], values: Values, asked: Sequence[Question] | None = None) -> M:
    """Build a model from answers. A choice may be given by its value or its label."""
    asked = questions(model) if asked is None else asked
    for key in values.keys() & model.model_fields.keys():
        if Mark.KEPT in model.model_fields[key].metadata:
            raise BadAnswer((key,), "is kept by the bot. Remove it", asked)
    try:
        return model.model_validate(_tidied(values, asked, (), asked))
    except ValidationError as invalid:
        # A misspelt key also makes the right one missing, and the misspelling is the cause.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        path = tuple(part for part in error["loc"] if part != "[key]")
        if error["type"] == "extra_forbidden":
            raise UnknownKey(path, asked) from None
        raise BadAnswer(path, _problem(error), asked) from None


def choose(typed: Any, choices: Sequence[Choice]) -> Choice | None:
    for choice in choices:
        if choice.value == typed:
            return choice
    wanted = fold(str(typed))
    by_label = (choice for choice in choices if fold(choice.label) == wanted)
    by_value = (choice for choice in choices if fold(str(choice.value)) == wanted)
    if exact := next(by_label, None) or next(by_value, None):
        return exact
    alike = _named(typed, choices)
    return alike[0] if len(alike) == 1 else None


def _named(typed: Any, choices: Sequence[Choice]) -> list[Choice]:
    labels = {place: choice.label for place, choice in enumerate(choices)}
    return [choices[place] for place in named(str(typed), labels)]


def not_a_choice(typed: Any, choices: Sequence[Choice]) -> str:
    if len(alike := _named(typed, choices)) > 1:
        return f"could mean {listed((each.label for each in alike), 'or')}. Spell it exactly"
    labels = [choice.label for choice in choices]
    advice = f"Choose {shorten(listed(labels, 'or'), 400)}" if labels else "There is none to choose"
    if str(typed).startswith(HOUSE_KEY):
        return "is no longer in the house rules. Choose another"
    if str(typed).startswith(ORG_ID):
        return f"has left the game, or can no longer be chosen. {advice}"
    return f"cannot be {quoted(excerpt(typed))}. {advice}"


def excerpt(typed: object) -> str:
    """What someone typed, as one line that is short enough to repeat in a refusal."""
    return shorten(clean(str(typed)), MAX_NAME)


def _tidied(values: Any, asked: Sequence[Question], at: Path, top: Sequence[Question]) -> Any:
    if not isinstance(values, dict):
        return values
    tidy = dict(values)
    for question in asked:
        if values.get(question.key) is not None:
            tidy[question.key] = _answer(values[question.key], question, (*at, question.key), top)
        elif question.required:
            tidy.pop(question.key, None)
    return tidy


def _answer(value: Any, question: Question, at: Path, top: Sequence[Question]) -> Any:
    def chosen(typed: Any) -> Any:
        if question.choices is None or typed == question.default:
            return typed
        if choice := choose(typed, question.choices):
            return choice.value
        raise BadAnswer(at, not_a_choice(typed, question.choices), top)

    match question.kind, value:
        case Kind.ROWS, list() | tuple():
            return [_tidied(row, question.row, (*at, n), top) for n, row in enumerate(value)]
        case Kind.RECORD, _:
            return _tidied(value, question.row, at, top)
        case Kind.LIST, list() | tuple():
            return [chosen(each) for each in value]
        case Kind.AMOUNTS, dict():
            amounts = {chosen(name): _number(amount) for name, amount in value.items()}
            if len(set(map(fold, amounts))) < len(value):
                raise BadAnswer(at, "has one name twice. Keep one of them", top)
            return amounts
        case Kind.NUMBER, _:
            return chosen(_number(value))
        case Kind.TEXT, _:
            return chosen(value)
    return value


def _number(value: Any) -> Any:
    # pydantic would read `true` as 1, and "1.000", which may mean a thousand, as 1.
    if not isinstance(value, bool | str):
        return value
    number = whole(str(value))
    return "not whole" if number is None else number


def _problem(error: ErrorDetails) -> str:
    kind = error["type"]
    wording = _PROBLEMS.get(kind) or _PROBLEMS.get(kind.partition("_")[0], "is not valid")
    return wording.format_map(error.get("ctx", {}))


def _path_part(part: str | int) -> str:
    return str(part + 1) if isinstance(part, int) else excerpt(part)
