"""How a project ends, and what ends with it."""

from enum import Enum

from engine.api.facts import OrgId

from . import capital
from .books import Books
from .orders import Halt, Transfer
from .projects import Project


class Ending(Enum):
    """Its icon, what the channel hears, what the owner hears, and the halves of Capital lost."""

    SUCCESS = "✅", "completes", "Complete", 0
    OFFERED = "🤝", "makes its offer, and awaits an answer", "The offer is made", 0
    UNDERFUNDED = "❌", "fails", "It finished short of Capital, so it fails", 1
    BOTCH = "❌", "fails", "A botch (no successes, and a 1) ends it", 2
    HALTED = "⏹️", "ends", "Halted", 0
    ABANDONED = "⏹️", "ends", "Abandoned", 2
    MOOT = "⏹️", "ends", "Called off", 0


def end(books: Books, project: Project, ending: Ending, why: str = "") -> None:
    icon, verb, words, halves = ending.value
    org, entry = books[project.owner], books.entry(project)
    books.put(org.but(projects=tuple(each for each in org.projects if each.id != project.id)))
    if isinstance(project.order, Transfer):
        capital.lend(books, project, 0)
    entry.lines.append(f"{icon} {words}: {why}" if why else f"{icon} {words}")
    books.announce(project, icon, verb)
    capital.release(books, entry, project.funds, lost=(project.funds.total * halves + 1) // 2)
    if isinstance(project.order, Halt) and (paused := books[org.id].project(project.order.project)):
        books.update(paused.but(due=paused.due + books.world.now - project.started))
    running = {each.id for each in books.world.projects()}
    for each in books.world.projects():
        targets = each.order.subjects
        if project.id in targets and running.isdisjoint(targets) and (moot := books.current(each)):
            end(books, moot, Ending.MOOT, "its target has ended")


def wind_up(books: Books, org: OrgId) -> None:
    """Before an org leaves the game: its projects, and those aimed at it, are refunded."""
    for each in books.world.projects():
        if org in (each.owner, each.order.aim) and (moot := books.current(each)):
            end(books, moot, Ending.MOOT, f"{books.world.name_of(org)} is gone")
