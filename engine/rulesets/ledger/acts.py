"""Acts, which take effect at once."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Fact, Seat, private
from engine.api.forms import Move, Name, Text
from engine.api.ruleset import Outcome
from engine.api.text import aside, bold, quotation
from engine.rulesets.ledger import founding, hooks, loans, rulings
from engine.rulesets.ledger.org import Org, World, named


class Use(Move):
    label = "Use infrastructure"
    hint = "Roll a die of its maximum health. Over its health, something goes wrong."
    action: Literal["use"] = "use"
    infrastructure: Name
    narration: Annotated[Text, Field(title="What for")] = ""


ACTS: tuple[type[Move], ...] = (
    Use,
    loans.Lend,
    founding.Propose,
    founding.SetPrice,
    rulings.AddProblem,
    rulings.RaiseProblem,
    rulings.Sway,
    rulings.Damage,
    rulings.Idle,
)


def act(world: World, seat: Seat, move: Move, dice: Dice) -> Outcome[World]:
    match move:
        case Use():
            return Outcome(world, [_use(world.orgs[seat], move, dice)])
        case loans.Lend():
            return loans.lend(world, world.orgs[seat], move)
        case founding.Propose():
            return founding.propose(world, world.orgs[seat], move)
        case founding.SetPrice():
            return founding.set_price(world, move)
        case rulings.AddProblem():
            return rulings.add_problem(world, move)
        case rulings.RaiseProblem():
            return rulings.raise_problem(world, move)
        case rulings.Sway():
            return rulings.sway(world, move)
        case rulings.Damage():
            return rulings.damage(world, move)
        case rulings.Idle():
            return rulings.idle(world, move)
    raise TypeError(f"{move.action} is not a Ledger act")


def _use(org: Org, move: Use, dice: Dice) -> Fact:
    used = named(org.infrastructure, move.infrastructure)
    faces = dice.roll(1, used.max_health)
    failed = faces[0] > used.health
    lines = (
        f"🧱 {bold(org.name)} uses {used.name}",
        *quotation(move.narration),
        f"🎲 Rolled {faces[0]} on a d{used.max_health}",
        aside(f"It needed {used.health} or less, which is its health."),
        bold("Something goes wrong" if failed else "It works"),
    )
    prompt = hooks.question(org) if failed else None
    return private(org.id, lines, actor=org.id, dice=(faces,), prompt=prompt)
