"""Scenario files: one TOML format for samples, set-up, bug reports and tests."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from engine.api.aims import Aims
from engine.api.dice import Dice
from engine.api.facts import GM, Fact, OrgId
from engine.api.house.actions import MAX_ACTIONS
from engine.api.house.system import HouseOrder
from engine.api.house.tracks import MAX_TRACKS
from engine.api.ruleset import Ruleset
from engine.api.world import MAX_ORGS
from engine.base.model import Model, Refusal, Values
from engine.base.names import fold
from engine.base.text import listed, quoted
from engine.forms.answers import UnknownKey, choose, excerpt, not_a_choice, read, within
from engine.forms.fields import Choice, Name, org_keys, questions
from engine.forms.form import action_of
from engine.play import acts, aims, autopilot, orders, scenario_syntax, turns
from engine.play.campaign import Campaign, Change
from engine.play.dealings import letters, letters_known
from engine.play.filed import SOMEONE
from engine.play.house import reading
from engine.rulesets import RULESETS

MAX_BYTES = 1 << 20
MAX_WRITTEN_TURNS = 1000
_WRITE = action_of(letters.Write)
_BESIDE_THE_SHEET = *aims.KEYS, reading.KEY


class Turn(Model):
    orders: tuple[Values, ...] = ()
    acts: tuple[Values, ...] = ()


class Scenario(Model):
    ruleset: Name
    name: Name
    seed: int = 0
    rules: Values = Field(default_factory=dict)
    track: Annotated[tuple[Values, ...], Field(max_length=MAX_TRACKS)] = ()
    action: Annotated[tuple[Values, ...], Field(max_length=MAX_ACTIONS)] = ()
    org: Annotated[tuple[Values, ...], Field(max_length=MAX_ORGS)] = ()
    turn: Annotated[tuple[Turn, ...], Field(max_length=MAX_WRITTEN_TURNS)] = ()


def parse(data: bytes) -> Scenario:
    if len(data) > MAX_BYTES:
        raise Refusal("A scenario can be at most 1 MiB. This file is larger.")
    document = scenario_syntax.document(data)
    with _within("The file"):
        return read(Scenario, document)


def sample(ruleset: Ruleset[Any, Any]) -> Scenario:
    return parse(ruleset.sample.read_bytes())


def ruleset_named(name: str) -> Ruleset[Any, Any]:
    choices = [Choice(ruleset.name, ruleset.name) for ruleset in RULESETS.values()]
    if choice := choose(name, choices):
        return RULESETS[choice.value]
    raise Refusal(f"The ruleset {not_a_choice(name, choices)}.")


def found(scenario: Scenario) -> Change:
    """A campaign with the scenario's rules and orgs, and nobody on autopilot."""
    ruleset = ruleset_named(scenario.ruleset)
    with _within("[rules]"):
        empty = ruleset.world(rules=read(ruleset.rules, scenario.rules))
    # Orgs can name each other, so all get their ids before any link is read.
    links = org_keys(ruleset.org)
    world = empty
    for number, values in enumerate(scenario.org, 1):
        with _in_table("Org", number, values):
            unlinked = _without(values, *links, *_BESIDE_THE_SHEET)
            # All the keys are given, to mend a misspelling of any.
            keys = (*questions(ruleset.org), *questions(Aims), *questions(reading.Held))
            world = world.founding(read(ruleset.org, unlinked, keys))
    for number, (org, values) in enumerate(zip(world.orgs, scenario.org, strict=True), 1):
        with _in_table("Org", number, values):
            others = tuple(world.choices(besides=org))
            asked = [
                replace(each, choices=others) if each.key in links else each
                for each in questions(ruleset.org)
            ]
            sheet = _without(values, *_BESIDE_THE_SHEET)
            world = world.with_org(read(ruleset.org, sheet, asked).but(id=org))
    campaign = Campaign(
        system=ruleset.name,
        system_version=ruleset.version,
        name=scenario.name,
        pace=ruleset.pace,
        world=world,
    )
    campaign = reading.with_tracks(campaign, scenario.track, _in_table)
    campaign = reading.with_actions(campaign, scenario.action, _in_table)
    for number, (org, values) in enumerate(zip(world.orgs, scenario.org, strict=True), 1):
        if reading.KEY in values:
            with _in_table("Org", number, values):
                campaign = reading.with_values(campaign, org, values)
    change = campaign.but(world=empty).after(ruleset.settle(empty, campaign.world))
    campaign = change.campaign.but(piloted=())
    for number, (org, values) in enumerate(zip(world.orgs, scenario.org, strict=True), 1):
        if not values.keys().isdisjoint(aims.KEYS):
            with _in_table("Org", number, values):
                campaign = campaign.with_aims(org, aims.read(campaign, org, values))
    return Change(campaign, change.facts)


def play(scenario: Scenario, dice: Dice) -> Iterator[tuple[str, Change]]:
    """Each turn's name and result: its acts, then its orders, written as the GM."""
    campaign = found(scenario).campaign.but(pace="turn")
    for turn in scenario.turn:
        name = campaign.phase.turn
        facts: list[Fact] = []
        written: list[letters.Letter] = []
        for number, values in enumerate(turn.acts, 1):
            with _within(_move_title(name, "act", number, values)):
                if _among(_action(values), [_WRITE]):
                    written.append(letter := _letter(campaign, values, written))
                    change = Change(campaign, letters_known.as_sent(campaign, letter))
                else:
                    change = _act(campaign, values, dice)
            campaign = autopilot.set_piloted(change.campaign, (), dice)
            facts += change.facts
        for number, values in enumerate(turn.orders, 1):
            with _within(_move_title(name, "order", number, values)):
                campaign = _order(campaign, values)
        with _within(name):
            change = turns.resolve(with_implied(campaign), dice)
        campaign = autopilot.set_piloted(change.campaign, (), dice)
        facts += change.facts
        for letter in letters_known.arriving(written):
            facts += letters_known.as_read(campaign, letter)
        yield name, Change(campaign, facts)


