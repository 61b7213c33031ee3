"""The GM's forms for tracks and house actions."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.api.house.actions import Action, Pool, Result
from engine.api.house.tracks import WORLD, Track
from engine.api.house_orders import describing
from engine.base.model import Refusal, Values
from engine.base.names import fold
from engine.base.text import bold
from engine.forms.answers import read
from engine.forms.fields import Choice, Kind, Question
from engine.forms.form import Form, Move
from engine.play.campaign import Campaign
from engine.play.house import amounts, checks, editing, effects, explaining, vocabulary
from engine.play.house.moves import AddAction, AddTrack, ChangeAction, ChangeTrack, HouseAct, Remove

_KINDS_OF_TRACK: dict[str, tuple[str, Values, tuple[str, ...]]] = {
    "A rating": (
        "Such as Influence or Unrest. Every org has it.",
        {"max": 10},
        ("start", "seen_by", "more_is"),
    ),
    "Money or goods": (
        "Every org has it, can earn it each turn, and can trade it.",
        {"max": 20, "tradeable": True},
        ("start", "each_turn", "seen_by"),
    ),
    "A goal or a clock for orgs": (
        "Every org has it, or only one. When it fills, you are asked what happens.",
        {"max": 6, "when_full": "It is complete."},
        ("owner", "seen_by", "when_full"),
    ),
    "A clock for the world": (
        "Such as a coming winter. It can move by itself each turn.",
        {"max": 6, "each_turn": 1, "when_full": "Its time has come."}
        | {"owner": WORLD, "seen_by": "public", "more_is": "neither"},
        ("each_turn", "seen_by", "when_full"),
    ),
}
"""By label: its hint, its answers, and what it asks besides a name and a highest value."""


class ActionForm(Form):
    """Its cost and its outcomes' changes may be typed as lines, so that each fits in one box."""

    def as_typed(self, question: Question) -> Question:
        if question.kind is Kind.AMOUNTS:
            how = amounts.how(question.choices or (), signed=question.key != "cost")
            line: Values = {"choices": None, "low": None, "high": None, "default": []}
            return replace(question, kind=Kind.LIST, hint=how, **line)
        return replace(question, row=tuple(map(self.as_typed, question.row)))

    def row_in_words(self, row: Values) -> str:
        choices = self.choices["cost"]
        try:
            (typed,) = _converted({"outcomes": [row]}, choices, amounts.read, list)["outcomes"]
            result = read(Result, {key: typed[key] for key in Result.model_fields if key in typed})
        except Refusal:
            return ""
        names = {each.value: each.label for each in choices}
        when = "Otherwise" if result.at_least is None else f"Margin {result.at_least} or more"
        return f"{when}: {describing.effect(result, lambda key: names.get(key, key))}"

    def fill(self, answers: Values) -> Move:
        given = self.values | answers
        given |= {key: _completed(given[key]) for key in ("roll", "against") if key in given}
        if given.get("against") and self.values.get("against") and not given.get("roll"):
            given["roll"] = {}  # all that it rolled with may have been removed
        return super().fill(_converted(given, self.choices["cost"], amounts.read, list))


def _completed(roll: Any) -> Any:
    """A roll that was opened and left as it was is no roll.

    The face to succeed on is in a second modal. So that it does not hold up a choice in the first,
    leaving it empty means the upper half of the die.
    """
    if not (isinstance(roll, dict) and roll.keys() <= Pool.model_fields.keys()):
        return roll
    if not any(map(roll.get, ("dice", "pool", "add", "bonus"))):
        return None
    if roll.get("read") != "successes" or roll.get("success_on"):
        return roll
    return roll | {"success_on": _upper_half(roll.get("sides", Pool().sides))}


def _upper_half(sides: object) -> int | None:
    return sides // 2 + 1 if isinstance(sides, int) else None


