"""What a track or an action must satisfy among all the others. Each check names the cause."""

from collections.abc import Mapping, Sequence

from engine.api.house.actions import MAX_ACTIONS, Action
from engine.api.house.system import House
from engine.api.house.tracks import MAX_AMOUNT, MAX_TRACKS, WORLD, Track
from engine.base.model import Refusal
from engine.base.names import fold
from engine.base.numbers import whole
from engine.base.text import quoted
from engine.forms.answers import BadAnswer, choose, not_a_choice
from engine.forms.fields import Choice, questions
from engine.play.campaign import Campaign
from engine.play.house import vocabulary

_SHOWS = "Only the GM sees {name}, and {place} would show it."


def no_room(house: House, kind: type[Track | Action]) -> str:
    """Why there can be no more of them, if there cannot."""
    held, limit, what = (
        (len(house.tracks), MAX_TRACKS, "tracks")
        if kind is Track
        else (len(house.actions), MAX_ACTIONS, "house actions")
    )
    return f"A campaign holds at most {limit} {what}. Remove one first." if held >= limit else ""


def track_name(campaign: Campaign, name: str, *, besides: str = "") -> None:
    tracks = campaign.world.house.tracks
    if besides not in tracks and (problem := no_room(campaign.world.house, Track)):
        raise Refusal(problem)
    if whole(name) is not None:
        raise Refusal("A track's name cannot be a number, which could be taken for an amount.")
    is_kept = besides in tracks and fold(tracks[besides].name) == fold(name)
    if not is_kept:
        _unique(campaign, name, "a track", tracks, vocabulary.built_in_ratings(campaign))


def takes_actions(campaign: Campaign) -> None:
    if not campaign.ruleset.has_house_actions:
        raise Refusal(f"{campaign.ruleset.title} can have tracks, but no house actions.")


def action_name(campaign: Campaign, name: str, *, besides: str = "") -> None:
    actions = campaign.world.house.actions
    if besides not in actions and (problem := no_room(campaign.world.house, Action)):
        raise Refusal(problem)
    others = {key: each for key, each in actions.items() if key != besides}
    _unique(campaign, name, "an action", others, vocabulary.built_in_actions(campaign))


def source(typed: int | str, choices: Sequence[Choice]) -> int | str:
    """A track's `each_turn` as it is kept: a number, or a key."""
    number = typed if isinstance(typed, int) else whole(typed or "0")
    if number is None and (choice := choose(typed, choices)):
        return str(choice.value)
    if number is not None and abs(number) <= MAX_AMOUNT:
        return number
    problem = f"must be at most {MAX_AMOUNT:,} either way"
    if number is None:
        problem = f"{not_a_choice(typed, choices)}, or give a whole number"
    raise BadAnswer(("each_turn",), problem, questions(Track))


def each_turn(track: Track, tracks: Mapping[str, Track]) -> None:
    if not isinstance(track.each_turn, str):
        return
    feeding = tracks.get(track.each_turn)
    if track.owner == WORLD and not (feeding and feeding.owner == WORLD):
        raise Refusal(
            f"{track.name} is the world's, so each turn it can add only a number or another track "
            "of the world's."
        )
    if feeding and feeding.is_secret and not track.is_secret:
        shows = _SHOWS.format(name=feeding.name, place=f"adding it to {track.name} each turn")
        raise Refusal(f"{shows} Hide both, or neither.")


def action(checked: Action, tracks: Mapping[str, Track]) -> None:
    for place, keys in ("cost", checked.cost), ("roll", checked.rolled()):
        for track in (tracks[key] for key in keys if key in tracks and tracks[key].is_secret):
            shows = _SHOWS.format(name=track.name, place=f"the {place} of {checked.name}")
            raise Refusal(f"{shows} Take it out of the {place}, or let the org see it.")
    for key in (key for outcome in checked.outcomes for key in outcome.theirs):
        if key in tracks and tracks[key].owner == WORLD:
            raise Refusal(
                f"{tracks[key].name} is the world's, so it is not the target's in {checked.name}. "
                "Put it under Changes to itself (own)."
            )
    if checked.covert != "never" and not (checked.roll and checked.roll.has_dice):
        raise Refusal(f"{checked.name} can be covert, so it must still roll dice. Change it first.")


def _unique(
    campaign: Campaign, name: str, what: str, own: Mapping[str, Track | Action], built_in: set[str]
) -> None:
    if fold(name) in built_in:
        title = campaign.ruleset.title
        raise Refusal(f"{quoted(name)} is already built into {title}. Choose another name.")
    if any(fold(each.name) == fold(name) for each in own.values()):
        raise Refusal(f"There is already {what} called {name}. Choose another name.")
