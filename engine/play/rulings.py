"""The acts that every ruleset shares: the GM's set-up and rulings, and exposing a secret."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from engine.api.aims import Aims
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Prompt, Seat, moved, public, told
from engine.api.house.tracks import Amount
from engine.api.org import Org
from engine.api.ruleset import Outcome, Ruleset
from engine.api.rulings import Ruling
from engine.api.world import AnyWorld
from engine.base.model import Model, Refusal, Values
from engine.forms.fields import Choice, Kind, Mark, Question, answers_of, org_keys, questions
from engine.forms.form import Form, Move, worded
from engine.play import aims, narrating, news, shifts
from engine.play.campaign import Campaign
from engine.play.dealings import offers, sharing
from engine.play.events import Amendment, Edited, Exposed, Founded, Left, RulesChanged
from engine.play.house import forms as house_forms
from engine.play.house import moves as house_moves
from engine.play.narrating import Narrate
from engine.play.news import SendNews

BLANK = Choice("blank", "From scratch", "Fill in the whole sheet yourself.")

Tracks = Annotated[dict[str, Amount], Mark.LAST]


class Found(Move):
    label = "Add an org"
    hint = "From a preset, or from scratch."
    gm_only = True
    action: Literal["found"] = "found"
    preset: Annotated[str, Field(title="Start from")] = BLANK.value
    tracks: Tracks = Field(default_factory=dict)


class Edit(Ruling):
    label = "Edit an org"
    hint = "Change anything on its sheet."
    action: Literal["edit"] = "edit"
    tracks: Tracks = Field(default_factory=dict)


class Retire(Ruling):
    label = "Retire an org"
    hint = "It leaves the game. Its history stays."
    action: Literal["retire"] = "retire"


class HouseRules(Move):
    label = "House rules"
    hint = "Everyone is told of a change."
    gm_only = True
    action: Literal["rules"] = "rules"


class Expose(Move):
    """Only a prompt offers this act, and the prompt supplies the secret."""

    label = "Expose"
    hint = "Post the secret that you found in the channel, for everyone to read."
    action: Literal["expose"] = "expose"


SHARED_ACTS: tuple[type[Move], ...] = (
    *(Narrate, SendNews, Found, Edit, aims.SetAims, Retire, HouseRules),
    *(Expose, sharing.Share, *offers.ACTS),
    *house_moves.ACTS,
)


def forms(campaign: Campaign) -> Sequence[Form]:
    """The GM's menu: the shared acts, with the ruleset's own in the middle."""
    ruleset, world = campaign.ruleset, campaign.world
    founding, editing = _joined(Found, ruleset.org), _joined(Edit, ruleset.org)
    presets = {preset.label: preset for preset in ruleset.presets}

    def from_preset(label: str) -> Form:
        tracks = {"tracks": shifts.track_choices(world)}
        if label not in presets:
            starts = {key: each.clamped(each.start) for key, each in world.house.tracks.items()}
            own = {each.value: starts[each.value] for each in tracks["tracks"]}
            return Form(founding, tracks, {"tracks": own} if own else {})
        sheet = ruleset.org.model_fields.keys() - Org.model_fields.keys()
        return Form(founding, tracks, presets[label].values, hidden=(*sorted(sheet), "tracks"))

    def edit(org: OrgId) -> Form:
        others = world.choices(besides=org)
        links = dict.fromkeys(org_keys(ruleset.org), others)
        held = {"tracks": world.tracks[org]} if org in world.tracks else {}
        choices = links | {"tracks": shifts.track_choices(world, org)}
        return Form(editing, choices, answers_of(world.orgs[org]) | held)

    starts = [*(Choice(each.label, each.label, each.hint) for each in ruleset.presets), BLANK]
    on_orgs = [
        Form(editing, first="org", then=edit),
        aims.form(campaign),
        *ruleset.gm_forms(world),
        Form(Retire, values={"audience": "public"}),
    ]
    rules = Form(_joined(HouseRules, ruleset.rules), values=answers_of(world.rules))
    return [
        *([narrating.form(ruleset, world)] if world.orgs else []),
        news.form(world),
        Form(founding, {"preset": starts}, first="preset", then=from_preset),
        *(on_orgs if world.orgs else []),
        *([rules] if rules.questions else []),
        *house_forms.forms(campaign),
    ]


def first_aims(ruleset: Ruleset[Any, Any], act: Found) -> Aims:
    agenda = next((each.agenda for each in ruleset.presets if each.label == act.preset), ())
    return Aims(agenda=tuple(agenda))


def expose(seat: Seat, prompt: Prompt | None) -> Fact:
    if not prompt or not prompt.secret:
        raise Refusal("There is no secret here to expose.")
    return public(Exposed.of(prompt.secret, by=seat, turn=prompt.turn, step=prompt.step))


def apply(ruleset: Ruleset[Any, Any], world: AnyWorld, act: Move) -> Outcome[Any]:
    """Founds, edits or retires an org, or changes the house rules."""
    match act:
        case Found():
            org = ruleset.org(**_fields_for(ruleset.org, act))
            after = world.founding(org)
            after = shifts.with_tracks(after, list(after.orgs)[-1], act.tracks)
            # The channel need not hear of each org while the GM is still setting up.
            audience = GM if world.is_setting_up else PUBLIC
            facts = [told([audience], Founded(target=list(after.orgs)[-1]))]
        case Edit():
            old = world.orgs[act.org]
            new = old.but(**_fields_for(ruleset.org, act))
            world.check_name(new.name, besides=act.org)
            after = shifts.with_tracks(world.with_org(new), act.org, act.tracks)
            facts = _edited(act, world, after)
        case Retire():
            after = world.retiring(act.org)
            facts = [act.fact(Left(target=act.org))]
        case _:
            after = world.but(rules=ruleset.rules(**_fields_for(ruleset.rules, act)))
            _check_changed(world, after)
            changes = _changes(questions(ruleset.rules), world.rules, after.rules)
            rules = {question.label: worded(question, now) for question, _, now in changes}
            facts = [public(RulesChanged(rules=rules))]
    settled = ruleset.settle(world, after)
    return Outcome(settled.world, [*facts, *settled.facts])


def for_gm_only(facts: Sequence[Fact]) -> list[Fact]:
    """Tell only the GM what follows from a ruling told to nobody. An org still gets its prompts."""
    kept = []
    for fact in facts:
        if fact.prompt and fact.prompt.seat != GM:
            kept.append(fact)
        elif GM in fact.audience or fact.public:
            kept.append(fact.but(audience=(GM,)))
    return kept


def _edited(act: Edit, before: AnyWorld, after: AnyWorld) -> list[Fact]:
    _check_changed(before, after)
    old, new = before.orgs[act.org], after.orgs[act.org]
    form = Form(type(act), orgs=before.choices())
    asked = [form.question(key) for key in answers_of(old)]
    amendments = []
    for question, was, now in _changes(asked, old, new):
        if question.key in ("name", "description"):
            amendments.append(Amendment(label=question.label, text=worded(question, now)))
        elif question.kind is Kind.ROWS:
            amendments += _rows_changed(question, was, now) or [Amendment(label=question.label)]
        elif question.key != "temperament":
            amendments.append(_changed(question, was, now))
    moves = {key: n - before.tracks[act.org][key] for key, n in act.tracks.items()}
    openly = act.audience == "public"
    tracked, hidden = shifts.by_secrecy(before, moved(act.org, **moves), openly=openly)
    amendments += (Amendment(label=each.rating, by=each.by) for each in tracked)
    once_called = "" if old.name == new.name else old.name
    edited = Edited(target=act.org, amendments=tuple(amendments), once_called=once_called)
    fact = act.fact(edited, *old.changes_to(new), *tracked)
    return [fact if amendments else fact.but(audience=(GM,)), *hidden]


def _check_changed(before: AnyWorld, after: AnyWorld) -> None:
    if before == after:
        raise Refusal("That would change nothing. Change something first, or discard it.")


def _changed(question: Question, was: Any, now: Any, row: str = "") -> Amendment:
    is_number = question.kind is Kind.NUMBER and None not in (was, now)
    return Amendment(label=question.label, row=row, by=now - was if is_number else None)


def _rows_changed(question: Question, was: list[Values], now: list[Values]) -> list[Amendment]:
    old, new = ({row["name"]: row for row in rows if "name" in row} for rows in (was, now))
    label = question.label
    amendments = [
        Amendment(label=label, row=name, how="removed") for name in old if name not in new
    ]
    for name, row in new.items():
        if name not in old:
            amendments.append(Amendment(label=label, row=name, how="added"))
            continue
        moved = (each for each in question.row if old[name][each.key] != row[each.key])
        amendments += (_changed(each, old[name][each.key], row[each.key], name) for each in moved)
    return amendments


def _changes(asked: Sequence[Question], old: Model, new: Model) -> list[tuple[Question, Any, Any]]:
    was, now = answers_of(old), answers_of(new)
    return [
        (each, was[each.key], now[each.key]) for each in asked if was[each.key] != now[each.key]
    ]


def _fields_for(model: type[Model], act: Move) -> Values:
    return {question.key: getattr(act, question.key) for question in questions(model)}


@cache
def _joined(act: type[Move], model: type[Model]) -> Any:
    """An act that also asks for every field of a ruleset's model."""
    return create_model(act.__name__, __base__=(act, model))
