"""The acts that every ruleset shares: the GM's set-up and rulings, and exposing a secret."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, public
from engine.api.ruleset import Outcome, Ruleset
from engine.api.rulings import Ruling
from engine.api.world import Org, World
from engine.base.model import Model, Refusal, Values
from engine.base.text import bold, signed
from engine.forms.fields import Choice, Kind, Mark, Question, Text, questions
from engine.forms.form import Form, Move, describe, worded

AnyWorld = World[Any, Any]
BLANK = Choice("blank", "From scratch", "Fill in the whole sheet yourself.")


class Found(Move):
    label = "Add an org"
    hint = "From a preset, or from scratch."
    gm_only = True
    action: Literal["found"] = "found"
    preset: Annotated[str, Field(title="Start from")] = BLANK.value


class Edit(Ruling):
    label = "Edit an org"
    hint = "Change anything on its sheet."
    action: Literal["edit"] = "edit"


class Narrate(Ruling):
    label = "Tell what happens"
    hint = "A ruling in words, which changes no number."
    action: Literal["narrate"] = "narrate"
    reason: Annotated[Text, Field(title="What happens", min_length=1)]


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
    """Only a prompt offers this act, and the prompt supplies the secret's lines."""

    label = "Expose"
    hint = "Post the secret that you found in the channel, for everyone to read."
    action: Literal["expose"] = "expose"
    lines: tuple[str, ...]
    actor: OrgId


SHARED_ACTS: tuple[type[Move], ...] = (Found, Edit, Narrate, Retire, HouseRules, Expose)


def forms(ruleset: Ruleset[Any, Any], world: AnyWorld) -> Sequence[Form]:
    """The GM's menu: the shared acts, with the ruleset's own in the middle."""
    founding, editing = _joined(Found, ruleset.org), _joined(Edit, ruleset.org)
    presets = {preset.label: preset for preset in ruleset.presets}

    def from_preset(label: str) -> Form:
        if label not in presets:
            return Form(founding)
        sheet = ruleset.org.model_fields.keys() - Org.model_fields.keys()
        return Form(founding, values=presets[label].values, hidden=tuple(sorted(sheet)))

    def edit(org: OrgId) -> Form:
        others = world.choices(besides=org)
        links = {each.key: others for each in questions(ruleset.org) if Mark.ORG in each.marks}
        return Form(editing, links, _as_answers(world.orgs[org]))

    starts = [*(Choice(each.label, each.label, each.hint) for each in ruleset.presets), BLANK]
    on_orgs = [
        Form(editing, first="org", then=edit),
        *ruleset.gm_forms(world),
        Form(Narrate),
        Form(Retire, values={"audience": "public"}),
    ]
    rules = Form(_joined(HouseRules, ruleset.rules), values=_as_answers(world.rules))
    return [
        Form(founding, {"preset": starts}, first="preset", then=from_preset),
        *(on_orgs if world.orgs else []),
        *([rules] if rules.questions else []),
    ]


def apply(ruleset: Ruleset[Any, Any], world: AnyWorld, seat: Seat, act: Move) -> Outcome[Any]:
    match act:
        case Expose():
            headline = f"📣 {bold(world.name_of(seat))} exposes a secret"
            fact = public((headline, *act.lines), actor=act.actor)
            return Outcome(world, [fact])
        case Narrate():
            return Outcome(world, [act.fact(f"📜 {bold(world.name_of(act.org))}")])
        case Found():
            org = ruleset.org(**_fields_for(ruleset.org, act))
            after = world.founding(org)
            # The channel need not hear of each org while the GM is still setting up.
            audience = GM if (world.turn, world.step) == (1, 0) else PUBLIC
            fact = Fact(audience=(audience,), lines=(f"🏛️ {bold(org.name)} enters the game.",))
        case Edit():
            old = world.orgs[act.org]
            new = old.but(**_fields_for(ruleset.org, act))
            world.check_name(new.name, besides=act.org)
            after = world.with_org(new)
            fact = _edited(act, Form(type(act), orgs=world.choices()), old, new)
        case Retire():
            after = world.retiring(act.org)
            fact = act.fact(f"🏚️ {bold(world.name_of(act.org))} leaves the game.")
        case _:
            after = world.but(rules=ruleset.rules(**_fields_for(ruleset.rules, act)))
            changes = _changes(questions(ruleset.rules), world.rules, after.rules)
            lines = (f"{question.label}: {worded(question, now)}" for question, _, now in changes)
            fact = public((f"📜 {bold('House rules')} change", *lines))
    settled = ruleset.settle(world, after)
    return Outcome(settled.world, [fact, *settled.facts])


def for_gm_only(facts: Sequence[Fact]) -> list[Fact]:
    """Tell only the GM what follows from a ruling told to nobody. An org still gets its prompts."""
    kept = []
    for fact in facts:
        if fact.prompt and fact.prompt.seat != GM:
            kept.append(fact)
        elif GM in fact.audience or fact.public:
            kept.append(fact.but(audience=(GM,)))
    return kept


def _edited(act: Edit, form: Form, old: Org, new: Org) -> Fact:
    """Tells how a sheet changed without giving its totals, which the audience may not know."""
    asked = [form.question(key) for key in _as_answers(old)]
    lines = []
    for question, was, now in _changes(asked, old, new):
        if question.key in ("name", "description"):
            lines += describe([question], {question.key: now})
        elif question.kind is Kind.ROWS:
            lines += _rows_changed(question, was, now) or [f"{question.label} changed"]
        elif question.key != "temperament":
            lines.append(_changed(question, was, now))
    fact = act.fact(f"📜 The GM edits {bold(old.name)}", *lines)
    return fact if lines else fact.but(audience=(GM,))


def _changed(question: Question, was: Any, now: Any) -> str:
    if question.kind is Kind.NUMBER and None not in (was, now):
        return f"{signed(now - was)} {question.label}"
    return f"{question.label} changed"


def _rows_changed(question: Question, was: list[Values], now: list[Values]) -> list[str]:
    old, new = ({row["name"]: row for row in rows if "name" in row} for rows in (was, now))
    lines = [f"{question.label}: {name} removed" for name in old if name not in new]
    for name, row in new.items():
        if name not in old:
            lines.append(f"{question.label}: {name} added")
        elif moved := [each for each in question.row if old[name][each.key] != row[each.key]]:
            changes = (_changed(each, old[name][each.key], row[each.key]) for each in moved)
            lines.append(f"{name}: {', '.join(changes)}")
    return lines


def _changes(asked: Sequence[Question], old: Model, new: Model) -> list[tuple[Question, Any, Any]]:
    was, now = _as_answers(old), _as_answers(new)
    if was == now:
        raise Refusal("That would change nothing. Change something first, or discard it.")
    return [
        (each, was[each.key], now[each.key]) for each in asked if was[each.key] != now[each.key]
    ]


def _as_answers(model: Model) -> Values:
    return model.model_dump(mode="json", include={each.key for each in questions(type(model))})


def _fields_for(model: type[Model], act: Move) -> Values:
    return {question.key: getattr(act, question.key) for question in questions(model)}


@cache
def _joined(act: type[Move], model: type[Model]) -> Any:
    """An act that also asks for every field of a ruleset's model."""
    return create_model(act.__name__, __base__=(act, model))
