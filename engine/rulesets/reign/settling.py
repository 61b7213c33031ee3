"""What follows when the GM founds, edits or retires a company, or changes the house rules."""

from engine.api.facts import public
from engine.api.ruleset import Outcome

from .events import Restored
from .org import World


def settle(_: World, world: World) -> Outcome[World]:
    facts = []
    for org in world.orgs.values():
        if org.conquered and not org.fallen:
            world = world.with_org(org.but(conquered=False))
            facts.append(public(Restored(actor=org.id)))
    return Outcome(world, facts)
