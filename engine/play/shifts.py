"""A ruling's changes to ratings: reading them from typed lines, and making them all together."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from engine.api.facts import OrgId, RatingChange, moved
from engine.api.world import Org, World
from engine.base.model import Model, Refusal, Values
from engine.base.names import matches
from engine.base.numbers import whole
from engine.base.text import clean, quoted, signed
from engine.forms.answers import excerpt, read
from engine.forms.fields import Choice, Kind, OrgRef, Question, questions
from engine.forms.form import Form, Move

MAX_SHIFTS = 150
MAX_AMOUNT = 1_000_000_000

# The amount is the last number with a sign, as an org's name may hold one too.
_LINE = re.compile(r"(?P<org>.*)(?P<by>[-+−–] ?\d[\d,]*) ?(?P<rating>[^\W\d].*)")


class Shift(Model):
    org: OrgRef
    rating: str
    by: Annotated[int, Field(title="Amount", ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


class ShiftsForm(Form):
    """Its `changes` may be typed as lines, such as "Red Hand -2 Material", to fit in one box."""

    def as_typed(self, question: Question) -> Question:
        is_lines = question.key == "changes"
        return replace(question, kind=Kind.LIST, row=()) if is_lines else question

    def fill(self, answers: Values) -> Move:
        given = answers.get("changes")
        if not isinstance(given, list) or len(given) > MAX_SHIFTS:
            return super().fill(answers)
        org = answers.get("org")
        rows = [self._row(each, org) if isinstance(each, str) else each for each in given]
        return super().fill(answers | {"changes": rows})

    def _row(self, line: str, usual_org: Any) -> Values:
        """Names may be cut short. One that fits nothing is left for the form to refuse."""
        asked, found = self.question("changes"), _LINE.fullmatch(clean(line))
        if not found or (by := whole(found["by"])) is None:
            problem = "needs an org, an amount with + or -, and then a rating"
            raise Refusal(f"The change {quoted(excerpt(line))} {problem}. {asked.hint}")
        orgs, ratings, _ = (question.choices or () for question in asked.row)
        name = found["org"].rstrip(" :,")
        org = _meant(name, orgs) if name else usual_org or None
        return {"org": org, "rating": _meant(found["rating"], ratings), "by": by}


def _meant(typed: str, choices: Sequence[Choice]) -> str:
    found = matches(typed, {choice.value: choice.label for choice in choices})
    return found[0] if len(found) == 1 else typed


def ratings_of(org: type[Org]) -> dict[str, Question]:
    """The ratings that a ruling can change, by key."""
    return {each.key: each for each in questions(org) if each.key in org.booked}


def summed(shifts: Iterable[Shift]) -> list[RatingChange]:
    totals: dict[OrgId, Counter[str]] = {}
    for shift in shifts:
        totals.setdefault(shift.org, Counter())[shift.rating] += shift.by
    return [change for org, amounts in totals.items() for change in moved(org, **amounts)]


def applied(world: World[Any, Any], changes: Sequence[RatingChange]) -> World[Any, Any]:
    """Refuses them all if any would leave a sheet that the GM could not have typed."""
    for key in dict.fromkeys(change.org for change in changes):
        org: Org = world.orgs[key]
        org = org.but(**{each.rating: _total(org, each) for each in changes if each.org == key})
        sheet = org.model_dump(mode="json", include={each.key for each in questions(type(org))})
        try:
            read(type(org), sheet)
        except Refusal as refusal:
            raise Refusal(f"That would not fit {org.name}'s sheet. {refusal}") from None
        world = world.with_org(org)
    return world


def _total(org: Org, change: RatingChange) -> int:
    rating, now = ratings_of(type(org))[change.rating], org.balances[change.rating]
    total = now + change.by
    if rating.low is not None and total < rating.low:
        limit = f"below {rating.low}"
    elif rating.high is not None and total > rating.high:
        limit = f"above {rating.high}"
    else:
        return total
    raise Refusal(
        f"{org.name} has {now} {rating.label}, so {signed(change.by)} would take it {limit}. "
        "Change the amount."
    )
