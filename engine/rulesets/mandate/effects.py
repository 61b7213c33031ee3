"""What each Leadership Action does when its work is done."""

from engine.api.facts import DISMISS, GM, Answer, Prompt, private, told
from engine.api.forms import MAX_ROWS
from engine.api.rulings import rulings_on

from . import capital, lapsing, orders, shifts, structure
from .books import Books
from .endings import end
from .events import Attacked, Sabotaged, Secured
from .known import scene
from .obstacles import Blocked
from .projects import Funds, Project
from .records import Ending
from .starting import check_dot, check_room

CAPITAL_PER_DOT = 2
"""Cannibalizing gives this for each dot of the old rating."""


def finish(books: Books, project: Project) -> None:
    """Carry out a project that has met its cumulative difficulty."""
    if project.shortfall:
        end(books, project, Ending.UNDERFUNDED)
        return
    try:
        _check_still_possible(books, project)
    except Blocked as blocked:
        end(books, project, Ending.MOOT, blocked.obstacle)
        return
    end(books, project, Ending.OFFERED if structure.is_offer(project.order) else Ending.SUCCESS)
    _take_effect(books, project)


def _check_still_possible(books: Books, project: Project) -> None:
    org, rules = books[project.owner], books.world.rules
    match project.order:
        case orders.Grow(asset=str(asset)):
            check_room(rules, org, asset)
        case orders.Cannibalize(asset=asset):
            check_dot(org, asset)
        case orders.Reallocate(way="reassign", asset=str(asset), to=str(to)):
            check_dot(org, asset)
            check_room(rules, org, to)
        case orders.Shift() as order:
            shifts.check(scene(books.world), org, order)


def _take_effect(books: Books, project: Project) -> None:
    org, entry, order = books[project.owner], books.entry(project), project.order
    felt = project.parties | ({} if books.world.sees(order.aim or "", project) else {"actor": ""})
    match order:
        case orders.Grow(asset=str(asset)):
            capital.change_dot(books, entry, asset, +1)
        case orders.Grow():
            books.put(org.but(secured=(*org.secured, order.text)[-MAX_ROWS:]))
            grant = Answer(label="Add a Special Asset", action="grant", values={"org": org.id})
            prompt = Prompt(seat=GM, answers=(grant, *rulings_on(org.id), DISMISS), free_form=True)
            books.tell(told([GM], Secured(**project.parties, narration=order.text), prompt=prompt))
        case orders.AttackAsset():
            attacked = Attacked(**felt, asset=order.asset, announced=not project.secret)
            blow = books.open(order.target, attacked)
            if books[order.target].rating(order.asset):
                capital.change_dot(books, blow, order.asset, -1)
        case orders.Cannibalize():
            capital.change_dot(books, entry, order.asset, -1)
            _feed(books, project, CAPITAL_PER_DOT * org.rating(order.asset))
        case orders.Reallocate(way="reassign", asset=str(asset), to=str(to)):
            gives, gets = org.rating(asset) - 1, org.rating(to) + 1
            books.book(entry, org.but(**{asset: gives, to: gets}))
            entry.post(asset, -1, now=gives)
            entry.post(to, +1, now=gets)
        case orders.Reallocate():
            books.put(org.but(ground=order.text))
            entry.note(ground=order.text)
        case orders.Halt() if halted := org.project(order.project):
            end(books, halted, Ending.HALTED)
        case orders.AttackProject() if struck := books[order.target].project(order.project):
            cost = struck.terms.cost + org.competence
            books.update(struck.but(terms=struck.terms.but(cost=cost)))
            books.tell(private(order.target, Sabotaged(**felt, project=struck.name, cost=cost)))
            entry.note(sabotage=org.competence)
        case orders.Replenish():
            capital.gain(books, entry, order.amount)
        case orders.Shift():
            structure.shift(books, project, order)


def _feed(books: Books, source: Project, points: int) -> None:
    """Shares out temporary Capital, each point to the project with the least to spare."""
    fed = [each for each in books[source.owner].projects if each.id in source.order.subjects]
    shares = dict.fromkeys((each.id for each in fed), 0)
    for _ in range(points):
        neediest = min(fed, key=lambda each: each.funds.total + shares[each.id] - each.terms.cost)
        shares[neediest.id] += 1
    for each in fed:
        if shares[each.id]:
            funds = each.funds + Funds(temporary=shares[each.id])
            books.update(lapsing.dated(each.but(funds=funds), books.world.now))
            books.entry(each).post("temporary", shares[each.id])
