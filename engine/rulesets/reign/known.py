"""What a seat may know of the world."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import engine.api.world
from engine.api.facts import OrgId, Seat
from engine.api.world import Profile, Sighting

from .orders import Attack
from .org import Org, Rules, World


class Threat(NamedTuple):
    """An open attack, as it was announced."""

    attacker: OrgId
    label: str
    place: int
    """Its place among its attacker's open attacks, from 0."""

    def precedes(self, other: "Threat") -> bool:
        """Whether it is sure to come first. Between two attackers, nobody can tell."""
        return self.attacker == other.attacker and self.place < other.place


@dataclass(frozen=True)
class Known(engine.api.world.Known[Rules, Org]):
    targets: tuple[OrgId, ...]
    """The rivals that have not been conquered."""
    threats: Mapping[str, Threat]
    """The open attacks on it, by the slot of its answer."""


def attacks(org: Org) -> Iterator[tuple[str, Attack]]:
    """A company's open attacks, each with the slot of its target's answer."""
    open_attacks = (action for action in org.declared if isinstance(action, Attack))
    return ((answer_slot(org.id, place), attack) for place, attack in enumerate(open_attacks))


def answer_slot(attacker: OrgId, place: int) -> str:
    """`place` counts open attacks alone. A place among all actions would betray the secret ones."""
    return f"{attacker}-{place}"


def unconquered(world: World) -> list[OrgId]:
    return [org.id for org in world.orgs.values() if not org.conquered]


def profile(world: World, org: OrgId, seat: Seat) -> Profile:
    company, seen = world.orgs[org], None
    if seat in world.orgs and (dossier := world.orgs[seat].dossiers.get(org)):
        seen = Sighting(dossier.month, {each.title(): n for each, n in dossier.qualities.items()})
    return Profile.of(company, seat, ["Conquered"] if company.conquered else [], seen)


def known(world: World, org: OrgId) -> Known:
    threats = {
        slot: Threat(rival, attack.label, place)
        for rival in world.orgs
        for place, (slot, attack) in enumerate(attacks(world.orgs[rival]))
        if attack.target == org
    }
    targets = tuple(rival for rival in unconquered(world) if rival != org)
    return Known.of(
        world, org, lambda rival: profile(world, rival, org), targets=targets, threats=threats
    )
