"""Checking an order and committing its Capital. Receipts and the turn both go through this."""

from engine.api.forms import MAX_ROWS, Move, Refusal

from . import orders, shifts
from .known import Scene
from .orders import Action, Fund
from .org import Org, Rules
from .projects import CAPITAL_PER_PENALTY, Funds, Project, Terms, numbered, short_title
from .terms import command, terms
from .traits import Asset

BLIND_STAKE = 3
"""What an order that cannot know its cost commits, unless it says otherwise."""
ENDED = "That project has ended. Choose another."
ONE_AT_A_TIME = "Capital is already being replenished. Wait until that project ends."


def carry_out(
    scene: Scene, org: Org, order: Move, key: str, rival: Org | None = None
) -> tuple[Org, Project | None]:
    """The org once the order has begun, and the project that it starts as `key`, or funds."""
    if isinstance(order, Fund):
        project = own_project(org, order.project)
        org, funds = _drawn(org, project.order, order.capital)
        project = project.but(funds=project.funds + funds)
    elif isinstance(order, Action):
        org, project = _started(scene, org, order, key, rival)
    else:
        return org, None
    org = org.but(projects=numbered(org.with_project(project).projects))
    return org, org.project(project.id)


def is_secret(scene: Scene, org: Org, order: Action) -> bool:
    """Work on a secret project, its own or one that it found, would give that away."""
    hidden = {each.id for each in org.projects if each.secret}
    if order.aim and order.aim in scene.orgs:
        hidden |= {key for key, each in scene.orgs[order.aim].projects.items() if each.secret}
    return order.secret or not hidden.isdisjoint(order.subjects)


def _started(
    scene: Scene, org: Org, order: Action, key: str, rival: Org | None
) -> tuple[Org, Project]:
    if len(org.projects) >= MAX_ROWS:
        raise Refusal(f"An org runs at most {MAX_ROWS} projects. Abandon one first.")
    if order.aim and order.aim not in scene.orgs:
        raise Refusal("Its target has left the game. Choose another.")
    _check(scene, org, order)
    chosen = command(org, order)
    fixed = terms(scene, org, order, chosen.pool, rival)
    subject = (rival or org).project(getattr(order, "project", ""))
    org, funds = _drawn(org, order, _stake(order, fixed))
    return org, Project(
        id=key,
        owner=org.id,
        order=order,
        subject=_name(subject, org) if subject else "",
        leader=chosen.leader.name,
        secret=is_secret(scene, org, order),
        terms=fixed,
        funds=funds,
        started=scene.now,
        due=scene.now + fixed.interval,
    )


def _name(subject: Project, org: Org) -> str:
    """What an org calls a project that it acts on."""
    known = subject if subject.owner == org.id else subject.disclosed
    return short_title(subject.order) + known.suffix


def _stake(order: Action, fixed: Terms) -> int:
    if order.blind:
        # Refusing too small a sum would tell the attacker its target's numbers.
        if order.capital == 0:
            raise Refusal(f"{order.label} needs at least 1 Capital. Commit some.")
        return order.capital or BLIND_STAKE
    if order.capital is None:
        useful = {"protect": CAPITAL_PER_PENALTY, "transfer": fixed.rate}.get(order.action, 0)
        return max(fixed.cost, useful)
    if order.capital < fixed.cost:
        raise Refusal(f"It needs {fixed.cost} Capital, not {order.capital}. Commit at least that.")
    return order.capital


def _drawn(org: Org, order: Action, points: int) -> tuple[Org, Funds]:
    """Takes Capital from the reserve, and what a Halt still lacks from the project it halts."""
    lending = isinstance(order, orders.Transfer)
    funds = (Funds(own=org.reserve.own) if lending else org.reserve).first(points)
    org = org.with_reserve(org.reserve - funds)
    if isinstance(order, orders.Halt):
        halted = own_project(org, order.project)
        drawn = halted.funds.first(points - funds.total)
        org, funds = org.with_project(halted.but(funds=halted.funds - drawn)), funds + drawn
    if funds.total < points:
        why = " Borrowed Capital cannot be lent on." if lending and org.borrowed else ""
        raise Refusal(
            f"It takes {points} Capital, and {org.name} has {funds.total} free.{why} "
            "Commit less, or free some first."
        )
    return org, funds


def _check(scene: Scene, org: Org, order: Action) -> None:
    match order:
        case orders.Grow(asset=None) if not order.text:
            raise Refusal("Choose an Asset to raise, or say what it secures.")
        case orders.Grow(asset=str(asset)):
            check_room(scene.rules, org, asset)
            if asset in growing(org):
                raise Refusal(f"{asset.title()} is already being raised. Choose another Asset.")
        case orders.Cannibalize():
            check_dot(org, order.asset)
            if any(own_project(org, key).order.action == "transfer" for key in order.projects):
                raise Refusal("Temporary Capital cannot be lent. Choose other projects.")
        case orders.Reallocate(way="move") if not order.text:
            raise Refusal("Say where the Reach moves to.")
        case orders.Reallocate(way="reassign"):
            if not order.asset or not order.to or order.asset == order.to:
                raise Refusal("Choose two different Assets: one gives the dot, and one gets it.")
            check_dot(org, order.asset)
            check_room(scene.rules, org, order.to)
        case orders.Halt():
            if order.project in org.paused or isinstance(
                own_project(org, order.project).order, orders.Halt
            ):
                raise Refusal("That is a Halt, or is already being halted. Choose another.")
        case orders.AttackProject() | orders.Contest():
            if order.project not in scene.orgs[order.target].projects:
                raise Refusal(ENDED)
        case orders.Replenish() if replenishing(org):
            raise Refusal(ONE_AT_A_TIME)
        case orders.Shift():
            shifts.check(scene, org, order)


def growing(org: Org) -> set[Asset | None]:
    return {each.order.asset for each in org.projects if isinstance(each.order, orders.Grow)}


def replenishing(org: Org) -> bool:
    return any(isinstance(each.order, orders.Replenish) for each in org.projects)


def check_dot(org: Org, asset: Asset) -> None:
    if not org.rating(asset):
        raise Refusal(f"{asset.title()} is 0, so it has no dot to give.")


def check_room(rules: Rules, org: Org, asset: Asset) -> None:
    if org.rating(asset) >= rules.max_asset:
        raise Refusal(f"{asset.title()} is already {org.rating(asset)}, the most it can be.")


def own_project(org: Org, key: str) -> Project:
    if project := org.project(key):
        return project
    raise Refusal(ENDED)
