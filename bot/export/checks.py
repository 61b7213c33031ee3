"""What a file must satisfy beyond the types of its fields. Each refusal names the field."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, get_args

from pydantic.fields import FieldInfo

from bot.export import house_checks
from bot.export.bounds import invalid
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, Event, Fact, OrgId
from engine.api.org import Org
from engine.api.world import MAX_ORGS, World
from engine.base.model import Model, Refusal, remembered
from engine.base.names import ORG_ID
from engine.base.text import clean, quoted, shorten
from engine.forms.answers import Path
from engine.forms.fields import Mark, Question, questions
from engine.forms.form import action_of
from engine.play import autopilot, fallbacks, orders, rulings, turns
from engine.play.campaign import Campaign
from engine.play.filed import Filed, is_fallback

MAX_SERIAL = 1_000_000_000
"""Turns and revisions are stored in 32 bits."""

_NUMBERED_ORG = re.compile(rf"{ORG_ID}\d+")
_PROMPT_KEY = re.compile("[a-z0-9]{1,10}")
_ID_PATTERN = get_args(OrgId)[1].metadata[0]


def check_campaign(campaign: Campaign, at: Path) -> None:
    check_world(campaign, (*at, "world"))
    check_references(campaign, at)


def check_world(campaign: Campaign, at: Path, checked: World[Any, Any] | None = None) -> None:
    """The sheets that it shares with a world that has been `checked` are not looked at again."""
    world = campaign.world
    known = checked.orgs if checked and _all_orgs(checked) == _all_orgs(world) else {}
    fresh = {key: org for key, org in world.orgs.items() if org is not known.get(key)}
    _check_orgs(world, fresh, at)
    _check_links(world.but(orgs=fresh), _all_orgs(world), at)
    if not (checked and checked.house == world.house):
        _check_house(campaign, (*at, "house"))
    with blaming(at):
        _ = campaign.now
    for org in fresh:
        with blaming((*at, "orgs", org)):
            campaign.sheet(org)


def _check_house(campaign: Campaign, at: Path) -> None:
    for key in campaign.world.house.tracks:
        with blaming((*at, "tracks", key)):
            house_checks.check_track(campaign, key)
    for key in campaign.world.house.actions:
        with blaming((*at, "actions", key)):
            house_checks.check_action(campaign, key)


def check_links(campaign: Campaign, at: Path) -> None:
    """Those outside its world and its facts."""
    # The first release left, in locks, the policies of orgs whose founding was undone.
    rest = campaign.but(world=None, prompts={}, for_next_report=(), locks=())
    _check_links(rest, _all_orgs(campaign.world), at)


def check_references(campaign: Campaign, at: Path) -> None:
    """Orders, prompts and policies may name only the world's own orgs."""
    world = campaign.world
    check_links(campaign, at)
    for field in ("orders", "piloted"):
        check_among(getattr(campaign, field), world.orgs, (*at, field))
    check_among(campaign.policies, _all_orgs(world), (*at, "covers"))
    check_facts(dict(enumerate(campaign.for_next_report)), campaign, (*at, "for_next_report"))
    check_facts(campaign.prompts, campaign, (*at, "prompts"))
    for key, fact in campaign.prompts.items():
        if not (fact.prompt and fact.prompt.id == key and _PROMPT_KEY.fullmatch(key)):
            raise invalid((*at, "prompts", key), "must be its prompt's id: 10 letters or digits")
        check_among([fact.prompt.seat], (GM, *world.orgs), (*at, "prompts", key, "prompt", "seat"))


def check_orders(campaign: Campaign, at: Path) -> None:
    """An order may have stopped being legal, but its panel must open."""
    for org in campaign.world.orgs:
        with blaming((*at, org)):
            slots = [slot.key for slot in orders.slots(campaign, org)]
        for slot in campaign.filed(org):
            with blaming((*at, org, slot)):
                if slot in slots:
                    orders.review(campaign, org, slot)


def check_playable(campaign: Campaign, at: Path) -> None:
    """Its sheets must be ones that the GM could have set up, and its next turn must resolve.

    Both are only tried. What comes of them is thrown away.
    """
    world = campaign.world
    # A sheet with a history may look for its earlier self, which a new campaign would not have.
    with blaming((*at, "world")), suppress(KeyError):
        campaign.ruleset.settle(type(world)(rules=world.rules), world)
    # A restored campaign has nobody seated.
    dice = Dice("trial")
    with blaming(at):
        if world.orgs:
            turns.resolve(autopilot.set_piloted(campaign, world.orgs, dice).but(pace="turn"), dice)


def check_facts(facts: Mapping[Any, Fact], campaign: Campaign, at: Path) -> None:
    if not facts:
        return
    orgs = _all_orgs(campaign.world)
    actions = {"", *map(action_of, (*rulings.SHARED_ACTS, *campaign.ruleset.acts))}
    for key, fact in facts.items():
        check_among(fact.audience, _all_orgs(campaign.world, GM, PUBLIC), (*at, key, "audience"))
        _check_event(fact, campaign, (*at, key, "event"))
        check_among((each.org for each in fact.changes if each.org), orgs, (*at, key, "changes"))
        if prompt := fact.prompt:
            if prompt.secret:
                _check_event(
                    fact.but(event=prompt.secret), campaign, (*at, key, "prompt", "secret")
                )
            check_among([prompt.seat], _all_orgs(campaign.world, GM), (*at, key, "prompt", "seat"))
            for number, answer in enumerate(prompt.answers):
                here = (*at, key, "prompt", "answers", number)
                if answer.action not in actions:
                    raise invalid((*here, "action"), "is not an act of this ruleset")
                if not answer.label:
                    raise invalid((*here, "label"), "cannot be empty")
                if (org := answer.values.get("org")) not in (None, ""):
                    check_among([org], orgs, (*here, "values", "org"))


