"""The house rules as one of the GM's acts would leave them."""

from typing import TypeVar

from engine.api.house.actions import Action
from engine.api.house.system import House
from engine.api.house.tracks import Track
from engine.base.model import Model, Refusal
from engine.play.campaign import Campaign
from engine.play.house import checks, vocabulary
from engine.play.house.moves import AddAction, AddTrack, ChangeAction, ChangeTrack, HouseAct, Remove

M = TypeVar("M", bound=Model)


def edited(campaign: Campaign, act: HouseAct) -> Campaign:
    """Only its definitions and its tracks' values are changed. It refuses what does not fit."""
    if isinstance(act, AddTrack | ChangeTrack):
        after = _with_track(campaign, getattr(act, "which", ""), _part(Track, act))
    elif isinstance(act, AddAction | ChangeAction):
        after = with_action(campaign, getattr(act, "which", ""), _part(Action, act))
    else:
        assert isinstance(act, Remove)
        after = _with_house(campaign, _replacing(campaign.world.house, act.which, None))
    house = after.world.house
    if house == campaign.world.house:
        raise Refusal("That would change nothing. Change something first, or discard it.")
    for track in house.tracks.values():
        checks.each_turn(track, house.tracks)
    for action in house.actions.values():
        checks.action(action, house.tracks)
    return after


def with_action(campaign: Campaign, key: str, action: Action) -> Campaign:
    house: House = campaign.world.house
    checks.action_name(campaign, action.name, besides=key)
    checks.action(action, house.tracks)
    actions = house.actions | {key or house.new_key(action.name): action}
    return _with_house(campaign, house.but(actions=actions))


def _with_track(campaign: Campaign, key: str, track: Track) -> Campaign:
    world = campaign.world
    checks.track_name(campaign, track.name, besides=key)
    track = track.but(each_turn=checks.source(track.each_turn, vocabulary.sources(campaign)))
    was, key = world.house.tracks.get(key), key or world.house.new_key(track.name)
    house, values = world.house.but(tracks=world.house.tracks | {key: track}), world.tracks
    if was and campaign.moment == (1, 0):
        # While setting up, a value that was never edited follows a new start.
        start = was.clamped(was.start)
        values = {
            holder: {name: n for name, n in held.items() if (name, n) != (key, start)}
            for holder, held in values.items()
        }
    if was and track.is_secret and not was.is_secret:
        # Players' histories hold the old key, and would show any name that it is given later.
        hidden = house.new_key(track.name)
        house = _replacing(house, key, hidden)
        house = house.but(former=house.former | {key: was.name})
        values = {
            holder: {hidden if name == key else name: n for name, n in held.items()}
            for holder, held in values.items()
        }
    return campaign.but(world=world.but(tracks=values).with_house(house))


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


def _with_house(campaign: Campaign, house: House) -> Campaign:
    return campaign.but(world=campaign.world.with_house(house))


def _part(model: type[M], act: HouseAct) -> M:
    return model(**{key: getattr(act, key) for key in model.model_fields})
