"""What follows when the GM founds, edits or retires an org, or changes the house rules."""

from engine.api.forms import Refusal
from engine.api.ruleset import Outcome

from . import work
from .org import World


def settle(_: World, world: World) -> Outcome[World]:
    for org in world.orgs.values():
        if org.morale > org.max_morale:
            raise Refusal(
                f"{org.name} has Morale {org.morale}, but its maximum is {org.max_morale}. "
                "Lower the Morale, or raise the maximum."
            )
        dossiers = {rival: each for rival, each in org.dossiers.items() if rival in world.orgs}
        world = world.with_org(org.but(dossiers=dossiers))
    return work.prune(world)
