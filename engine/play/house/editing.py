"""The house rules as one of the GM's acts would leave them."""

from typing import TypeVar

from engine.api.facts import GM, PUBLIC, Seat
from engine.api.house.actions import Action
from engine.api.house.system import House
from engine.api.house.tracks import Track
from engine.api.world import AnyWorld
from engine.base.model import Model, Refusal
from engine.play.campaign import Campaign
from engine.play.house import checks, vocabulary
from engine.play.house.moves import HouseAct

M = TypeVar("M", bound=Model)


def edited(campaign: Campaign, act: HouseAct) -> Campaign:
    """Only its definitions and its tracks' values are changed. It refuses what does not fit."""
    key = getattr(act, "which", "")
    if isinstance(act, Track):
        after = _with_track(campaign, key, _part(Track, act))
    elif isinstance(act, Action):
        after = with_action(campaign, key, _part(Action, act))
    else:
        after = with_house(campaign, _replacing(campaign.world.house, key, None))
    house = after.world.house
    if house == campaign.world.house:
        raise Refusal("That would change nothing. Change something first, or discard it.")
    for track in house.tracks.values():
        checks.each_turn(track, house.tracks)
    for action in house.actions.values():
        checks.action(action, house.tracks)
    return after.but(world=_with_hidden_rekeyed(campaign.world, after.world))


def rekeyed(before: AnyWorld, after: AnyWorld) -> AnyWorld:
    """The world before an edit, with any track that the edit hid under its new key."""
    for old in before.house.tracks.keys() & after.house.successors.keys():
        before = _with_key(before, old, after.house.successors[old])
    return before


def as_followed(was: House, now: House, seat: Seat) -> tuple[House, House]:
    """Both as a seat knows them. A track that it still knows of has its new key in both."""
    knew, knows = (each if seat == GM else each.known_to(seat) for each in (was, now))
    for old, new in now.successors.items():
        if old in knew.tracks and new in knows.tracks:
            knew = _replacing(knew, old, new)
    return knew, knows


def _with_hidden_rekeyed(before: AnyWorld, after: AnyWorld) -> AnyWorld:
    """Histories hold a track's key, and would show its later names to all who once knew it."""
    was, now = before.house, after.house
    lost = (now.unknown_to(seat) - was.unknown_to(seat) for seat in (PUBLIC, *after.orgs))
    for old in sorted(was.tracks.keys() & frozenset().union(*lost)):
        new = after.house.new_key(now.name(old))
        after = _with_key(after, old, new)
        former, successors = after.house.former | {old: was.name(old)}, after.house.successors
        after = after.but(house=after.house.but(former=former, successors=successors | {old: new}))
    return after


def with_house(campaign: Campaign, house: House) -> Campaign:
    return campaign.but(world=campaign.world.with_house(house))


def with_action(campaign: Campaign, key: str, action: Action) -> Campaign:
    house: House = campaign.world.house
    checks.action_name(campaign, action.name, besides=key)
    checks.action(action, house.tracks)
    actions = house.actions | {key or house.new_key(action.name): action}
    return with_house(campaign, house.but(actions=actions))


def _with_track(campaign: Campaign, key: str, track: Track) -> Campaign:
    world = campaign.world
    checks.track_name(campaign, track.name, besides=key)
    was, key = world.house.tracks.get(key), key or world.house.new_key(track.name)
    track = track.but(each_turn=checks.source(track.each_turn, vocabulary.sources(campaign)))
    if was and campaign.world.is_setting_up:
        world = _unset(world, key, was.clamped(was.start))
    world = world.with_house(world.house.but(tracks=world.house.tracks | {key: track}))
    return campaign.but(world=world)


def _unset(world: AnyWorld, key: str, start: int) -> AnyWorld:
    """Drops the values that were never edited, so that they follow a new start."""
    return world.but(
        tracks={
            holder: {each: n for each, n in held.items() if (each, n) != (key, start)}
            for holder, held in world.tracks.items()
        }
    )


def _with_key(world: AnyWorld, old: str, new: str) -> AnyWorld:
    values = {
        holder: {new if key == old else key: n for key, n in held.items()}
        for holder, held in world.tracks.items()
    }
    return world.but(house=_replacing(world.house, old, new), tracks=values)


def _replacing(house: House, old: str, new: str | None) -> House:
    """Gives a key up, and puts another or nothing wherever it was used."""

    def to(key: str) -> str | None:
        return new if key == old else key

    tracks = {
        kept: each.but(each_turn=new or 0) if each.each_turn == old else each
        for key, each in house.tracks.items()
        if (kept := to(key))
    }
    actions = {
        key: each.renamed(to) if old in each.names() else each
        for key, each in house.actions.items()
        if key != old
    }
    return house.but(tracks=tracks, actions=actions, former=house.former | {old: house.name(old)})


def _part(model: type[M], act: HouseAct) -> M:
    return model(**{key: getattr(act, key) for key in model.model_fields})
