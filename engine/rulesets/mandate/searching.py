"""Every rival gets one roll to find each secret project."""

from functools import cache
from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.exalted.dice import Roll, roll, successes
from engine.api.facts import GM, Fact, OrgId
from engine.api.text import bold, listed
from engine.rulesets.mandate.books import Books
from engine.rulesets.mandate.org import Org, World
from engine.rulesets.mandate.projects import Project

BASE_POOL, MARGIN = 10, 2
"""With these, an equal finds about one secret in three, whatever the Competence."""


class Search(NamedTuple):
    hiding: Roll
    seeking: dict[OrgId, Roll]

    def finds(self, rival: OrgId) -> bool:
        return self.seeking[rival].successes >= self.hiding.successes + MARGIN


def pool(org: Org) -> int:
    return BASE_POOL + org.competence


@cache
def chance_found(seeking: int, hiding: int) -> float:
    return float((successes(seeking) - successes(hiding) >= MARGIN).probability(True))


def search_all(books: Books, dice: Dice) -> None:
    searches = dict(books.world.searches)
    for project in (each for each in books.world.projects() if each.secret):
        if search := _search(books.world, project, dice):
            found = {rival: search.finds(rival) for rival in search.seeking}
            searches[project.id] = searches.get(project.id, {}) | found
            _tell(books, project, search)
    books.world = books.world.but(searches=searches)


def _search(world: World, project: Project, dice: Dice) -> Search | None:
    """Roll for each rival that has not yet searched for this project, such as a newer org."""
    done = {project.owner, *world.searches.get(project.id, ())}
    seeking = {
        key: roll(pool(rival), dice, "seek", project.id, key)
        for key, rival in world.orgs.items()
        if key not in done
    }
    if not seeking:
        return None
    return Search(roll(pool(world.orgs[project.owner]), dice, "hide", project.id), seeking)


def _tell(books: Books, project: Project, search: Search) -> None:
    """The owner is told nothing, and only the GM sees dice, as they show each org's Competence."""
    name_of = books.world.name_of
    owner, finders = name_of(project.owner), list(filter(search.finds, search.seeking))
    result = f"found by {listed(map(name_of, finders))}" if finders else "not found"
    rolls = [f"{name_of(rival)} seeks: {thrown}" for rival, thrown in search.seeking.items()]
    books.tell(
        Fact(
            audience=(GM,),
            lines=(f"🔎 {bold(owner)}'s secret {books.title(project)} is {result}",),
            actor=project.owner,
            dice=tuple(each.faces for each in (search.hiding, *search.seeking.values())),
            details=(f"{owner} hides: {search.hiding}", *rolls),
        )
    )
    for finder in finders:
        lines = (
            f"🔎 You find a secret project of {bold(owner)}: {project.seen_as(name_of)}",
            "They do not know. While it runs, you can attack or contest it.",
        )
        books.tell(Fact(audience=(finder,), lines=lines, actor=project.owner))
