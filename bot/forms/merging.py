"""Laying a draft over a sheet that has moved since, so that only what was changed is changed."""

from collections.abc import Sequence
from typing import Any

from engine.base.model import Values
from engine.base.names import digest

TAG = "~row"
"""The key under which a row in a draft carries its identity, through renames and moves."""

_ABSENT: Any = object()


def tagged(value: Any) -> Any:
    """A copy in which every row has a tag, made from its name or else its place."""
    if isinstance(value, dict):
        return {key: tagged(each) for key, each in value.items()}
    if _are_rows(value):
        return [
            {TAG: digest(row.get("name") or place)} | tagged(row) for place, row in enumerate(value)
        ]
    return list(value) if isinstance(value, tuple) else value


def untagged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: untagged(each) for key, each in value.items() if key != TAG}
    return [untagged(each) for each in value] if isinstance(value, list) else value


def earlier(row: Values, rows: Sequence[Values] | None) -> Values:
    """The same row among those that a draft began from, or nothing if it is new."""
    return next((each for each in rows or () if each.get(TAG) == row.get(TAG)), {})


def merged(was: Any, mine: Any, now: Any) -> Any:
    """`now`, with the changes that turned `was` into `mine`. Where both changed, `mine` wins."""
    if all(map(_are_rows, (was, mine, now))):
        was, mine, now = ({row[TAG]: row for row in rows} for rows in (was, mine, now))
        rows = merged(was, mine, now)
        order = now if list(mine) == list(was) else mine
        return [rows[tag] for tag in order | rows if tag in rows]
    if all(isinstance(each, dict) for each in (was, mine, now)):
        every = {
            key: merged(was.get(key, _ABSENT), mine.get(key, _ABSENT), now.get(key, _ABSENT))
            for key in now | mine
        }
        return {key: value for key, value in every.items() if value is not _ABSENT}
    return now if mine == was else mine


def _are_rows(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, dict) for each in value)