def _letter(campaign: Campaign, values: Values, earlier: list[letters.Letter]) -> letters.Letter:
    org, answers = _org(campaign, values), _without(values, "org", "action")
    if isinstance(answers.get("to"), str):
        answers["to"] = [answers["to"]]
    move = letters.form(campaign, org).fill(answers)
    assert isinstance(move, letters.Write)
    return letters.write(campaign, org, move, sent=sum(each.writer == org for each in earlier))


def _order(campaign: Campaign, values: Values) -> Campaign:
    """Files in the org's first empty slot that takes this action."""
    org, action = _org(campaign, values), _action(values)
    own = [order for order in campaign.ruleset.orders if not order.named_by]
    choices = [Choice(key, key) for key in map(action_of, own)]
    choices += (Choice(key, each.name) for key, each in campaign.world.house.actions.items())
    if not (chosen := choose(action, choices)):
        raise Refusal(f"action {not_a_choice(action, choices)}.")
    answers = _without(values, "org", "action")
    if (action := chosen.value) in campaign.world.house.actions:
        action, answers = action_of(HouseOrder), answers | {HouseOrder.named_by: action}
    for slot in orders.slots(campaign, org):
        offered = (form.key for form in orders.forms(campaign, org, slot.key))
        if slot.key not in campaign.filed(org) and _among(action, offered):
            return orders.file(campaign, org, slot.key, action, answers, by=SOMEONE, gm=True)
    name = campaign.world.name_of(org)
    raise Refusal(f"{name} has no room left for this order. Remove it, or an earlier one.")


def with_implied(campaign: Campaign) -> Campaign:
    for org in campaign.world.orgs:
        for slot in orders.owed(campaign, org):
            if slot.implied:
                campaign = orders.file(
                    campaign, org, slot.key, slot.implied, {}, by=SOMEONE, gm=True
                )
    return campaign


def _act(campaign: Campaign, values: Values, dice: Dice) -> Change:
    """The GM's act, or the org's own, or its answer to its oldest prompt that offers it."""
    action = _action(values)
    offered = [form.key for form in acts.forms(campaign, GM) if not form.shortcut]
    if _among(action, offered):
        return acts.act(campaign, GM, action, _without(values, "action"), dice, gm=True)
    seat = _org(campaign, values) if "org" in values else GM
    answers = _without(values, "org", "action")
    offered += [form.key for form in acts.forms(campaign, seat) if not form.shortcut]
    if _among(action, offered):
        return acts.act(campaign, seat, action, answers, dice, gm=True)
    for prompt in (fact.prompt for fact in campaign.waiting_for(seat) if fact.prompt):
        for number, answer in enumerate(prompt.answers):
            if acts.is_same(campaign, answer.action, action):
                return acts.answer(campaign, seat, prompt.id, number, answers, dice, gm=True)
            if answer.action:
                offered.append(answer.action)
    if seat == GM and _among(action, _open_to_orgs(campaign)):
        raise _missing("org", values)
    offered += [] if seat == GM else [_WRITE]
    open_now = listed(dict.fromkeys(offered), "or")
    raise Refusal(f"action cannot be {quoted(excerpt(action))} now. Choose {open_now}.")


def _open_to_orgs(campaign: Campaign) -> Iterator[str]:
    for org in campaign.world.orgs:
        yield from (form.key for form in acts.forms(campaign, org))
    for fact in campaign.prompts.values():
        if fact.prompt:
            yield from (answer.action for answer in fact.prompt.answers)


def _missing(key: str, values: Values) -> Refusal:
    if alike := [each for each in values if each != key and fold(each).startswith(key[:3])]:
        return Refusal(f"{key} is missing. Is that what {excerpt(alike[0])} should be?")
    return Refusal(f"{key} is missing.")


def _org(campaign: Campaign, values: Values) -> OrgId:
    if "org" not in values:
        raise _missing("org", values)
    choices = campaign.world.choices()
    if choice := choose(values["org"], choices):
        return str(choice.value)
    raise Refusal(f"org {not_a_choice(values['org'], choices)}.")


def _action(values: Values) -> str:
    if not values.get("action"):
        raise _missing("action", values)
    return str(values["action"])


def _among(action: str, keys: Iterable[str]) -> bool:
    return fold(action) in map(fold, keys)


def _without(values: Values, *keys: str) -> Values:
    return {key: value for key, value in values.items() if key not in keys}


def _in_table(kind: str, number: int, values: Values) -> AbstractContextManager[None]:
    return _within(f"{kind} {quoted(excerpt(values['name'])) if values.get('name') else number}")


def _move_title(turn: str, kind: str, number: int, values: Values) -> str:
    return f"{turn}, {kind} {number}" + (f" ({excerpt(values['org'])})" if "org" in values else "")


@contextmanager
def _within(place: str) -> Iterator[None]:
    """In TOML, a key written at the end of the file falls under the last heading."""
    with within(place):
        try:
            yield
        except UnknownKey as unknown:
            if (key := unknown.path[-1]) not in ("ruleset", "seed"):
                raise
            raise Refusal(
                f"{key} belongs at the top of the file, above the first [heading]. Move it."
            ) from None
