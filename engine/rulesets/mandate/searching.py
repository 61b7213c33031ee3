"""Every rival gets one roll to find each secret project."""

from functools import cache

from engine.api.dice import Dice
from engine.api.exalted.dice import Roll, roll, successes
from engine.api.facts import GM, Fact, OrgId
from engine.api.text import bold, listed

from .books import Books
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
    name_of = books.world.name_of
    owner = name_of(project.owner)
    result = f"found by {listed(map(name_of, finders))}" if finders else "not found"
    rolls = [f"{name_of(rival)} seeks: {thrown}" for rival, thrown in seeking.items()]
    books.tell(
        Fact(
            audience=(GM,),
            lines=(f"🔎 {bold(owner)}'s secret {books.title(project)} is {result}",),
            actor=project.owner,
            dice=tuple(each.faces for each in (hiding, *seeking.values())),
            details=(f"{owner} hides: {hiding}", *rolls),
        )
    )
    for finder in finders:
        lines = (
            f"🔎 You find a secret project of {bold(owner)}: {books.title(project.disclosed)}",
            "They do not know. While it runs, you can attack or contest it.",
        )
        books.tell(Fact(audience=(finder,), lines=lines, actor=project.owner))
