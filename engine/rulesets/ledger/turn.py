"""The season: income, payments, repairs and building, happiness and health, then the rolls."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId, private, under
from engine.api.ruleset import Orders, Outcome, Phase
from engine.api.text import aside
from engine.rulesets.ledger import hooks, loans, reports, verdicts
from engine.rulesets.ledger.books import Books
from engine.rulesets.ledger.kept import repeatable
from engine.rulesets.ledger.known import known
from engine.rulesets.ledger.org import Org, World
from engine.rulesets.ledger.pay import PROBLEM_DIE, TROUBLE_DIE
from engine.rulesets.ledger.review import effect


def phase(world: World) -> Phase:
    return Phase(f"Season {world.turn}")


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    after, facts = world.with_org(*map(loans.returned, world.orgs.values())), []
    accounts = []
    for org in world.orgs.values():
        if not org.sheet_only:
            filed = orders.get(org.id, {})
            budget = verdicts.budget_of(org, filed)
            judged = verdicts.judged(known(world, org.id), budget, filed)
            books = judged.books()
            org, news = _season(books, dice.at(world.turn, org.id))
            org = org.but(kept=repeatable(budget, books.org, books.org)) if budget.keep else org
            after = after.with_org(loans.returned(verdicts.remembering(org, judged, filed)))
            facts += [*news, *reports.verdicts(judged)]
            accounts.append(books)
    for books in accounts:
        for loan in books.loans:
            after, told = loans.deliver(after, books.org, loan, world.turn + 1)
            facts += under(loans.SECTION, told)
    return Outcome(after.next_turn(), reports.arranged(facts))


def _season(books: Books, dice: Dice) -> tuple[Org, list[Fact]]:
    was, org = books.org, books.closed()
    # Only the factions that began the season roll. A new one first rolls next season.
    moods = [dice.roll(1, TROUBLE_DIE, "faction", n)[0] for n in range(len(was.factions))]
    omens = [dice.roll(1, PROBLEM_DIE, "problem", n)[0] for n in range(len(was.problems))]
    rolled = [
        each.but(streak=each.streak + 1 if roll > each.happiness else 0)
        for each, roll in zip(org.factions, moods, strict=False)
    ]
    org = org.but(factions=(*rolled, *org.factions[len(rolled) :]))
    flared = [each for each, roll in zip(org.problems, omens, strict=True) if roll <= each.rating]
    ruined = [each for each in was.infrastructure if each.health and not books.health(each)]

    lines = reports.accounts(books)
    for old, new, roll in zip(was.factions, rolled, moods, strict=True):
        mood = "over its happiness: trouble" if new.streak else "not over its happiness: calm"
        lines += [f"{old.name}: {effect(books, old)}", aside(f"Rolled {roll}, {mood}")]
    quiet: list[str] = []
    for each in was.infrastructure:
        changed = books.health(each) != each.health or books.paid(each.name) != each.cost
        (lines if changed else quiet).append(f"{each.name}: {effect(books, each)}")
    for problem, roll in zip(org.problems, omens, strict=True):
        state = "flares up" if problem in flared else "stays quiet"
        working = f"Rolled {roll} on a d{PROBLEM_DIE}; {problem.rating} or less flares up"
        lines += [f"{problem.name}: {state}", aside(working)]
    statement = private(
        org.id,
        lines,
        section=reports.BOOKS,
        dice=tuple((roll,) for roll in (*moods, *omens)),
        details=tuple(quiet),
    )
    return org, [
        *(hooks.trouble(org, each) for each in rolled if each.streak),
        *(hooks.flare_up(org, each) for each in flared),
        *(hooks.ruin(org, each) for each in ruined),
        *reports.failures(books),
        *reports.finished(books),
        statement,
    ]
