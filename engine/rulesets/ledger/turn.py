"""The season: income, payments, repairs and building, happiness and health, then the rolls."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId, private, under
from engine.api.ruleset import Orders, Outcome, Phase
from engine.api.text import aside

from . import hooks, loans, reports
from .books import Books
from .kept import repeatable
from .known import known
from .org import Org, World
from .pay import PROBLEM_DIE, TROUBLE_DIE
from .review import effect
from .verdicts import judged, with_precedents


def phase(world: World) -> Phase:
    return Phase(f"Season {world.turn}")


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    after, facts, accounts = world, [], []
    for org in world.orgs.values():
        if org.sheet_only:
            continue
        filed = orders.get(org.id, {})
        season = judged(known(world, org.id), filed)
        books = season.books()
        closed, news = _close(books, dice.at(world.turn, org.id))
        if season.budget.keep:
            closed = closed.but(kept=repeatable(season.budget, org, org))
        after = after.with_org(with_precedents(closed, season, filed))
        facts += [*news, *reports.verdicts(season)]
        accounts.append(books)
    after = after.with_org(*map(loans.returned, after.orgs.values()))
    for books in accounts:
        for loan in books.loans:
            after, told = loans.deliver(after, books.org, loan, world.turn + 1)
            facts += under(loans.SECTION, told)
    facts.sort(key=lambda fact: reports.SECTIONS.index(fact.section))
    return Outcome(after.next_turn(), facts)


def _close(books: Books, dice: Dice) -> tuple[Org, list[Fact]]:
    """Closes an org's books, then rolls for its factions and its problems."""
    was, org = books.org, books.closed()
    # Only the factions that began the season roll. A new one first rolls next season.
    faction_rolls = [dice.roll(1, TROUBLE_DIE, "faction", n)[0] for n in range(len(was.factions))]
    problem_rolls = [dice.roll(1, PROBLEM_DIE, "problem", n)[0] for n in range(len(was.problems))]
    rolled = [
        each.but(streak=each.streak + 1 if roll > each.happiness else 0)
        for each, roll in zip(org.factions, faction_rolls, strict=False)
    ]
    org = org.but(factions=(*rolled, *org.factions[len(rolled) :]))
    problems = list(zip(org.problems, problem_rolls, strict=True))
    flared = [each for each, roll in problems if roll <= each.rating]

    lines = reports.accounts(books)
    for old, new, roll in zip(was.factions, rolled, faction_rolls, strict=True):
        mood = "over its happiness: trouble" if new.streak else "not over its happiness: calm"
        lines += [f"{old.name}: {effect(books, old)}", aside(f"Rolled {roll}, {mood}")]
    unchanged: list[str] = []
    for each in was.infrastructure:
        line = f"{each.name}: {effect(books, each)}"
        if books.health(each) == each.health and books.paid(each.name) == each.cost:
            unchanged.append(line)
        else:
            lines.append(line)
    for problem, roll in problems:
        state = "flares up" if problem in flared else "stays quiet"
        working = f"Rolled {roll} on a d{PROBLEM_DIE}; {problem.rating} or less flares up"
        lines += [f"{problem.name}: {state}", aside(working)]
    faces = tuple((roll,) for roll in faction_rolls + problem_rolls)
    return org, [
        *(hooks.trouble(org, each) for each in rolled if each.streak),
        *(hooks.flare_up(org, each) for each in flared),
        *(hooks.ruin(org, each) for each in books.ruined),
        *reports.failures(books),
        *reports.finished(books),
        private(org.id, lines, section=reports.BOOKS, dice=faces, details=tuple(unchanged)),
    ]
