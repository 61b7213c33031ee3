"""Each Leadership Action's dice pool, difficulties, cost and interval."""

from typing import NamedTuple

from engine.api.exalted.calendar import DAY, MONTH, UNITS, WEEK

from . import orders
from .goals import GOALS
from .known import Scene
from .obstacles import SENTENCES, Blocked
from .orders import Action, Modifiers, Scale
from .org import Org
from .projects import MAX_CUMULATIVE, MAX_POOL, Terms
from .traits import Ability, Attribute, Leader

SCALES: dict[Scale, int] = {"simple": 3, "elaborate": 4, "ambitious": 5}
NO_AUTHORITY = SENTENCES["no_authority"]


class Command(NamedTuple):
    leader: Leader
    attribute: Attribute
    ability: Ability

    @property
    def pool(self) -> int:
        return self.leader.dots(self.attribute) + self.leader.dots(self.ability)


def command(org: Org, order: Action) -> Command:
    """The best leader and traits that the order leaves open."""
    named = [each for each in org.leaders if order.leader in ("", each.name)]
    leaders = [each for each in named if each.authority or order.proxy]
    if not leaders and order.leader:
        raise Blocked("leader_barred", thing=order.leader)
    if not leaders:
        raise Blocked("no_authority")
    attributes, abilities = order.allowed
    for chosen, allowed in [(order.attribute, attributes), (order.ability, abilities)]:
        if chosen and chosen not in allowed:
            raise Blocked("wrong_trait", thing=order.label, trait=chosen, instead=allowed)
    commands = (
        Command(
            leader,
            order.attribute or max(attributes, key=leader.dots),
            order.ability or max(abilities, key=leader.dots),
        )
        for leader in leaders
    )
    return max(commands, key=lambda each: each.pool)


def terms(scene: Scene, org: Org, order: Action, pool: int, rival: Org | None) -> Terms:
    """Without its `rival`, a blind order gets the easiest terms that it could have."""
    difficulty, cumulative, interval = by_the_book(org, order, rival)
    difficulty = max(difficulty, 1)
    at_half = isinstance(order, orders.Transfer) and not scene.tied(org.id, order.target)
    unmodified = Terms(
        pool=pool,
        difficulty=difficulty,
        cumulative=None if cumulative is None else max(cumulative, 1),
        cost=0 if isinstance(order, orders.Replenish) else difficulty,
        interval=max(interval, UNITS[org.min_interval or "hour"]),
        rate=2 if at_half else 1,
    )
    return modified(unmodified, order, order)


def modified(old: Terms, order: Action, change: Modifiers) -> Terms:
    """The cost follows the difficulty, as that is the Capital that a project needs."""
    difficulty = max(old.difficulty + change.difficulty, 1)
    dearer = 0 if isinstance(order, orders.Replenish) else difficulty - old.difficulty
    cumulative = old.cumulative and min(max(old.cumulative + change.cumulative, 1), MAX_CUMULATIVE)
    return old.but(
        pool=min(max(old.pool + change.dice, 0), MAX_POOL),
        difficulty=difficulty,
        cumulative=cumulative,
        cost=max(old.cost + dearer + change.cost, 0),
        interval=change.interval * DAY if change.interval else old.interval,
    )


def by_the_book(org: Org, order: Action, rival: Org | None) -> tuple[int, int | None, int]:
    """Difficulty, cumulative difficulty and interval."""
    bulk = org.size + org.reach
    usual = 3 + bulk - org.competence
    match order:
        case orders.Grow(asset=asset):
            return SCALES[order.scale], usual + (org.rating(asset) + 1 if asset else 0), MONTH
        case orders.AttackAsset() if rival:
            guarded = rival.size + rival.reach + rival.rating(order.asset)
            return rival.competence, guarded - org.competence, MONTH
        case orders.Cannibalize():
            return 1, usual, max(bulk, 1) * DAY
        case orders.Reallocate():
            moving = 3 + org.reach * 2 - org.competence
            return 5 if order.complex else 3, moving if order.way == "move" else usual, MONTH
        case orders.Halt() if halted := org.project(order.project):
            return 2, halted.funds.total + org.size - org.competence, WEEK
        case orders.AttackProject() if rival:
            return rival.competence, rival.size + rival.reach - org.competence, MONTH
        case orders.Contest() if rival and (contested := rival.project(order.project)):
            return contested.terms.difficulty - 1, None, contested.terms.interval
        case orders.Replenish():
            return order.amount, usual, MONTH
        case orders.Transfer():
            return 1, None, max(6 - org.competence, 1) * WEEK
        case orders.Protect():
            return 1, None, max(bulk - org.competence, 1) * WEEK
        case orders.Shift():
            return GOALS[order.goal].difficulty, bulk, WEEK
    return 1, 1, MONTH
