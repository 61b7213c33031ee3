"""Every rival gets one roll to find each secret project."""

from functools import cache

from engine.api.dice import Dice
from engine.api.exalted.dice import Roll, roll, successes
from engine.api.facts import GM, OrgId, finding, told

from .books import Books
from .events import Discovered, ProjectFound, Searched
from .org import Org
from .projects import Project

BASE_POOL, MARGIN = 10, 2
"""With these, an equal finds about one secret in three, whatever the Competence."""


def pool(org: Org) -> int:
    return BASE_POOL + org.competence


@cache
def chance_found(seeking: int, hiding: int) -> float:
    return float((successes(seeking) - successes(hiding) >= MARGIN).probability(True))


def search_all(books: Books, dice: Dice) -> None:
    """Rolls for each rival that has not yet searched for a secret project, such as a newer org."""
    world, searches = books.world, dict(books.world.searches)
    for project in (each for each in world.projects() if each.secret):
        searched = searches.get(project.id, {})
        seeking = {
            key: roll(pool(rival), dice, "seek", project.id, key)
            for key, rival in world.orgs.items()
            if key != project.owner and key not in searched
        }
        if seeking:
            hiding = roll(pool(books[project.owner]), dice, "hide", project.id)
            needed = hiding.successes + MARGIN
            found = {rival: thrown.successes >= needed for rival, thrown in seeking.items()}
            searches[project.id] = searched | found
            _tell(books, project, hiding, seeking, [rival for rival in found if found[rival]])
    books.world = world.but(searches=searches)


def _tell(
    books: Books, project: Project, hiding: Roll, seeking: dict[OrgId, Roll], finders: list[OrgId]
) -> None:
    """The owner is told nothing, and only the GM sees dice, as they show each org's Competence."""
    searched = Searched(
        **project.parties,
        project=project.name,
        hiding=hiding.faces,
        seeking={rival: thrown.faces for rival, thrown in seeking.items()},
        finders=tuple(finders),
    )
    books.tell(told([GM], searched))
    seen = project.parties | {"project": project.disclosed.name}
    for finder in finders:
        books.tell(told([finder], Discovered(**seen), prompt=finding(finder, ProjectFound(**seen))))
