"""Naming the rows of a sheet."""

from collections.abc import Iterable

from engine.api.facts import OrgId
from engine.api.text import listed
from engine.api.wording import Narrator

from ..org import loan_name


def some(items: Iterable[str], most: int = 3) -> str:
    """A list that a report has room for, however long the sheet is."""
    every = list(items)
    if len(every) <= most + 1:
        return listed(every)
    return listed([*every[:most], f"{len(every) - most} more"])


def resource(name: str, lender: OrgId, say: Narrator) -> str:
    return loan_name(name, say.name(lender)) if lender else name
