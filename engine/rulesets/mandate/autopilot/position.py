"""An org's temperament, and where it stands once its earlier orders have begun."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.api.aims import Outlook
from engine.api.exalted.calendar import MONTH
from engine.api.facts import OrgId
from engine.api.org import Temperament

from ..chances import prospect
from ..known import Known, Scene
from ..orders import Action
from ..org import Org
from ..projects import Project
from ..terms import command, terms
from ..traits import Asset

LONGEST_PROJECT = 24 * MONTH
PATIENCE = 10 * MONTH
"""A wait this long halves what a project is worth."""


class Weights(NamedTuple):
    assets: Mapping[Asset, float]
    """What a dot of each Asset is worth, if not 1."""
    attack: float
    """What an attack is worth with no cause. Below 0, it needs an enemy or an aim."""
    guard: float
    reserve: int
    """Capital that it keeps back, to answer sabotage."""
    stealth: float
    """The share of its growth and its attacks that it hides."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(
        {"wealth": 1.5, "competence": 1.3, "size": 0.5, "reach": 0.5}, -0.6, 1.5, 2, 0.2
    ),
    "expansionist": Weights({"reach": 1.5, "size": 1.4, "competence": 1.2}, -0.3, 0.5, 0, 0.1),
    "aggressive": Weights({"competence": 1.6, "influence": 1.2, "wealth": 0.8}, 1.2, 0.2, 0, 0.4),
}


@dataclass(frozen=True)
class Position:
    outlook: Outlook[Known]
    org: Org

    @property
    def scene(self) -> Scene:
        return self.outlook.known.scene

    @property
    def weights(self) -> Weights:
        return WEIGHTS[self.org.temperament]

    @cached_property
    def free(self) -> int:
        return self.org.reserve.total

    @cached_property
    def under_way(self) -> list[Project]:
        """The projects that an order can name: those of earlier turns that are not paused."""
        named = {each.id for each in self.outlook.known.own.projects} - self.org.paused.keys()
        return [each for each in self.org.projects if each.id in named]

    @cached_property
    def attackers(self) -> list[OrgId]:
        return self.attackers_of(self.org.id)

    def attackers_of(self, victim: OrgId) -> list[OrgId]:
        """Those whom it knows to be working against an org."""
        return [
            key
            for key, view in self.scene.orgs.items()
            if any(each.hostile and each.aim == victim for each in view.projects.values())
        ]

    def covets(self, rival: OrgId) -> bool:
        return any(aim.take and aim.rival in ("", rival) for aim in self.outlook.agenda)

    def runs(self, *kinds: type[Action]) -> bool:
        return any(isinstance(each.order, kinds) for each in self.org.projects)

    def value(self, asset: Asset) -> float:
        return self.weights.assets.get(asset, 1)

    def can_spare(self, capital: int) -> bool:
        """The smallest orgs keep no reserve, as they could then start nothing."""
        kept = self.weights.reserve if self.org.maximum >= 4 * self.weights.reserve else 0
        return self.free - capital >= kept

    def promise(self, order: Action) -> float:
        """About 1 for quick, sure work, and 0 for what is likely to fail or to take too long.

        It takes a rival to be as strong as itself, as it cannot see one's sheet.
        """
        fixed = terms(self.scene, self.org, order, command(self.org, order).pool, self.org)
        chance, rolls, _ = prospect(fixed)
        if chance <= 0.5 or not rolls or (wait := rolls * fixed.interval) > LONGEST_PROJECT:
            return 0
        return 1.4 * chance / (1 + wait / PATIENCE)

    def hides(self) -> bool:
        return self.outlook.chance.random() < self.weights.stealth
