"""Words that sheets, forms and receipts share with the wording of events."""

from collections.abc import Collection

from engine.api.forms import action_of
from engine.api.text import listed

from .defences import DEFENCES, Kind
from .events import Obstacle
from .grades import GRADES, bonus_in_words
from .limits import MAX_IMPROVED
from .orders import ACTIONS
from .org import MAX_SPIES, Deed
from .pools import ANY_ACTION, defence_roll

LABELS = {action_of(kind): kind.label for kind in ACTIONS}
ROLLS = {
    ANY_ACTION: "Its next action",
    **LABELS,
    **{defence_roll(kind): f"Defence: {each.meets}" for kind, each in DEFENCES.items()},
}
"""The label of each roll that a deed can affect."""


def plan_in_words(action: str, target: str) -> str:
    return f"{LABELS[action]}, aimed at {target}" if target else LABELS[action]


def deed_in_words(deed: Deed) -> str:
    return f"{ROLLS[deed.roll]}: {bonus_in_words(GRADES[deed.grade])}"


def standing_in_words(defends: Collection[Kind]) -> str:
    if len(defends) == len(DEFENCES):
        return "Defends against everything"
    return f"Defends against {listed(DEFENCES[kind].meets for kind in defends) or 'nothing'}"


def explained(name: str, obstacle: Obstacle) -> str:
    """Why the company of this name cannot roll."""
    working = obstacle.working
    return {
        "conquered": f"{name} has been conquered.",
        "target_gone": "Its target has been conquered, or has left the game.",
        "enough_spies": f"It already has {MAX_SPIES} spies there, the most that can help.",
        "at_limit": f"{name} has {working.basis}, and this cannot raise it past {MAX_IMPROVED}.",
        "no_quality_die": f"A roll needs a die from a quality, and it has {working.basis}.",
        "too_few_dice": f"A roll needs 2 dice, and it has {working}.",
    }[obstacle.cause]
