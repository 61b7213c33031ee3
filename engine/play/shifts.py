"""A ruling's changes to ratings: reading them from typed lines, and making them all together."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Annotated, Any

from pydantic import Field

from engine.api.facts import PUBLIC, Fact, OrgId, RatingChange, moved
from engine.api.house.tracks import WORLD
from engine.api.house_orders.resolving import concealed, unseen
from engine.api.org import Good, Org
from engine.api.world import World
from engine.base.model import Model, Refusal, Values
from engine.base.names import fold, matches
from engine.base.numbers import whole
from engine.base.text import clean, quoted, signed
from engine.forms.answers import excerpt, read
from engine.forms.fields import Choice, Kind, OrgRef, Question, answers_of, questions
from engine.forms.form import Form, Move

MAX_SHIFTS = 150
MAX_BY = 1_000_000_000

_SIGNED = re.compile(r"[-+−–] ?\d+(?:[.,]\d+)*")
_BETWEEN = re.compile(r"(?<!\d),|,(?!\d)|;")
_THE_WORLD = (WORLD, fold("the world"))


class Shift(Model):
    org: OrgRef = ""
    """A track of the world's needs none."""
    rating: str
    by: Annotated[int, Field(title="Amount", ge=-MAX_BY, le=MAX_BY)]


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
        rows = (self._rows(each, org) if isinstance(each, str) else [each] for each in given)
        return super().fill(answers | {"changes": [*chain(*rows)]})

    def _rows(self, line: str, usual_org: Any) -> list[Values]:
        """Commas part changes, unless they are in a name. An org lasts to the end of its line."""
        whole_line, parts = self._row(line, usual_org), _BETWEEN.split(line)
        if all(self._fit(whole_line)) or not all(map(_SIGNED.search, parts)):
            return [whole_line]
        rows: list[Values] = []
        for part in parts:
            rows.append(self._row(part, rows[-1]["org"] if rows else usual_org))
        return rows

    def _fit(self, row: Values) -> tuple[bool, bool]:
        """Whether its rating, and its org, are known."""
        orgs, ratings, _ = (question.choices or () for question in self.question("changes").row)
        known = {"", *(choice.value for choice in (*orgs, *ratings))}
        return row["rating"] in known, str(row["org"]) in known

    def _row(self, line: str, usual_org: Any) -> Values:
        """Names may be cut short. One that fits nothing is left for the form to refuse."""
        asked, text = self.question("changes"), clean(line)
        orgs, ratings, _ = (question.choices or () for question in asked.row)
        rows: list[Values] = []
        for found in _SIGNED.finditer(text):
            name, rating = text[: found.start()].rstrip(" :,"), text[found.end() :].strip()
            if not rating and _meant(name, ratings) != name:
                name, rating = "", name
            org = _meant(name, orgs) if name else usual_org or ""
            if rating and (by := whole(found[0])) is not None:
                org = "" if org == name and fold(name) in _THE_WORLD else org
                rows.append({"org": org, "rating": _meant(rating, ratings), "by": by})
        if not rows:
            problem = "needs an org, an amount with + or -, and then a rating"
            raise Refusal(f"The change {quoted(excerpt(line))} {problem}. {asked.hint}")
        # A name may hold a signed number too, so the amount is the one between two known names.
        return max(rows, key=self._fit)


def _meant(typed: str, choices: Sequence[Choice]) -> str:
    labels = {choice.value: choice.label for choice in choices}
    found = matches(typed, labels) if typed else []
    return found[0] if len(found) == 1 else typed


def ratings_of(org: type[Org]) -> dict[str, Question]:
    """The ratings that a ruling can change, by key."""
    return {each.key: each for each in questions(org) if each.key in org.booked}


def track_choices(world: World[Any, Any], org: OrgId = "") -> list[Choice]:
    """The tracks of an org or, given none, those that a new org would have."""
    return [
        Choice(key, track.name, f"{track.min} to {track.max}")
        for key, track in world.house.tracks.items()
        if track.owner in ("", org)
    ]


def with_tracks(world: World[Any, Any], org: OrgId, values: Mapping[str, int]) -> World[Any, Any]:
    for key, value in values.items():
        if (track := world.house.tracks[key]).clamped(value) != value:
            raise Refusal(f"{track.name} cannot be {value}. Choose {track.min} to {track.max}.")
    return world.gaining(org, {key: n - world.tracks[org][key] for key, n in values.items()})


def summed(world: World[Any, Any], shifts: Iterable[Shift]) -> list[RatingChange]:
    totals: dict[OrgId, Counter[str]] = {}
    for shift in shifts:
        totals.setdefault(_holder(world, shift), Counter())[shift.rating] += shift.by
    return [change for org, amounts in totals.items() for change in moved(org, **amounts)]


def by_secrecy(
    world: World[Any, Any], changes: Sequence[RatingChange], *, openly: bool
) -> tuple[list[RatingChange], list[Fact]]:
    """Those that a ruling's readers may hear of, and the facts that tell who may of the rest."""
    secret = {key for key, track in world.house.tracks.items() if track.is_secret}
    unknown = world.house.unknown_to(PUBLIC) if openly else secret
    facts = [concealed(each) for each in changes if each.rating in unknown - secret]
    facts += unseen([each for each in changes if each.rating in secret])
    return [each for each in changes if each.rating not in unknown], facts


def applied(world: World[Any, Any], changes: Sequence[RatingChange]) -> World[Any, Any]:
    """Refuses them all if any would leave a sheet that the GM could not have typed."""
    for change in (each for each in changes if each.rating in world.house.tracks):
        track, now = world.house.tracks[change.rating], world.tracks[change.org][change.rating]
        holder = world.name_of(change.org) if change.org else "The world"
        _check_total(holder, Good(track.name, now, track.min, track.max), change.by)
        world = world.gaining(change.org, {change.rating: change.by})
    ratings = [each for each in changes if each.rating not in world.house.tracks]
    for key in dict.fromkeys(change.org for change in ratings):
        org: Org = world.orgs[key]
        org = org.but(**{each.rating: _total(org, each) for each in ratings if each.org == key})
        try:
            read(type(org), answers_of(org))
        except Refusal as refusal:
            raise Refusal(f"That would not fit {org.name}'s sheet. {refusal}") from None
        world = world.with_org(org)
    return world


def _holder(world: World[Any, Any], shift: Shift) -> OrgId:
    track = world.house.tracks.get(shift.rating)
    if track and track.owner == WORLD:
        return ""
    if not shift.org:
        raise Refusal(f"The change of {signed(shift.by)} names no org. Put one before the amount.")
    if track and track.holder_for(shift.org) is None:
        raise Refusal(f"{world.name_of(shift.org)} does not have the track {track.name}.")
    return shift.org


def _total(org: Org, change: RatingChange) -> int:
    rating, now = ratings_of(type(org))[change.rating], org.balances[change.rating]
    _check_total(org.name, Good(rating.label, now, rating.low, rating.high), change.by)
    return now + change.by


def _check_total(holder: str, rating: Good, by: int) -> None:
    if rating.low is not None and rating.held + by < rating.low:
        limit = f"below {rating.low}"
    elif rating.high is not None and rating.held + by > rating.high:
        limit = f"above {rating.high}"
    else:
        return
    raise Refusal(
        f"{holder} has {rating.held} {rating.label}, so {signed(by)} would take it {limit}. "
        "Change the amount."
    )
