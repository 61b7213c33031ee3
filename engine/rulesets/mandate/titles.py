"""What a project is called. A title says no more than an open project discloses."""

from collections.abc import Callable

from engine.api.facts import OrgId
from engine.api.forms import Model, action_of

from . import orders
from .goals import GOALS, Goal
from .traits import Asset

_KINDS = {action_of(kind): kind for kind in orders.ACTIONS}
_NAMES = {
    "attack_asset": "Attack {rival}'s {asset}",
    "attack_project": "Sabotage {rival}'s {subject}",
    "contest": "Contest {rival}'s {subject}",
    "halt": "Halt {subject}",
    "transfer": "Lend to {rival}",
}


class Title(Model):
    action: str
    rival: OrgId = ""
    asset: Asset | None = None
    subject: str = ""
    """The name of the project that it acts on."""
    tie: Goal | None = None
    policy: bool = False
    number: int = 1

    @classmethod
    def of(cls, order: orders.Action, subject: str = "", number: int = 1) -> "Title":
        shows_asset = isinstance(order, orders.Grow | orders.AttackAsset | orders.Cannibalize)
        goal = order.goal if isinstance(order, orders.Shift) else None
        return cls(
            action=order.action,
            rival=order.aim or "",
            asset=getattr(order, "asset", None) if shows_asset else None,
            subject=subject,
            tie=goal if goal and GOALS[goal].tie else None,
            policy=bool(goal and GOALS[goal].policy),
            number=max(number, 1),
        )

    @property
    def attack(self) -> bool:
        return _KINDS[self.action].attack

    @property
    def hostile(self) -> bool:
        return _KINDS[self.action].is_attack

    @property
    def suffix(self) -> str:
        return f" ({self.number})" if self.number > 1 else ""

    @property
    def short(self) -> str:
        """It names no other org or project."""
        if self.action == "shift":
            return ("Shift Policy" if self.policy else "Shift Structure") + self.suffix
        if self.asset and not self.rival:
            return f"{self.action.title()} {self.asset.title()}{self.suffix}"
        return _KINDS[self.action].label + self.suffix

    def worded(self, name_of: Callable[[OrgId], str]) -> str:
        rival, asset = self.rival and name_of(self.rival), (self.asset or "").title()
        if self.tie:
            return GOALS[self.tie].tie.format(rival) + self.suffix
        if name := _NAMES.get(self.action):
            return name.format(rival=rival, asset=asset, subject=self.subject) + self.suffix
        return self.short
