"""For the editor's tests: a ruleset with more of every kind of question than a screen holds."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, create_model

from engine.api.ruleset import Note, Slot
from engine.base.model import Model
from engine.forms.fields import Choice, Name, Rows, Text
from engine.forms.form import Form, Move, Pass
from tests.engine.every_feature import EVERY_FEATURE

LINES = [Choice(f"line{n}", f"Line {n} ".ljust(60, "*"), "*" * 100) for n in range(50)]


class Budget(Move):
    label, hint = "Budget", "Fifty amounts."
    action: Literal["budget"] = "budget"
    spend: dict[Name, Annotated[int, Field(ge=-9, le=9)]] = Field(default_factory=dict)


class Step(Model):
    line: Name
    why: Text = ""


class Plan(Move):
    label, hint = "Plan", "Rows with no names."
    action: Literal["plan"] = "plan"
    steps: Rows[Step] = ()


class Invite(Move):
    label, hint = "Invite", "More choices than a menu holds."
    action: Literal["invite"] = "invite"
    host: Name
    guests: Rows[Name] = ()


Survey = create_model(
    "Survey",
    __base__=Move,
    action=(Literal["survey"], "survey"),
    **{f"flag_{n}": (bool, False) for n in range(12)},
    **{f"number_{n}": (int, 0) for n in range(12)},
)
Survey.label, Survey.hint = "Survey", "More questions than a modal holds."


def _slots(_known, orders):
    """There is always room for one more."""
    return [Slot(f"item{n}".ljust(16, "x"), f"Item {n}", "nothing") for n in range(len(orders) + 1)]


def _forms(*_):
    return [
        Form(Budget, {"spend": LINES}),
        Form(Plan, {"steps.line": LINES[:25]}),
        Form(Invite, {"host": LINES, "guests": LINES}),
        Form(Invite, {"host": LINES}, first="host", shortcut="Choose a host"),
        Form(Survey),
        Form(Pass),
    ]


def _review(_known, slot, orders):
    notes = [Note("*" * 150, about=line.label) for line in LINES]
    return [*notes, *[Note("*" * 900)] * 5] if isinstance(orders[slot], Budget) else []


OVERSIZED = replace(
    EVERY_FEATURE,
    name="oversized",
    orders=[Budget, Plan, Invite, Survey, Pass],
    slots=_slots,
    order_forms=_forms,
    review=_review,
    options=lambda *_: (),
)