def _check_event(fact: Fact, campaign: Campaign, at: Path) -> None:
    _check_links(fact.event, _all_orgs(campaign.world), at)
    with blaming(at):
        words = campaign.words(fact)
        shown = [words.lines[0], *words.lines, *words.brief, *words.details, words.phrase]
        shown += map(words.cause_of, fact.changes)
        _ = fact.about, fact.dice, fact.event.weight
    if any("\n" in line for line in shown):
        raise invalid(at, "has a line break in a text that must be one line. Remove it")


@remembered
def _all_orgs(world: World[Any, Any], *seats: str) -> set[str]:
    """Every org that the world has had, and these seats."""
    return {*world.orgs, *world.retired, *seats}


def _check_links(value: object, orgs: set[str], at: Path, *, ids: bool = False) -> None:
    """Every org's id, wherever a ruleset keeps one, must be an org of the campaign."""
    if isinstance(value, Model):
        for key, holds_ids in _fields(type(value)).items():
            if (each := getattr(value, key)) and (holds_ids or not isinstance(each, str | int)):
                _check_links(each, orgs, (*at, key), ids=holds_ids)
        for link in _links(type(value)):
            named = getattr(value, link.key)
            names = named if isinstance(named, tuple) else filter(None, [named])
            check_among((name for name in names if name != link.default), orgs, (*at, link.key))
    elif isinstance(value, dict):
        for key, each in value.items():
            _check_links(key, orgs, at, ids=ids)
            may_aim = isinstance(each, Filed) and is_fallback(key)
            known = orgs | {fallbacks.ATTACKER.value} if may_aim else orgs
            _check_links(each, known, (*at, key), ids=ids)
    elif isinstance(value, tuple):
        for number, each in enumerate(value):
            _check_links(each, orgs, (*at, number), ids=ids)
    elif ids and isinstance(value, str) and _NUMBERED_ORG.fullmatch(value):
        check_among([value], orgs, at)


@cache
def _links(model: type[Model]) -> list[Question]:
    """The answers in which people choose an org. An event or a campaign has no form."""
    asked = () if issubclass(model, Event | Campaign) else questions(model)
    return [question for question in asked if Mark.ORG in question.marks]


@cache
def _fields(model: type[Model]) -> dict[str, bool]:
    """Which fields are declared to hold ids. In others, "org_9" is what a thing is called."""

    def is_id(note: Any) -> bool:
        inner = (note.annotation, *note.metadata) if isinstance(note, FieldInfo) else get_args(note)
        return note is _ID_PATTERN or note is Mark.ORG or any(map(is_id, inner))

    return {key: is_id(info) for key, info in model.model_fields.items()}


def _check_orgs(world: World[Any, Any], fresh: Mapping[OrgId, Org], at: Path) -> None:
    if world.turn > MAX_SERIAL:
        raise invalid((*at, "turn"), "is too large")
    if len(world.orgs) > MAX_ORGS:
        raise invalid((*at, "orgs"), f"has too many entries: the limit is {MAX_ORGS}")
    # A new org takes the next number, so a gap would let it overwrite another.
    count = len(world.orgs) + len(world.retired)
    if _all_orgs(world) != {f"{ORG_ID}{n + 1}" for n in range(count)}:
        raise invalid((*at, "orgs"), f"and retired must have the ids {ORG_ID}1 to {ORG_ID}{count}")
    for key, org in fresh.items():
        if org.id != key:
            raise invalid((*at, "orgs", key, "id"), f"must be {key}")
        try:
            world.check_name(org.name, besides=key)
        except Refusal:
            raise invalid((*at, "orgs", key, "name"), "is also another org's name") from None
    for key, gone in world.retired.items():
        here = (*at, "retired", key, "heir")
        if gone.heir and gone.heir not in world.retired:
            check_among([gone.heir], world.orgs, here)
        try:
            world.heir_of(key)
        except RecursionError:
            raise invalid(here, "leads round in a circle") from None


def check_among(names: Iterable[object], known: Collection[str], at: Path) -> None:
    for name in names:
        if not isinstance(name, str) or name not in known:
            named = quoted(shorten(clean(str(name)[:120]), 60))
            raise invalid(at, f"names {named}, which is not an org in this campaign")


@contextmanager
def blaming(at: Path) -> Iterator[None]:
    """Blames this field for any error, as rules may fail in any way on edited bookkeeping."""
    try:
        yield
    except Refusal as refusal:
        raise invalid(at, f"breaks a rule. {str(refusal).removesuffix('.')}") from None
    except Exception:
        raise invalid(at, "has values that contradict each other. Export it again") from None
