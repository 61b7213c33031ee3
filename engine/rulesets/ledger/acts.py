"""Acts, which take effect at once."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat, private
from engine.api.forms import Move, Name, Text
from engine.api.ruleset import Acts, Outcome

from . import founding, hooks, loans, rulings
from .events import Used
from .org import World, named


class Use(Move):
    label = "Use infrastructure"
    hint = "Roll a die of its maximum health. Over its health, something goes wrong."
    action: Literal["use"] = "use"
    infrastructure: Name
    narration: Annotated[Text, Field(title="What for")] = ""


def _use(world: World, seat: Seat, move: Use, dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    used = named(org.infrastructure, move.infrastructure)
    (roll,) = dice.roll(1, used.max_health)
    event = Used(
        actor=org.id,
        narration=move.narration,
        infrastructure=used.name,
        health=used.health,
        max_health=used.max_health,
        roll=roll,
        failed=roll > used.health,
    )
    prompt = hooks.question(org) if event.failed else None
    return Outcome(world, [private(org.id, event, prompt=prompt)])


ACTS: Acts[World] = {
    Use: _use,
    loans.Lend: loans.lend,
    founding.Propose: founding.propose,
    founding.SetPrice: founding.set_price,
    rulings.AddProblem: rulings.add_problem,
    rulings.RaiseProblem: rulings.raise_problem,
    rulings.Sway: rulings.sway,
    rulings.Damage: rulings.damage,
    rulings.Idle: rulings.idle,
}
