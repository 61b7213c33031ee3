"""Phrases that events share with receipts, refusals and sheets."""

from typing import Literal

from engine.api.dice import counted_successes
from engine.api.forms import MAX_ROWS
from engine.api.text import counted, quoted, signed

from .events import HitLimit, Obstacle
from .org import AIDED, ASSETS, HUMAN, MATERIAL, Aided, Asset, Org


def tally(*changes: tuple[Asset, int]) -> str:
    """Changes in words. It gives no total, so anyone may read it."""
    return ", ".join(f"{signed(points)} {ASSETS[asset]}" for asset, points in changes if points)


def cap_in_words(limit: HitLimit) -> str:
    human, territory = limit.human, limit.territory
    lower = f"{human} {HUMAN}" if human < territory else f"{territory} Territory"
    if limit.on_successes:
        return f"with {lower}, no more than {counted_successes(min(human, territory))} can count"
    return f"with {lower}, it can gain {min(human, territory)} at most"


def extra_dice(dice: int, roll: Literal["any", Aided]) -> str:
    purpose = "the next order that it rolls" if roll == "any" else f"its next {AIDED[roll]}"
    return f"{counted(dice, 'extra die', 'extra dice')} for {purpose}"


def projects_at_stake(org: Org) -> str:
    """What bankruptcy would end, for an org with an unfinished project."""
    first, *rest = org.unfinished
    others = f" and {counted(len(rest), 'other project')}" if rest else ""
    return f"{quoted(first.name)}{others}"


_OBSTACLES = {
    "no_department": "has no department, so it cannot act. Ask the GM to add one.",
    "none_open": "has no open department. Sell Territory to afford one.",
    "once_a_month": "can {thing} only once a month. Choose another action.",
    "no_territory": "has no Territory to extract from. Buy or capture some.",
    "no_material": f"has no {MATERIAL} to build with. Gain some first.",
    "no_people": f"has no {HUMAN} for the work. Recruit first.",
    "department_closed": "has no open department called {thing}. Choose another.",
    "no_such_project": "has no project called “{thing}”. Give its points to start it.",
    "too_many_projects": f"has {MAX_ROWS} projects, the most allowed. Ask the GM to remove one.",
    "already_finished": "has already finished “{thing}”. Give a new project its own name.",
    "too_few_people": f"has {{has}} {HUMAN}, and point {{needs}} of “{{thing}}” needs {{needs}}. "
    "Recruit first.",
    "target_gone": "has left the game.",
}


def explained(name: str, obstacle: Obstacle | None) -> str:
    """Why the org of this name cannot act, if there is a reason."""
    return f"{name} {_OBSTACLES[obstacle.cause].format_map(vars(obstacle))}" if obstacle else ""
