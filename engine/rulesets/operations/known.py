"""What a seat may know of the world."""

import engine.api.world
from engine.api.facts import OrgId, Seat
from engine.api.world import Profile

from .org import Org, Rules, World

Known = engine.api.world.Known[Rules, Org]


def profile(world: World, org: OrgId, seat: Seat) -> Profile:
    seen = world.orgs[org]
    lines = ["Collapsed"] if seen.collapsed else []
    if seat in world.orgs and (dossier := world.orgs[seat].dossiers.get(org)):
        lines += [f"As audited in season {dossier.season}", *dossier.lines]
    return Profile.of(seen, seat, lines)


def known(world: World, org: OrgId) -> Known:
    return Known.of(world, org, lambda rival: profile(world, rival, org))


def audit_title(known: Known, target: OrgId) -> str:
    return f"Audit of {known.rivals[target].name if target else known.own.name}"
