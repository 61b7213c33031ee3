"""What a seat may know of the world."""

from collections.abc import Mapping
from dataclasses import dataclass

import engine.api.world
from engine.api.facts import PUBLIC, OrgId, Seat
from engine.api.forms import remembered
from engine.api.world import Profile

from .org import Org, Rules, Shown, World


@dataclass(frozen=True)
class Known(engine.api.world.Known[Rules, Org]):
    shown: Mapping[OrgId, Shown]


def profile(world: World, org: OrgId, seat: Seat) -> Profile:
    shown_as = org if world.rules.sheets == "open" else seat
    return Profile.of(world.orgs[org], shown_as)


@remembered
def _public_profiles(world: World) -> dict[OrgId, Profile]:
    return {org: profile(world, org, PUBLIC) for org in world.orgs}


def known(world: World, org: OrgId) -> Known:
    public = _public_profiles(world)
    return Known.of(world, org, public.__getitem__, shown=world.shown)
