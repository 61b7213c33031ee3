"""Who filed the orders in a stored campaign. The rest stays plain JSON, so none of it changes."""

import json
from typing import Any

from pydantic import ValidationError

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

    def unsign(table: Values) -> Values:
        person = person_of(table)
        return table | {"by": SOMEONE} if person is not None and only in (None, person) else table

    return json.loads(stored, object_hook=unsign)
