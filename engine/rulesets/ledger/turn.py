"""The season: income, payments, repairs and building, happiness and health, then the rolls."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId
from engine.api.ruleset import Orders, Outcome, Phase

from . import hooks, loans, reports
from .books import Books
from .events import FactionRoll, ProblemRoll
from .kept import repeatable
from .known import known
from .org import Org, World
from .pay import PROBLEM_DIE, TROUBLE_DIE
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
            facts.append(
                told.but(event=told.event.but(action=reports.ACTION), section=loans.SECTION)
            )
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
    factions = [
        FactionRoll(books.payment(old), roll, trouble=bool(new.streak))
        for old, new, roll in zip(was.factions, rolled, faction_rolls, strict=True)
    ]
    problems = [
        ProblemRoll(each.name, each.rating, roll, flared=roll <= each.rating)
        for each, roll in zip(org.problems, problem_rolls, strict=True)
    ]
    return org, [
        *(hooks.trouble(org, each) for each in rolled if each.streak),
        *(hooks.flare_up(org, each.problem) for each in problems if each.flared),
        *(hooks.ruin(org, each) for each in books.ruined),
        *reports.failures(books),
        *reports.finished(books),
        reports.accounts(books, factions, problems),
    ]
