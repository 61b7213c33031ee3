"""The difference between two JSON documents, as edits that turn one into the other."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import FailFast, Field

Path = tuple[str | int, ...]


class Edit(NamedTuple):
    """Edits are stored, so what each one does must never change."""

    how: Literal["set", "insert", "drop", "order"]
    """`order` puts a table's keys in the order of `value`, as orgs are listed in theirs."""
    path: Annotated[Path, Field(min_length=1)]
    value: Any = None


Patch = Annotated[tuple[Edit, ...], FailFast()]


def between(old: Any, new: Any, *, whole_lists: bool = False) -> Patch:
    """A part that is the same object in both tables is not looked into, so need not be JSON.

    With `whole_lists` no edit depends on a place in a list, so it can be made after others.
    """
    return tuple(_edits(old, new, (), whole_lists))


def apply(document: Any, patch: Iterable[Edit]) -> None:
    """Changes the document in place. It raises some error if the patch does not fit."""
    for how, (*path, key), value in patch:
        parent = document
        for step in path:
            parent = parent[step]
        if how == "set":
            parent[key] = deepcopy(value)
        elif how == "drop":
            del parent[key]
        elif how == "insert":
            list.insert(parent, int(key), deepcopy(value))
        else:
            table = parent[key]
            parent[key] = {name: table[name] for name in value} | table


def _edits(old: Any, new: Any, at: Path, whole_lists: bool) -> Iterator[Edit]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (Edit("drop", (*at, key)) for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield Edit("set", (*at, key), value)
            elif value is not old[key]:
                yield from _edits(old[key], value, (*at, key), whole_lists)
        kept = [key for key in old if key in new]
        if at and kept != list(new)[: len(kept)]:
            yield Edit("order", at, list(new))
    elif isinstance(old, list) and isinstance(new, list) and old and new and not whole_lists:
        yield from _list_edits(old, new, at)
    elif old != new or type(old) is not type(new):
        yield Edit("set", at, new)


def _list_edits(old: list[Any], new: list[Any], at: Path) -> Iterator[Edit]:
    """Entries are added or dropped at one place, which is just before the ends that are alike."""
    place, growth = min(len(old), len(new)), len(new) - len(old)
    shorter, longer = (old, new) if growth > 0 else (new, old)
    while growth and place and shorter[place - 1] == longer[place - 1 + abs(growth)]:
        place -= 1
    added = new[place : place + max(growth, 0)]
    yield from (Edit("drop", (*at, place)) for _ in range(-growth))
    yield from (Edit("insert", (*at, place + n), each) for n, each in enumerate(added))
    resized = [*old[:place], *added, *old[place + max(-growth, 0) :]]
    for number, (was, now) in enumerate(zip(resized, new, strict=True)):
        if was is not now:
            yield from _edits(was, now, (*at, number), whole_lists=False)
