"""Who filed the orders in a stored campaign. The rest stays plain JSON, so none of it changes."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from engine.base.model import Values
from engine.play.filed import SOMEONE, Filed


class _StoredOrder(Filed):
    order: Values  # type: ignore[assignment]


def person_of(table: Values) -> int | None:
    """Who filed it, if this JSON object is an order that a person filed."""
    try:
        return _StoredOrder.model_validate(table).person if "by" in table else None
    except ValidationError:
        return None


def unsigned(stored: str | bytes, only: int | None = None) -> Any:
    """The JSON, parsed, with `SOMEONE` in the place of every person, or of `only` this one."""

    def unsign(value: Values | list[Any]) -> None:
        if isinstance(value, dict):
            person = person_of(value)
            if person is not None and only in (None, person):
                value["by"] = SOMEONE
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, dict | list):
                unsign(each)

    # `json.loads` would take twice the memory, as it does not share texts that are repeated.
    unsign(document := from_json(stored))
    return document
