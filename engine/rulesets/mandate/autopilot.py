"""Orders for an org that nobody plays: one policy, weighted by temperament."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.exalted.calendar import MONTH
from engine.api.forms import Move, Pass, Refusal
from engine.api.ruleset import Orders
from engine.api.world import Temperament

from . import orders as kinds
from .chances import hopeless, likely_date, outlook
from .known import Known
from .org import Org
from .review import before
from .starting import BLIND_STAKE, carry_out
from .traits import ASSETS


@dataclass(frozen=True)
class Weights:
    grow: float
    attack: float
    protect: float
    reserve: int
    """Capital that it keeps back, to answer sabotage."""


WEIGHTS: dict[Temperament, Weights] = {
    "cautious": Weights(grow=1, attack=0, protect=2, reserve=2),
    "expansionist": Weights(grow=1, attack=0, protect=0, reserve=0),
    "aggressive": Weights(grow=1, attack=2, protect=0, reserve=0),
}
URGENT = 100.0
LONGEST_PROJECT = 24 * MONTH
"""It starts nothing that is likely to take longer."""


def suggest(known: Known, slot: str, orders: Orders, dice: Dice) -> Move | None:
    org = before(known, slot, orders)
    weights = WEIGHTS[org.temperament]
    for worth, order in sorted(_options(known, org, weights, dice), key=lambda each: -each[0]):
        if worth > 0 and _is_sensible(known, org, order, 0 if worth == URGENT else weights.reserve):
            return order
    return None if orders else Pass()


def _options(known: Known, org: Org, weights: Weights, dice: Dice) -> Iterator[tuple[float, Move]]:
    free, random = org.reserve.total, dice.stream()
    running = {project.order.action for project in org.projects}
    for project in org.rolling:
        if 0 < project.shortfall <= free and known.own.project(project.id):
            yield URGENT, kinds.Fund(project=project.id, capital=project.shortfall)
        elif hopeless(project) and known.own.project(project.id):
            yield URGENT, kinds.Halt(project=project.id)
    if org.depleted and "replenish" not in running:
        yield URGENT, kinds.Replenish(amount=min(org.depleted, 3))
    for asset in ASSETS:
        # Competence speeds all later work, and Size and Reach slow it.
        lean = {"competence": 1.5, "size": 0.7, "reach": 0.7}.get(asset, 1)
        yield weights.grow * lean / (1 + org.rating(asset) / 5), kinds.Grow(asset=asset)

    rivals = {key: view for key, view in known.scene.orgs.items() if key != org.id}
    foes = [
        key
        for key, view in rivals.items()
        if any(e.aim == org.id and e.action.startswith("attack") for e in view.projects.values())
    ]
    if foes and "protect" not in running:
        yield weights.protect, kinds.Protect()
    if rivals:
        rival = random.choice(foes or list(rivals))
        if "attack_asset" not in running:
            asset = random.choice(ASSETS)
            yield weights.attack, kinds.AttackAsset(target=rival, asset=asset, capital=BLIND_STAKE)
        growth = [key for key, each in rivals[rival].projects.items() if each.action == "grow"]
        if growth and running.isdisjoint({"contest", "attack_project"}):
            kind = random.choice((kinds.Contest, kinds.AttackProject))
            yield weights.attack / 2, kind(target=rival, project=growth[0], capital=BLIND_STAKE)


def _is_sensible(known: Known, org: Org, order: Move, reserve: int) -> bool:
    """Whether it is legal, leaves the reserve, and is likely to be done in good time."""
    try:
        org, project = carry_out(known.scene, org, order, "new")
    except Refusal:
        return False
    if project is None or org.reserve.total < reserve:
        return False
    when = likely_date(project)
    timely = when is not None and when <= known.scene.now + LONGEST_PROJECT
    return isinstance(order, kinds.Fund) or (timely and outlook(project).chance > 0.5)
