"""The names that a GM's tracks and actions can use, and those that they cannot take."""

from collections.abc import Mapping, Sequence

from engine.api.house.tracks import WORLD, Track
from engine.api.house_orders.describing import Namer, namer
from engine.base.model import remembered
from engine.base.names import fold
from engine.forms.fields import Choice, questions
from engine.forms.form import action_of
from engine.play.campaign import Campaign

_THE_WORLD = "The world"
_EVERY_ORGS_ACTS = ("write", "offer", "counter", "accept", "reject", "share", "expose")


@remembered
def ratings(campaign: Campaign) -> Mapping[str, Track]:
    """The ruleset's own ratings that actions can use, and then the tracks."""
    world = campaign.world
    return {**campaign.ruleset.org.as_tracks(world.rules), **world.house.tracks}


def naming(campaign: Campaign) -> Namer:
    return namer(ratings(campaign))


@remembered
def traits(campaign: Campaign) -> list[str]:
    """Those that some org has, and any that an action already rolls."""
    world = campaign.world
    rolled = (key for action in world.house.actions.values() for key in action.names())
    held = (name for org in world.orgs.values() for name in org.trait_names)
    names = dict.fromkeys((*campaign.ruleset.org.core_traits, *rolled, *held))
    unique = {fold(name): name for name in reversed(names) if name not in ratings(campaign)}
    return [*reversed(unique.values())]


@remembered
def action_choices(campaign: Campaign) -> Mapping[str, Sequence[Choice]]:
    """Hidden tracks are among them, so that a refusal can say why one does not fit."""
    changed = [Choice(key, each.name) for key, each in ratings(campaign).items()]
    rolled = [*changed, *(Choice(name, name) for name in traits(campaign))]
    return {
        **dict.fromkeys(("cost", "outcomes.own", "outcomes.theirs"), changed),
        **dict.fromkeys(("roll.pool", "roll.add", "against.pool", "against.add"), rolled),
    }


def owners(campaign: Campaign, present: str = "") -> list[Choice]:
    """A track's `present` owner is among them, even if it has left the game."""
    orgs: list[Choice] = campaign.world.choices()
    if present in campaign.world.retired:
        orgs.append(Choice(present, f"{campaign.world.name_of(present)} (has left)"))
    has_namesake = any(fold(each.label) == fold(_THE_WORLD) for each in orgs)
    label = f"{_THE_WORLD} (no org)" if has_namesake else _THE_WORLD
    return [Choice(WORLD, label, "One track that belongs to no org."), *orgs]


def sources(campaign: Campaign) -> list[Choice]:
    """What a track's `each_turn` can name."""
    keys = (*campaign.ruleset.org.booked, *campaign.world.house.tracks)
    return [Choice(key, campaign.rating_name(key)) for key in keys]


def built_in_ratings(campaign: Campaign) -> set[str]:
    model, orgs = campaign.ruleset.org, campaign.world.orgs.values()
    names = [name for each in questions(model) for name in (each.key, each.label)]
    names += (name for org in orgs for name in (*org.ratings, *org.balances, *org.trait_names))
    return set(map(fold, (*names, *model.booked, *model.core_traits)))


def built_in_actions(campaign: Campaign) -> set[str]:
    ruleset = campaign.ruleset
    moves = (each for each in (*ruleset.orders, *ruleset.acts) if not each.gm_only)
    names = (name for move in moves for name in (action_of(move), move.label))
    return set(map(fold, (*names, *_EVERY_ORGS_ACTS)))
