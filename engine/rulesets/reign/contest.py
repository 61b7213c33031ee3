"""Rolling one action, and the defence that meets it."""

from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.forms import Move

from . import limits
from .orders import Action
from .org import Org
from .pools import Working, defending, for_action
from .sets import Roll, Set, roll, surviving


@dataclass(frozen=True)
class Contest:
    action: Action
    actor: Org
    target: Org | None
    """The actor and the target are both as they stand after the roll's wear."""
    working: Working
    difficulty: int
    attack: Roll
    defence: Roll | None

    @property
    def success(self) -> Set | None:
        defence = self.defence.faces if self.defence else ()
        return surviving(self.attack.faces, defence, self.difficulty)

    @property
    def stopped(self) -> bool:
        """Whether it failed only because of the defence."""
        return not self.success and surviving(self.attack.faces, (), self.difficulty) is not None


def contest(
    actor: Org, action: Action, target: Org | None, answer: Move | None, dice: Dice
) -> Contest:
    """With no `answer`, the target follows its standing choice."""
    planned = for_action(actor, action)
    attack, defence = roll(planned.pool, dice.at("act")), None
    if target and action.against and (guard := defending(target, action.against, answer)):
        target, defence = guard.spent(), roll(guard.pool, dice.at("defend"), attack.faces)
    difficulty = limits.difficulty(actor, action)
    return Contest(action, planned.spent(), target, planned.working, difficulty, attack, defence)
