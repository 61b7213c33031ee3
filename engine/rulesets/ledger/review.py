"""A budget's running balance and what each payment will do, or why it is refused."""

from dataclasses import replace

from engine.api.forms import Refusal
from engine.api.ruleset import Note, Objection, Orders
from engine.api.text import listed, shorten

from .books import Books
from .kept import repeatable
from .known import Known
from .orders import SLOT, Allow, Budget, Building
from .org import Faction, Org
from .phrases import balance, effect, explained, otherwise, state, title
from .verdicts import Judged, judged, requests_by_slot


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    if slot != SLOT:
        return [Note(_verdict(known, slot, orders))]
    season = judged(known, orders)
    books, allowed = season.books(), season.if_allowed()
    if problem := refusal(allowed):
        # Show what each payment would do if there were the wealth, to help in choosing a cut.
        richer = replace(known, own=known.own.but(wealth=allowed.asked))
        funded = replace(season, known=richer).if_allowed()
        raise Objection(problem, _effects(funded, funded))
    notes = [Note(text) for text in balance(known.own.wealth, books.income, books.spent)]
    notes += [Note(text, warns=True) for text in _held_back(season) + _dangers(books)]
    if season.unanswered:
        wasted = f", and {allowed.wasted} paid in kind is wasted" if allowed.wasted else ""
        notes.append(Note(f"If the GM allows it all, {allowed.left} wealth is left{wasted}."))
    notes += [Note(text) for text in _extras(known, books) + _repeats(known.own, season.budget)]
    return notes + _effects(books, allowed)


def refusal(books: Books) -> str:
    if books.obstacles:
        return " ".join(explained(books.obstacles[0], books.org.name))
    if books.unmet:
        return (
            f"That costs {books.asked}, and {books.org.name} has {books.funds}: "
            f"{books.org.wealth} saved and {books.income} coming in. "
            f"Cut {books.shortfall} from the budget."
        )
    return ""


def _verdict(known: Known, slot: str, orders: Orders) -> str:
    request, verdict = requests_by_slot(known.own, orders).get(slot), orders[slot]
    if request is None:
        return "The budget no longer asks for this, so the answer does nothing."
    if not isinstance(verdict, Allow):
        return f"Now and in later seasons, {otherwise(request)}."
    if isinstance(request, Building):
        return "If they change its name, health or upkeep, the GM is asked again."
    if verdict.upkeep is not None:
        raise Refusal("Only a building has an upkeep to set. Leave it out.")
    return "This holds for later seasons too, for any number of units."


def _effects(books: Books, allowed: Books) -> list[Note]:
    notes = []
    for line in books.org.lines:
        now, hoped, faction = books.payment(line), allowed.payment(line), isinstance(line, Faction)
        text = effect(now, faction=faction)
        if hoped.after != now.after:
            text += f". If allowed: {state(hoped, faction=faction)}"
        notes.append(Note(text, about=line.name))
    return notes


def _held_back(season: Judged) -> list[str]:
    return [
        *(
            f"{title(each)} waits for the GM. With no answer, {otherwise(each)}."
            for each in season.unanswered
        ),
        *(f"{title(each)} is forbidden, so {otherwise(each)}." for each in season.forbidden),
        *(
            f"The GM set the upkeep of {each.name} at {season.upkeep(each)}, not {each.cost}."
            for each in season.budget.build
            if season.upkeep(each) != each.cost
        ),
    ]


def _dangers(books: Books) -> list[str]:
    dangers = []
    if books.unmet:
        dangers.append(f"With no answer, this is {books.shortfall} wealth short.")
    if ruins := [each.name for each in books.ruined]:
        dangers.append(f"This ruins {shorten(listed(ruins), 200)}.")
    return dangers


def _extras(known: Known, books: Books) -> list[str]:
    extras = []
    if points := books.repaired.total():
        extras.append(f"Repairs {points} health, at a price of {points * books.price}")
    extras += [f"Adds {work.name}, at a price of {books.price_of(work)}" for work in books.built]
    extras += [
        f"Lends {loan.units} {loan.resource} to {known.rivals[loan.to].name}, to use next season"
        for loan in books.loans
    ]
    if goods := books.goods.total() + books.repair_goods.total():
        wasted = f", of which {books.wasted} is wasted" if books.wasted else ""
        extras.append(f"Pays {goods} in kind{wasted}")
    return extras


def _repeats(org: Org, budget: Budget) -> list[str]:
    if not budget.keep:
        return ["Your kept budget stands for later seasons."] if org.kept else []
    kept = repeatable(budget, org, org)
    lines = [f"{'These payments repeat' if kept else 'Full pay repeats'} when you file nothing."]
    borrowed, paid = {each.name for each in org.borrowed}, {line.name for line in org.lines}
    for row in budget.in_kind:
        if row.resource in borrowed and row.line in paid and not row.repair:
            lines.append(f"{row.resource} is only borrowed, so wealth will then pay {row.line}.")
    if budget.repair or budget.build or budget.found or budget.lend:
        lines.append("Repairs, buildings, foundings and loans do not repeat.")
    return lines
