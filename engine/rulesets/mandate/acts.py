"""Acts, which roll nothing and take effect at once."""

from typing import Literal

from engine.api.dice import Dice
from engine.api.facts import Seat
from engine.api.forms import Move
from engine.api.ruleset import Outcome
from engine.rulesets.mandate import rulings, structure
from engine.rulesets.mandate.books import Books
from engine.rulesets.mandate.endings import Ending, end
from engine.rulesets.mandate.orders import ProjectId
from engine.rulesets.mandate.org import World
from engine.rulesets.mandate.starting import own_project


class Abandon(Move):
    label = "Abandon a project"
    hint = "It ends at once, and all its Capital is lost. Halting it would get that back."
    look_first = True
    action: Literal["abandon"] = "abandon"
    project: ProjectId


ACTS: tuple[type[Move], ...] = (
    Abandon,
    structure.Consent,
    rulings.Complicate,
    rulings.Veto,
    rulings.Reveal,
    rulings.Grant,
)


def act(world: World, seat: Seat, move: Move, _: Dice) -> Outcome[World]:
    books = Books(world)
    match move:
        case Abandon():
            end(books, own_project(books[seat], move.project), Ending.ABANDONED)
        case structure.Consent():
            structure.consent(books, books[seat], move)
        case rulings.Complicate():
            rulings.complicate(books, move)
        case rulings.Veto():
            rulings.veto(books, move)
        case rulings.Reveal():
            rulings.reveal(books, move)
        case rulings.Grant():
            rulings.grant(books, move)
        case _:
            raise TypeError(f"{move.action} is not a Mandate act")
    return books.close()
