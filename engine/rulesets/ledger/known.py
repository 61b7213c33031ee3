"""What a seat may know of the world. Of a rival, that is its name and description."""

import engine.api.world
from engine.api.facts import OrgId, Seat
from engine.api.world import Profile

from .org import Org, Rules, World

Known = engine.api.world.Known[Rules, Org]


def profile(world: World, org: OrgId, seat: Seat) -> Profile:
    return Profile.of(world.orgs[org], seat)


def known(world: World, org: OrgId) -> Known:
    return Known.of(world, org, lambda rival: profile(world, rival, org))
