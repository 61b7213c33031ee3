"""Why an order cannot start, or a project is called off. Refusals and reports share the words."""

from collections.abc import Callable
from typing import Any, Literal

from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS, Model, Refusal
from engine.api.text import listed
from engine.api.world import MAX_ORGS

Cause = Literal[
    "no_authority",
    "leader_barred",
    "wrong_trait",
    "too_many_projects",
    "target_left",
    "project_ended",
    "no_stake",
    "low_stake",
    "no_capital",
    "none_to_lend",
    "no_aim",
    "already_growing",
    "temporary_loan",
    "no_destination",
    "same_asset",
    "already_halting",
    "already_replenishing",
    "no_dot",
    "no_room",
    "no_text",
    "no_intimacy",
    "no_member",
    "no_target",
    "secret_tie",
    "intimacy_gone",
    "wrong_member",
    "too_many_intimacies",
    "intimacy_held",
    "too_many_orgs",
    "name_taken",
    "already_partners",
    "has_parent",
    "would_loop",
    "no_tie",
    "not_subsidiary",
    "subject_ended",
    "org_gone",
]

_SHORT = "It takes {needs} Capital, and {org} has {has} free."
SENTENCES: dict[Cause, str] = {
    "no_authority": "No leader has the authority to act. The GM can add one.",
    "leader_barred": "{thing} has no authority. Choose another leader, or ask the GM.",
    "wrong_trait": "{thing} cannot roll {trait}. Choose {instead}.",
    "too_many_projects": f"An org runs at most {MAX_ROWS} projects. Abandon one first.",
    "target_left": "Its target has left the game. Choose another.",
    "project_ended": "That project has ended. Choose another.",
    "no_stake": "{thing} needs at least 1 Capital. Commit some.",
    "low_stake": "It needs {needs} Capital, not {has}. Commit at least that.",
    "no_capital": f"{_SHORT} Commit less, or free some first.",
    "none_to_lend": (
        f"{_SHORT} Borrowed Capital cannot be lent on. Commit less, or free some first."
    ),
    "no_aim": "Choose an Asset to raise, or say what it secures.",
    "already_growing": "{trait} is already being raised. Choose another Asset.",
    "temporary_loan": "Temporary Capital cannot be lent. Choose other projects.",
    "no_destination": "Say where the Reach moves to.",
    "same_asset": "Choose two different Assets: one gives the dot, and one gets it.",
    "already_halting": "That is a Halt, or is already being halted. Choose another.",
    "already_replenishing": "Capital is already being replenished. Wait until that project ends.",
    "no_dot": "{trait} is 0, so it has no dot to give.",
    "no_room": "{trait} is already {has}, the most it can be.",
    "no_text": "{thing}: Fill in its wording, or its name.",
    "no_intimacy": "{thing}: Choose the Intimacy.",
    "no_member": "{thing}: Choose the leader.",
    "no_target": "{thing}: Choose the other org.",
    "secret_tie": "Ties between orgs are public, so this cannot be secret.",
    "intimacy_gone": "“{thing}” is no longer an Intimacy.",
    "wrong_member": "{thing} cannot take that role, or is the last with authority.",
    "too_many_intimacies": f"An org holds at most {MAX_ROWS} Intimacies. Remove one first.",
    "intimacy_held": "“{thing}” is already an Intimacy. Word another.",
    "too_many_orgs": f"A campaign holds at most {MAX_ORGS} orgs, so there is no room.",
    "name_taken": "There is already an org called {thing}. Choose another name.",
    "already_partners": "{org} and {other} are already partners.",
    "has_parent": "{org} already has a parent. It must sever that tie first.",
    "would_loop": "{org} is under {other}, so it cannot also be over it.",
    "no_tie": "{org} has no tie to {other}.",
    "not_subsidiary": "{org} is not a subsidiary of {other}.",
    "subject_ended": "its target has ended",
    "org_gone": "{org} is gone",
}


class Obstacle(Model):
    cause: Cause
    thing: str = ""
    """The name of the action, leader or Intimacy in question."""
    trait: str = ""
    """An Asset, Attribute or Ability."""
    instead: tuple[str, ...] = ()
    org: OrgId = ""
    other: OrgId = ""
    has: int = 0
    needs: int = 0


def explained(obstacle: Obstacle, name_of: Callable[[OrgId], str]) -> str:
    words = {
        "trait": obstacle.trait.title(),
        "instead": listed(map(str.title, obstacle.instead), "or"),
        "org": obstacle.org and name_of(obstacle.org),
        "other": obstacle.other and name_of(obstacle.other),
    }
    return SENTENCES[obstacle.cause].format_map(vars(obstacle) | words)


class Blocked(Refusal):
    """A refusal that keeps its obstacle, so that a turn can record it."""

    def __init__(self, cause: Cause, name_of: Callable[[OrgId], str] = str, **details: Any) -> None:
        self.obstacle = Obstacle(cause=cause, **details)
        super().__init__(explained(self.obstacle, name_of))
