"""A turn: orders begin, then the calendar advances and every interval that falls due is rolled."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.exalted.calendar import UNITS
from engine.api.exalted.dice import roll
from engine.api.facts import OrgId, private
from engine.api.forms import Move
from engine.api.ruleset import Orders, Outcome, Phase
from engine.api.text import digest

from . import capital, effects, lapsing, searching
from .books import Books
from .endings import end
from .events import NotStarted
from .known import Scene, scene
from .obstacles import Blocked
from .orders import Action, Contest, Fund
from .org import World
from .projects import Project
from .records import Ending, Start
from .rolls import Attempt
from .starting import carry_out, is_secret
from .structure import is_offer


def phase(world: World) -> Phase:
    return Phase(f"{world.rules.turn.title()} {world.now // UNITS[world.rules.turn] + 1}")


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    books = Books(world)
    for org in (each for each in world.orgs if orders.get(each)):
        seen = scene(world, org)
        for slot in sorted(orders[org], key=int):
            _begin(books, seen, org, orders[org][slot], dice)
    searching.search_all(books, dice)
    last = world.now + UNITS[world.rules.turn]
    while due := _next_due(books.world, last):
        # Capital still counts for the rolls of the date on which it lapses.
        lapsing.lapse(books, until=due[0].due - 1)
        books.world = books.world.but(now=due[0].due)
        for each in due:
            if project := books.current(each):
                _interval(books, project, dice)
    lapsing.lapse(books, until=last)
    books.world = books.world.but(now=last).next_turn()
    for project in books.world.projects():
        entry = books.entry(project) if project.id in books.entries else None
        if entry and entry.event.rolls and project.planned:
            entry.note(progress=project.state)
    return books.close()


def _begin(books: Books, seen: Scene, owner: OrgId, order: Move, dice: Dice) -> None:
    org, key, rival = books[owner], "", None
    if isinstance(order, Action):
        # Open and secret projects are counted apart, and the count is hidden behind the seed.
        secret = is_secret(seen, org, order)
        place = sum((each.started, each.secret) == (seen.now, secret) for each in org.projects)
        key = digest(dice.stream("project", owner, seen.now, secret, place).random(), length=10)
        rival = books.world.orgs.get(order.aim or "")
    try:
        org, project = carry_out(seen, org, order, key, rival)
    except Blocked as blocked:
        failure = NotStarted(
            actor=owner, action=order.action, label=order.label, obstacle=blocked.obstacle
        )
        books.tell(private(owner, failure))
        return
    if project:
        entry = books.entry(project)
        books.book(entry, org, "committed")
        if isinstance(order, Fund):
            entry.note(added=(*entry.event.added, order.capital))
        else:
            books.announce(project, "offering" if is_offer(project.order) else "begun")
            terms = project.terms.model_dump(include={"cost", "difficulty", "cumulative"})
            entry.note(start=Start(capital=project.funds.total, **terms))
    capital.balance_loans(books, owner)


def _next_due(world: World, last: int) -> list[Project]:
    """The projects that share the earliest date, oldest first."""
    waiting = [
        project
        for org in world.orgs.values()
        for project in org.rolling
        if project.due <= last and not project.standing
    ]
    date = min((project.due for project in waiting), default=None)
    return sorted((each for each in waiting if each.due == date), key=lambda each: each.started)


def _interval(books: Books, project: Project, dice: Dice) -> None:
    margin = _roll(books, project, dice)
    rolled = books.current(project)
    if not rolled:
        return
    rolled = rolled.but(due=rolled.due + rolled.terms.interval)
    if margin >= 0:
        gained = margin if rolled.planned else 0
        rolled = rolled.but(planned=True, progress=rolled.progress + gained)
    books.update(rolled)
    if rolled.standing and not rolled.rolls:
        books.announce(rolled, "in_force")
        capital.balance_loans(books, rolled.owner)
    elif rolled.work_is_done:
        effects.finish(books, rolled)


def _roll(books: Books, project: Project, dice: Dice) -> int:
    """Its threshold successes, negative if it fails. A botch ends the project."""
    contested = _contested(books, project, dice)
    # A contest that botches can cost a lender its Capital, so the project is read afresh.
    project = books.current(project) or project
    order = project.order
    protected = books[order.aim or ""].protection if order.attack else 0
    thrown = roll(project.terms.pool, dice, "interval", project.id, books.world.now)
    attempt = Attempt(project, thrown, contested, protected)
    entry = books.entry(project)
    entry.note(rolls=(*entry.event.rolls, attempt.record))
    if thrown.botch:
        end(books, project, Ending.BOTCH)
    return attempt.margin


def _contested(books: Books, target: Project, dice: Dice) -> int:
    """Every planned Contest rolls just before its target, and their penalties add up."""
    contests = [
        each
        for each in books.world.projects()
        if each.planned and isinstance(each.order, Contest) and each.order.project == target.id
        if each.id not in books[each.owner].paused
    ]
    return sum(max(_roll(books, each, dice), 0) for each in contests)
