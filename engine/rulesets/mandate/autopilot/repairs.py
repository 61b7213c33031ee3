"""Options that keep an org's Capital at work: making up for losses, and ending idle projects."""

from collections.abc import Iterator

from engine.api.aims import Option
from engine.api.exalted.calendar import SEASON
from engine.api.exalted.dice import chance_to_meet

from ..chances import hopeless
from ..effects import CAPITAL_PER_DOT
from ..orders import Cannibalize, Fund, Grow, Halt, Protect, Replenish, Transfer
from ..projects import Project
from ..traits import ASSETS
from .position import Position
from .rivalry import allies

URGENT = 4
"""Above any new project, even one that the org's aims favour."""
HALT_COST = 2
MOST_REPLENISHED = 3
"""More would make each roll too hard."""
CRAWL = 0.2
"""A project is stuck if fewer of its rolls than this would advance it."""


def funding(position: Position) -> Iterator[Option]:
    for project in position.under_way:
        if project.rolls and 0 < project.shortfall <= position.free:
            order = Fund(project=project.id, capital=project.shortfall)
            yield Option(order, URGENT + 1, f"the project is {project.shortfall} Capital short")


def options(position: Position) -> Iterator[Option]:
    org = position.org
    if org.depleted > 0 and not position.runs(Replenish):
        amount = min(org.depleted, MOST_REPLENISHED)
        tries = (Replenish(amount=each) for each in range(amount, 0, -1))
        if order := next(filter(position.promise, tries), None):
            yield Option(order, URGENT, f"it has lost {org.depleted} Capital")
    yield from _sacrifice(position)
    for project in position.under_way:
        if isinstance(project.order, Halt) or position.free + project.funds.total < HALT_COST:
            continue
        if (why := _idle(position, project)) and position.promise(halt := Halt(project=project.id)):
            yield Option(halt, 0.6, why)


def _sacrifice(position: Position) -> Iterator[Option]:
    """The dot that it values least, for work that is planned and would otherwise fail."""
    starved = [
        each
        for each in position.under_way
        if each.planned and each.terms.cumulative and each.shortfall > position.free
    ]
    short = sum(each.shortfall for each in starved)
    enough = [each for each in ASSETS if 0 < short <= CAPITAL_PER_DOT * position.org.rating(each)]
    if not (position.free and enough):
        return
    asset = min(enough, key=position.value)
    order = Cannibalize(asset=asset, projects=tuple(each.id for each in starved))
    if position.runs(Cannibalize) or not position.promise(order):
        return
    orders = [each.order for each in starved]
    dots = [each.asset for each in orders if isinstance(each, Grow) and each.asset]
    saved = sum(map(position.value, dots)) + len(orders) - len(dots)
    builds = next((each.text for each in orders if isinstance(each, Grow) and not each.asset), "")
    yield Option(
        order,
        2 * (saved - position.value(asset)) + 0.5,
        f"its work is {short} Capital short, and its reserve is too small",
        raises={**dict.fromkeys(dots, 1), asset: dots.count(asset) - 1},
        builds=builds,
    )


def _idle(position: Position, project: Project) -> str:
    """Why its Capital would be better back in the reserve, if it would."""
    order, terms = project.order, project.terms
    settled = position.scene.now - project.started >= SEASON
    if isinstance(order, Protect) and project.standing:
        return "it knows of no attack any more" if settled and not position.attackers else ""
    if isinstance(order, Transfer) and project.standing:
        needed = not settled or order.target in allies(position)
        return "" if needed else "the loan has served its purpose"
    if hopeless(project):
        return "the project can never succeed"
    if project.shortfall <= position.free or position.runs(Cannibalize):
        return ""
    stuck = chance_to_meet(terms.pool, terms.difficulty + project.shortfall + 1) < CRAWL
    return "it cannot pay what the project needs" if stuck else ""
