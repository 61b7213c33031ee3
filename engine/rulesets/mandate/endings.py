"""How a project ends, and what ends with it."""

from engine.api.facts import OrgId

from . import capital
from .books import Books
from .events import Stage
from .obstacles import Obstacle
from .orders import Halt, Transfer
from .projects import Project
from .records import Ending

_TERMS: dict[Ending, tuple[Stage, int]] = {
    Ending.SUCCESS: ("completed", 0),
    Ending.OFFERED: ("offered", 0),
    Ending.UNDERFUNDED: ("failed", 1),
    Ending.BOTCH: ("failed", 2),
    Ending.HALTED: ("ended", 0),
    Ending.ABANDONED: ("ended", 2),
    Ending.MOOT: ("ended", 0),
}
"""What others see of each ending, and how many halves of the Capital it loses."""


def end(books: Books, project: Project, ending: Ending, why: Obstacle | None = None) -> None:
    stage, halves = _TERMS[ending]
    org, entry = books[project.owner], books.entry(project)
    books.put(org.but(projects=tuple(each for each in org.projects if each.id != project.id)))
    if isinstance(project.order, Transfer):
        capital.lend(books, project, 0)
    entry.note(ending=ending, obstacle=why)
    books.announce(project, stage)
    capital.release(books, entry, project.funds, lost=(project.funds.total * halves + 1) // 2)
    if isinstance(project.order, Halt) and (paused := books[org.id].project(project.order.project)):
        books.update(paused.but(due=paused.due + books.world.now - project.started))
    running = {each.id for each in books.world.projects()}
    for each in books.world.projects():
        targets = each.order.subjects
        if project.id in targets and running.isdisjoint(targets) and (moot := books.current(each)):
            end(books, moot, Ending.MOOT, Obstacle(cause="subject_ended"))


def wind_up(books: Books, org: OrgId) -> None:
    """Before an org leaves the game: its projects, and those aimed at it, are refunded."""
    for each in books.world.projects():
        if org in (each.owner, each.order.aim) and (moot := books.current(each)):
            end(books, moot, Ending.MOOT, Obstacle(cause="org_gone", org=org))
