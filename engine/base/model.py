"""The base of every stored value, and the one error that people are meant to read."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Self, TypeVar, cast
from weakref import WeakValueDictionary

from pydantic import BaseModel, ConfigDict

Values = dict[str, Any]
"""A model's fields as JSON: from a form, a scenario file or a save."""
F = TypeVar("F", bound=Callable[..., Any])

_INTERNED = WeakValueDictionary[tuple[Any, ...], Any]()


class Model(BaseModel):
    __slots__ = ("_memory",)  # for `remembered`: a slot is never copied, compared or saved

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)

    def interned(self) -> Self:
        """One object for all that are equal, while any is in use. Its fields must be hashable.

        A save spells out every copy of a value, and each would take a kilobyte once it is read.
        """
        return cast(Self, _INTERNED.setdefault((type(self), *vars(self).values()), self))


def remembered(function: F) -> F:
    """Caches a function's results on the frozen model that is its first argument.

    The results are freed with the model. Callers share them, so must not change them.
    """

    @wraps(function)
    def recall(model: Model, *args: Any) -> Any:
        try:
            memory = object.__getattribute__(model, "_memory")
        except AttributeError:
            object.__setattr__(model, "_memory", memory := {})
        if (key := (function, *args)) not in memory:
            memory[key] = function(model, *args)
        return memory[key]

    return cast(F, recall)


class Refusal(Exception):
    """A person's mistake. The message says what is wrong and what to do."""