def forms(campaign: Campaign) -> list[Form]:
    house = campaign.world.house
    tracks = [Choice(key, each.name, "Track") for key, each in house.tracks.items()]
    actions = [Choice(key, each.name, "Action") for key, each in house.actions.items()]
    explain = partial(_explained, campaign)
    owners = {"owner": vocabulary.owners(campaign)}

    def changing_track(key: str) -> Form:
        values = house.tracks[key].model_dump(mode="json")
        if isinstance(source := values["each_turn"], str):
            values["each_turn"] = campaign.rating_name(source)
        choices = {"owner": vocabulary.owners(campaign, values["owner"])}
        return _from_the_present(Form(ChangeTrack, choices, values), campaign, key)

    def changing_action(key: str) -> Form:
        choices = vocabulary.action_choices(campaign)
        values = typed(campaign, house.actions[key])
        return _from_the_present(ActionForm(ChangeAction, choices, values), campaign, key)

    adding = Form(AddTrack, owners, explain=explain, closed=checks.no_room(house, Track))
    offered = [*(_kind_of_track(adding, label) for label in _KINDS_OF_TRACK), adding]
    if tracks:
        offered.append(Form(ChangeTrack, {"which": tracks}, first="which", then=changing_track))
    if campaign.ruleset.has_house_actions:
        choices = vocabulary.action_choices(campaign)
        closed = checks.no_room(house, Action)
        offered.append(ActionForm(AddAction, choices, explain=explain, closed=closed))
    if actions:
        offered.append(Form(ChangeAction, {"which": actions}, first="which", then=changing_action))
    if tracks or actions:
        either = {"which": _told_apart([*tracks, *actions])}
        offered.append(Form(Remove, either, first="which", explain=explain))
    return offered


def typed(campaign: Campaign, action: Action) -> Values:
    """An action as the answers of its form."""
    choices = vocabulary.action_choices(campaign)["cost"]
    values = action.model_dump(mode="json")
    for roll in filter(None, (values["roll"], values["against"])):
        if roll["success_on"] == _upper_half(roll["sides"]):
            roll["success_on"] = None
    return _converted(values, choices, amounts.written, dict)


def _kind_of_track(adding: Form, label: str) -> Form:
    hint, values, asked = _KINDS_OF_TRACK[label]
    hidden = tuple(key for key in Track.model_fields if key not in ("name", "max", *asked))
    form = replace(adding, shortcut=label, note=hint, values=values, hidden=hidden)
    if values.get("owner") != WORLD:
        return form
    readers = [each for each in form.question("seen_by").choices or () if each.value != "org"]
    return replace(form, choices={**form.choices, "seen_by": readers})


def _told_apart(choices: Sequence[Choice]) -> list[Choice]:
    """A track and an action can have the same name."""
    names = Counter(fold(each.label) for each in choices)
    return [
        replace(each, label=f"{each.label} ({each.hint.lower()})")
        if names[fold(each.label)] > 1
        else each
        for each in choices
    ]


def _converted(
    values: Values, choices: Sequence[Choice], convert: Callable[..., Any], kind: type
) -> Values:
    """With the cost and every outcome's changes converted, where they are of this kind."""

    def each_of(record: Any, *keys: str) -> Any:
        if not isinstance(record, dict):
            return record
        given = (key for key in keys if isinstance(record.get(key), kind))
        return record | {key: convert(record[key], choices, signed=key != "cost") for key in given}

    converted: Values = each_of(values, "cost")
    if isinstance(rows := values.get("outcomes"), list):
        converted["outcomes"] = [each_of(row, "own", "theirs") for row in rows]
    return converted


def _from_the_present(form: Form, campaign: Campaign, key: str) -> Form:
    """Saving it as it opens is refused, but that is no fault to point out yet."""

    def explain(act: HouseAct) -> list[str]:
        is_untouched = act == form.fill({"which": key})
        return _in_words(campaign, act) if is_untouched else _explained(campaign, act)

    return replace(form, explain=explain)


def _explained(campaign: Campaign, act: HouseAct) -> list[str]:
    after = editing.edited(campaign, act)
    return [*effects.warnings(campaign, after), *_in_words(after, act)]


def _in_words(campaign: Campaign, act: HouseAct) -> list[str]:
    if isinstance(act, Action):
        warnings = [*explaining.unaffordable(campaign, act), *explaining.unreachable(act)]
        odds = explaining.chances(campaign, act)
        return [*warnings, bold(act.name), *explaining.action(campaign, act), *odds]
    if isinstance(act, Track):
        track = next(each for each in campaign.world.house.tracks.values() if each.name == act.name)
        return [bold(act.name), *explaining.track(campaign, track)]
    return []
