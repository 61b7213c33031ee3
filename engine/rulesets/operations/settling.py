"""What follows when the GM founds, edits or retires an org, or changes the house rules."""

from collections.abc import Mapping

from engine.api.forms import Refusal
from engine.api.ruleset import Outcome
from engine.api.text import fold

from . import work
from .org import World
from .traits import Intimacy


def settle(before: World, world: World) -> Outcome[World]:
    names = {fold(org.name): world.name_of(org.id) for org in before.orgs.values()}
    renamed = {old: new for old, new in names.items() if old != fold(new)}
    for org in world.orgs.values():
        if org.morale > org.max_morale:
            raise Refusal(
                f"{org.name} has Morale {org.morale}, but its maximum is {org.max_morale}. "
                "Lower the Morale, or raise the maximum."
            )
        dossiers = {rival: each for rival, each in org.dossiers.items() if rival in world.orgs}
        intimacies = tuple(_following(each, renamed) for each in org.intimacies)
        world = world.with_org(org.but(dossiers=dossiers, intimacies=intimacies))
    return work.prune(world)


def _following(intimacy: Intimacy, renamed: Mapping[str, str]) -> Intimacy:
    """An Intimacy holds a rival by name, so it must follow a new one."""
    favours, opposes = intimacy.favours, intimacy.opposes
    return intimacy.but(
        favours=renamed.get(fold(favours), favours), opposes=renamed.get(fold(opposes), opposes)
    )
