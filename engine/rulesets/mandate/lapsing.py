"""Temporary Capital goes when its project ends. In work that has no end, it lapses by date."""

from engine.api.exalted.calendar import SEASON

from . import capital
from .books import Books
from .projects import Funds, Project

LIFETIME = SEASON


def dated(project: Project, now: int) -> Project:
    """The project with a lapse date for each temporary point. Older points keep their dates."""
    if project.terms.cumulative:
        return project
    lapses, left = {}, project.funds.temporary
    # Latest first, so that whatever has been taken from the project was the oldest.
    for when, points in sorted(project.lapses.items(), reverse=True):
        lapses[when] = min(points, left)
        left -= lapses[when]
    lapses[now + LIFETIME] = lapses.get(now + LIFETIME, 0) + left
    return project.but(lapses={when: points for when, points in sorted(lapses.items()) if points})


def lapse(books: Books, until: int) -> None:
    """Writes off all that has lapsed by then."""
    for each in [each for each in books.world.projects() if each.funds.temporary or each.lapses]:
        project = dated(each, books.world.now)
        kept = {when: points for when, points in project.lapses.items() if when > until}
        lost = Funds(temporary=sum(project.lapses.values()) - sum(kept.values()))
        books.update(project.but(funds=project.funds - lost, lapses=kept))
        if lost.total:
            books.entry(project).note(lapsed=True)
            capital.write_off(books, books.entry(project), lost)
