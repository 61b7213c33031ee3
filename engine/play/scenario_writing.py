"""A campaign's set-up as a scenario's tables, from which another GM can start."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.api.house.actions import Action
from engine.api.house.system import House
from engine.api.house.tracks import WORLD, Track
from engine.api.org import Org
from engine.base.model import Refusal, Values
from engine.base.names import HOUSE_KEY, fold
from engine.forms.answers import read
from engine.forms.fields import Kind, answers_of, org_keys, questions
from engine.play import aims, scenario
from engine.play.campaign import Campaign
from engine.play.house import reading


class Written(NamedTuple):
    tables: Values
    preset: str = ""
    """The label of the preset that stands in for the private sheets, if one does."""


def with_secrets(campaign: Campaign) -> Written:
    world = campaign.world
    lost = {key for key, each in world.house.tracks.items() if each.owner in world.retired}
    for org, own in campaign.aims.items():
        agenda = tuple(aim for aim in own.agenda if aim.take not in lost)
        campaign = campaign.with_aims(org, own.but(agenda=agenda))
    orgs = {
        key: _sheet(campaign, org) | aims.record(campaign, key) for key, org in world.orgs.items()
    }
    return Written(_tables(campaign, world.house, GM, orgs))


def without_secrets(campaign: Campaign) -> Written:
    """It is built up from what the public knows, so a new kind of secret is left out."""
    house = campaign.world.house.known_to(PUBLIC)
    shown = {key: _public_sheet(campaign, org) for key, org in campaign.world.orgs.items()}
    tried = []
    for label, sheet in _stand_ins(campaign):
        orgs = {key: each | deepcopy(sheet) | each for key, each in shown.items()}
        tried.append(Written(_tables(campaign, house, PUBLIC, orgs), label if sheet else ""))
        try:
            scenario.found(read(scenario.Scenario, tried[-1].tables))
        except Refusal:
            continue
        return tried[-1]
    return tried[0]


def _stand_ins(campaign: Campaign) -> Iterator[tuple[str, Values]]:
    """The middle preset, then smaller ones, then the least sheet, as house rules may bar some."""
    ruleset = campaign.ruleset
    for preset in reversed(ruleset.presets[: len(ruleset.presets) // 2 + 1]):
        yield preset.label, {k: v for k, v in preset.values.items() if k not in Org.model_fields}
    numbers = (each for each in questions(ruleset.org) if each.kind is Kind.NUMBER)
    yield "", {each.key: each.low or 0 for each in numbers if each.required}


def _sheet(campaign: Campaign, org: Org) -> Values:
    sheet, name_of = answers_of(org, defaults=False), campaign.world.name_of
    for key in org_keys(type(org)) & sheet.keys():
        linked = sheet[key]
        sheet[key] = [*map(name_of, linked)] if isinstance(linked, list) else name_of(linked)
    return sheet


def _public_sheet(campaign: Campaign, org: Org) -> Values:
    world, profile, sheet = campaign.world, campaign.ruleset.profile, _sheet(campaign, org)
    seen = profile(world, org.id, PUBLIC)
    ratings = {
        q.key: seen.ratings[q.label] for q in questions(type(org)) if q.label in seen.ratings
    }

    def is_public(link: str) -> bool:
        """A tie to another org is public if the org would look different without it."""
        untied = org.but(**{link: type(org).model_fields[link].default})
        return profile(world.with_org(untied), org.id, PUBLIC) != seen

    ties = {
        key: each for key, each in sheet.items() if key in org_keys(type(org)) and is_public(key)
    }
    return _filled({"name": seen.name, "description": seen.description}) | ratings | ties


def _tables(campaign: Campaign, house: House, seat: Seat, orgs: Mapping[OrgId, Values]) -> Values:
    world = campaign.world
    # Nobody has the track of an org that has left.
    tracks = {key: each for key, each in house.tracks.items() if each.owner not in world.retired}
    names = {key: each.name for key, each in tracks.items()}
    lost = house.tracks.keys() - tracks.keys()
    payable = (each for each in house.actions.values() if not any(map(each.cost.get, lost)))
    actions = [_named(each, names) for each in payable]
    ranked = (each.but(outcomes=tuple(each.ranked())) for each in actions)
    sheets = []
    for org, sheet in orgs.items():
        held = {
            names[key]: value
            for key, value in world.tracks_of(org, seat).items()
            if value != tracks[key].clamped(tracks[key].start)
        }
        sheets.append(sheet | _filled({reading.KEY: held}))
    return _filled(
        {
            "ruleset": campaign.system,
            "name": campaign.name,
            "rules": answers_of(world.rules, defaults=False),
            "track": [_track(campaign, key, each, names, seat) for key, each in tracks.items()],
            "action": [answers_of(each, defaults=False) for each in ranked],
            "org": _with_traits(campaign, sheets, actions, {*names.values()}),
        }
    )


def _track(
    campaign: Campaign, key: str, track: Track, names: Mapping[str, str], seat: Seat
) -> Values:
    world = campaign.world
    usual = Track(name=track.name, max=track.max, min=track.min, owner=track.owner)
    if track.owner == WORLD:
        # A scenario has no other place for the value of a track of the world's.
        track = track.but(start=world.tracks_of("", seat).get(key, track.start))
    elif track.owner:
        # Where one org's own track starts is as private as its value.
        start = track.start if track.shows(track.owner, seat) else 0
        track = track.but(owner=world.name_of(track.owner), start=start)
    if isinstance(source := track.each_turn, str):
        track = track.but(each_turn=_name(source, names) or 0)
    usual = usual.but(name="", max=None, min=0, owner="")
    return {field: value for field, value in track if value != getattr(usual, field)}


def _name(key: str, names: Mapping[str, str]) -> str | None:
    return names.get(key) if key.startswith(HOUSE_KEY) else key


def _named(action: Action, names: Mapping[str, str]) -> Action:
    named = action.renamed(lambda key: _name(key, names))
    return named if named.roll and named.roll.has_dice else named.but(covert="never")


def _with_traits(
    campaign: Campaign, sheets: list[Values], actions: list[Action], tracks: set[str]
) -> list[Values]:
    """An action can roll only a trait that some org has. One that none has is written as 0."""
    model = campaign.ruleset.org
    known = {*tracks, *model.as_tracks(campaign.world.rules), *model.core_traits}
    places = [
        (row, field.key)
        for sheet in sheets
        for rows in questions(model)
        for field in rows.row
        if field.kind is Kind.AMOUNTS
        for row in sheet.get(rows.key, ())
    ]
    held = {fold(name) for row, key in places for name in row.get(key, {})} | {*map(fold, known)}
    lacking = {name: 0 for action in actions for name in action.names() if fold(name) not in held}
    for row, key in places[:1] if lacking else ():
        row[key] = row.get(key, {}) | lacking
    return sheets


def _filled(values: Mapping[str, Any]) -> Values:
    return {key: value for key, value in values.items() if value not in ("", [], {})}
