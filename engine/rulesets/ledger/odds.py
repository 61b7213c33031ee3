"""The chances of trouble and flare-ups under a budget."""

from math import prod

from engine.api.ruleset import Orders
from engine.api.text import aside, percent

from .known import Known
from .orders import SLOT
from .pay import PROBLEM_DIE, trouble_chance
from .verdicts import judged


def odds(known: Known, slot: str, orders: Orders) -> list[str]:
    if slot != SLOT:
        return []
    org = known.own
    books = judged(known, orders).books()
    trouble = {each.name: trouble_chance(books.happiness(each)) for each in org.factions}
    flare_ups = {each.name: each.rating / PROBLEM_DIE for each in org.problems}
    return _risk("A faction causes trouble", trouble) + _risk("A problem flares up", flare_ups)


def _risk(event: str, chances: dict[str, float]) -> list[str]:
    """The chance of at least one, then the likeliest causes."""
    if not chances:
        return []
    likeliest = sorted((name for name in chances if chances[name]), key=lambda name: -chances[name])
    causes = [f"{name} {percent(chances[name])}" for name in likeliest[:4]]
    if others := likeliest[4:]:
        causes.append(f"{len(others)} more")
    total = 1 - prod(1 - chance for chance in chances.values())
    headline = f"{event}: {percent(total)}"
    return [headline, aside(" · ".join(causes))] if causes else [headline]
