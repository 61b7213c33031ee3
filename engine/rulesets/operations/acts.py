"""Acts, which roll nothing and take effect at once."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat, private
from engine.api.forms import Move
from engine.api.ruleset import Acts, Outcome

from . import rulings
from .events import Abandoned
from .org import World


class Abandon(Move):
    label = "Abandon long work"
    hint = "End an audit or a restructuring. Its progress is lost."
    look_first = True
    action: Literal["abandon"] = "abandon"
    work: Annotated[str, Field(title="Long work")]


def _abandon(world: World, seat: Seat, move: Abandon, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    if work := next((each for each in org.restructurings if each.id == move.work), None):
        event = Abandoned(actor=seat, subject=work.subject, progress=work.progress)
    else:
        target = next(each.order.target for each in org.audits if each.id == move.work)
        event = Abandoned(actor=seat, target=target)
    return Outcome(world.with_org(org.without_work(move.work)), [private(seat, event)])


ACTS: Acts[World] = {
    Abandon: _abandon,
    rulings.SetGoal: rulings.set_goal,
    rulings.Revive: rulings.revive,
}
