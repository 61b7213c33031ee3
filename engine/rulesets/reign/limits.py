"""What stands in the way of an action, and how high its set must be."""

from collections.abc import Container

from engine.api.facts import OrgId

from .events import Obstacle
from .orders import Action, PlantSpy
from .org import MAX_SPIES, Org
from .pools import PlannedRoll, Working, for_action

MAX_IMPROVED = 5


def difficulty(org: Org, action: Action) -> int:
    quality = action.raises_for_good
    return max(action.difficulty, org.rating(quality) if quality else 0)


def at_limit(org: Org, action: Action) -> Obstacle | None:
    """Its quality may be too high to improve for good."""
    quality = action.raises_for_good
    if quality and org.rating(quality) >= MAX_IMPROVED:
        return Obstacle(cause="at_limit", working=Working({quality: org.rating(quality)}))
    return None


def shortfall(planned: PlannedRoll) -> Obstacle | None:
    if planned.can_roll:
        return None
    if planned.pool.can_match:
        return Obstacle(cause="no_quality_die", working=planned.working)
    return Obstacle(cause="too_few_dice", working=planned.working)


def obstacle(org: Org, action: Action, targets: Container[OrgId]) -> Obstacle | None:
    """Why an action would be skipped, at no cost, if it came now."""
    if org.conquered:
        return Obstacle(cause="conquered")
    if action.aim and action.aim not in targets:
        return Obstacle(cause="target_gone")
    if isinstance(action, PlantSpy) and org.spies.get(action.target) == MAX_SPIES:
        return Obstacle(cause="enough_spies")
    return at_limit(org, action) or shortfall(for_action(org, action))
