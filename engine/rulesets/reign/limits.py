"""What stands in the way of an action, and how high its set must be."""

from collections.abc import Container

from engine.api.facts import OrgId

from .orders import Action, PlantSpy
from .org import MAX_SPIES, Org
from .pools import for_action

MAX_IMPROVED = 5


def difficulty(org: Org, action: Action) -> int:
    quality = action.raises_for_good
    return max(action.difficulty, org.rating(quality) if quality else 0)


def at_limit(org: Org, action: Action) -> str:
    """Why its quality is too high to improve for good, if it is."""
    quality = action.raises_for_good
    if quality and org.rating(quality) >= MAX_IMPROVED:
        return (
            f"{org.name} has {quality.title()} {org.rating(quality)}, "
            f"and this cannot raise it past {MAX_IMPROVED}."
        )
    return ""


def obstacle(org: Org, action: Action, targets: Container[OrgId]) -> str:
    """Why an action would be skipped, at no cost, if it came now."""
    if org.conquered:
        return f"{org.name} has been conquered."
    if action.aim and action.aim not in targets:
        return "Its target has been conquered, or has left the game."
    if isinstance(action, PlantSpy) and org.spies.get(action.target) == MAX_SPIES:
        return f"It already has {MAX_SPIES} spies there, the most that can help."
    return at_limit(org, action) or for_action(org, action).shortfall
