"""Acts, which roll nothing and take effect at once."""

from collections.abc import Callable
from typing import Any, Literal

from engine.api.dice import Dice
from engine.api.facts import Seat
from engine.api.forms import Move
from engine.api.ruleset import ActRule, Acts, Outcome

from . import rulings, structure
from .books import Books
from .endings import end
from .orders import ProjectId
from .org import World
from .records import Ending
from .starting import own_project


class Abandon(Move):
    label = "Abandon a project"
    hint = "It ends at once, and all its Capital is lost. Halting it would get that back."
    look_first = True
    action: Literal["abandon"] = "abandon"
    project: ProjectId


def _abandon(books: Books, seat: Seat, move: Abandon) -> None:
    end(books, own_project(books[seat], move.project), Ending.ABANDONED)


def _in_books(rule: Callable[[Books, Seat, Any], None]) -> ActRule[World]:
    """Opens the books for a rule to write in, and closes them afterwards."""

    def act(world: World, seat: Seat, move: Move, _: Dice) -> Outcome[World]:
        books = Books(world)
        rule(books, seat, move)
        return books.close()

    return act


ACTS: Acts[World] = {
    Abandon: _in_books(_abandon),
    structure.Consent: _in_books(structure.consent),
    rulings.Complicate: _in_books(rulings.complicate),
    rulings.Veto: _in_books(rulings.veto),
    rulings.Reveal: _in_books(rulings.reveal),
    rulings.Grant: _in_books(rulings.grant),
}
