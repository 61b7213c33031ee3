"""What a seat may know of the world."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import engine.api.world
from engine.api.facts import PUBLIC, OrgId, Seat
from engine.api.text import listed
from engine.api.world import Profile

from .orders import ProjectId
from .org import Org, Rules, World
from .projects import numbered
from .traits import Asset


class Sighting(NamedTuple):
    """A project that was announced, or has been found."""

    title: str
    action: str
    aim: OrgId | None
    asset: Asset | None
    hostile: bool
    secret: bool


class OrgView(NamedTuple):
    """What is known of an org from outside."""

    name: str
    parent: OrgId | None
    partners: tuple[OrgId, ...]
    projects: Mapping[ProjectId, Sighting]


@dataclass(frozen=True)
class Scene:
    """What one seat sees of the orgs. With its own sheet, it is enough to check any order."""

    rules: Rules
    now: int
    orgs: Mapping[OrgId, OrgView]

    def name_of(self, org: OrgId) -> str:
        return self.orgs[org].name

    def tied(self, one: OrgId, other: OrgId) -> bool:
        ours, theirs = self.orgs[one], self.orgs[other]
        return other in (ours.parent, *ours.partners) or theirs.parent == one

    def under(self, org: OrgId, head: OrgId) -> bool:
        """Whether it is a subsidiary of `head`, directly or not. A loop of parents is safe."""
        above: list[OrgId] = []
        while (parent := self.orgs[org].parent) and parent not in above:
            above.append(parent)
            org = parent
        return head in above

    def ties(self, org: OrgId) -> list[str]:
        view = self.orgs[org]
        kinds = {
            "Subsidiary of": [view.parent] if view.parent else [],
            "Parent of": [key for key, each in self.orgs.items() if each.parent == org],
            "Partner of": view.partners,
        }
        return [f"{kind} {listed(map(self.name_of, orgs))}" for kind, orgs in kinds.items() if orgs]


@dataclass(frozen=True)
class Known(engine.api.world.Known[Rules, Org]):
    scene: Scene
    debts: tuple[tuple[OrgId, int], ...]
    """What it has been lent, and by whom."""


def scene(world: World, seat: Seat = PUBLIC) -> Scene:
    def view(org: Org) -> OrgView:
        visible = numbered(each.disclosed for each in org.projects if world.sees(seat, each))
        seen = {
            each.id: Sighting(
                title=each.title(world.name_of),
                action=each.order.action,
                aim=each.order.aim,
                asset=each.name.asset,
                hostile=each.name.hostile,
                secret=each.secret,
            )
            for each in visible
        }
        return OrgView(org.name, org.parent, org.partners, seen)

    return Scene(world.rules, world.now, {key: view(org) for key, org in world.orgs.items()})


def profile(world: World, org: OrgId, seat: Seat) -> Profile:
    return _profile(scene(world, seat), world.orgs[org], seat)


def _profile(seen: Scene, org: Org, seat: Seat) -> Profile:
    working = (
        f"{'Secretly working' if each.secret else 'Working'} on: {each.title}"
        for each in seen.orgs[org.id].projects.values()
    )
    return Profile.of(org, seat, (*seen.ties(org.id), *working))


def known(world: World, org: OrgId) -> Known:
    seen = scene(world, org)
    debts = tuple(
        (each.owner, each.lent) for each in world.projects() if each.lent and each.order.aim == org
    )
    return Known.of(
        world, org, lambda rival: _profile(seen, world.orgs[rival], org), scene=seen, debts=debts
    )
