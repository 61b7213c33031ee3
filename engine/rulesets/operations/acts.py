"""Acts, which roll nothing and take effect at once."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat
from engine.api.forms import Move
from engine.api.ruleset import Acts, Outcome
from engine.api.text import bold

from . import rulings
from .known import audit_title, known
from .org import World
from .reports import report
from .restructuring import title


class Abandon(Move):
    label = "Abandon long work"
    hint = "End an audit or a restructuring. Its progress is lost."
    look_first = True
    action: Literal["abandon"] = "abandon"
    work: Annotated[str, Field(title="Long work")]


def _abandon(world: World, seat: Seat, move: Abandon, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    if work := next((each for each in org.restructurings if each.id == move.work), None):
        lost = [title(work), f"Its {work.progress} progress is lost"]
    else:
        target = next(each.order.target for each in org.audits if each.id == move.work)
        lost = [audit_title(known(world, seat), target), "It ends without a roll"]
    fact = report(org, [f"🚫 {bold(org.name)} abandons long work", *lost])
    return Outcome(world.with_org(org.without_work(move.work)), [fact])


ACTS: Acts[World] = {
    Abandon: _abandon,
    rulings.SetGoal: rulings.set_goal,
    rulings.Revive: rulings.revive,
}
