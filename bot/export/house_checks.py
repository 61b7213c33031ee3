"""A file's tracks and actions must be ones that the GM's forms could have made."""

from collections.abc import Collection, Iterable

from bot.export.bounds import invalid
from engine.api.house.system import House
from engine.base.names import HOUSE_KEY
from engine.base.text import quoted, shorten
from engine.forms.answers import Path
from engine.forms.fields import MAX_NAME
from engine.play.campaign import Campaign
from engine.play.house import checks, vocabulary


def check_track(campaign: Campaign, key: str) -> None:
    world = campaign.world
    tracks, track = world.house.tracks, world.house.tracks[key]
    # Orgs are left out, as one may have been given a trait of this name since.
    others = House().but(tracks={each: tracks[each] for each in tracks if each != key})
    checks.track_name(campaign.but(world=world.but(orgs={}, house=others)), track.name)
    sources = vocabulary.sources(campaign)
    if isinstance(track.each_turn, str):
        _check_among([track.each_turn], [each.value for each in sources], ("each_turn",))
    else:
        checks.source(track.each_turn, sources)
    checks.each_turn(track, tracks)


def check_action(campaign: Campaign, key: str) -> None:
    house, ratings = campaign.world.house, vocabulary.ratings(campaign)
    action = house.actions[key]
    checks.takes_actions(campaign)
    checks.action_name(campaign, action.name, besides=key)
    _check_among(action.cost, ratings, ("cost",))
    for number, outcome in enumerate(action.outcomes):
        _check_among((*outcome.own, *outcome.theirs), ratings, ("outcomes", number))
    # Any other name in a roll is a trait, which no org need have any longer.
    keys = [name for name in action.names() if name.startswith(HOUSE_KEY)]
    _check_among(keys, ratings, ("roll",))
    checks.action(action, house.tracks)


def _check_among(names: Iterable[str], known: Collection[str], at: Path) -> None:
    for name in names:
        if name not in known:
            named = quoted(shorten(name, MAX_NAME))
            raise invalid(at, f"names {named}, which is not a track or a rating of this campaign")
