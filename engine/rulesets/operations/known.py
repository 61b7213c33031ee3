"""What a seat may know of the world."""

import engine.api.world
from engine.api.facts import OrgId, Seat
from engine.api.world import Profile, Sighting

from . import entries
from .org import Org, Rules, World

Known = engine.api.world.Known[Rules, Org]


def profile(world: World, org: OrgId, seat: Seat) -> Profile:
    rival = world.orgs[org]
    lines, seen = ["Collapsed"] if rival.collapsed else [], None
    dossier = world.orgs[seat].dossiers.get(org) if seat in world.orgs else None
    if dossier and dossier.findings:
        lines += entries.headed(dossier.findings, world.name_of)
        lines += ["The rest of that audit is in the history."] if dossier.abridged else []
        seen = Sighting(dossier.season, dossier.findings.ratings)
    elif dossier:
        lines += [f"As audited in season {dossier.season}", *dossier.lines]
    return Profile.of(rival, seat, lines, seen)


def known(world: World, org: OrgId) -> Known:
    return Known.of(world, org, lambda rival: profile(world, rival, org))


def audit_title(known: Known, target: OrgId) -> str:
    return f"Audit of {known.rivals[target].name if target else known.own.name}"
