"""Checking an order and committing its Capital. Receipts and the turn both go through this."""

from engine.api.forms import MAX_ROWS, Move

from . import orders, shifts
from .known import Scene
from .obstacles import SENTENCES, Blocked, Cause
from .orders import Action, Fund
from .org import Org, Rules
from .projects import CAPITAL_PER_PENALTY, Funds, Project, Terms, numbered
from .terms import command, terms
from .traits import Asset

BLIND_STAKE = 3
"""What an order that cannot know its cost commits, unless it says otherwise."""
ONE_AT_A_TIME = SENTENCES["already_replenishing"]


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
        raise Blocked("too_many_projects")
    if order.aim and order.aim not in scene.orgs:
        raise Blocked("target_left")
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
    return known.name.short


def _stake(order: Action, fixed: Terms) -> int:
    if order.blind:
        # Refusing too small a sum would tell the attacker its target's numbers.
        if order.capital == 0:
            raise Blocked("no_stake", thing=order.label)
        return order.capital or BLIND_STAKE
    if order.capital is None:
        useful = {"protect": CAPITAL_PER_PENALTY, "transfer": fixed.rate}.get(order.action, 0)
        return max(fixed.cost, useful)
    if order.capital < fixed.cost:
        raise Blocked("low_stake", has=order.capital, needs=fixed.cost)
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
        cause: Cause = "none_to_lend" if lending and org.borrowed else "no_capital"
        raise Blocked(cause, lambda _: org.name, org=org.id, has=funds.total, needs=points)
    return org, funds


def _check(scene: Scene, org: Org, order: Action) -> None:
    match order:
        case orders.Grow(asset=None) if not order.text:
            raise Blocked("no_aim")
        case orders.Grow(asset=str(asset)):
            check_room(scene.rules, org, asset)
            if asset in growing(org):
                raise Blocked("already_growing", trait=asset)
        case orders.Cannibalize():
            check_dot(org, order.asset)
            if any(own_project(org, key).order.action == "transfer" for key in order.projects):
                raise Blocked("temporary_loan")
        case orders.Reallocate(way="move") if not order.text:
            raise Blocked("no_destination")
        case orders.Reallocate(way="reassign"):
            if not order.asset or not order.to or order.asset == order.to:
                raise Blocked("same_asset")
            check_dot(org, order.asset)
            check_room(scene.rules, org, order.to)
        case orders.Halt():
            if order.project in org.paused or isinstance(
                own_project(org, order.project).order, orders.Halt
            ):
                raise Blocked("already_halting")
        case orders.AttackProject() | orders.Contest():
            if order.project not in scene.orgs[order.target].projects:
                raise Blocked("project_ended")
        case orders.Replenish() if replenishing(org):
            raise Blocked("already_replenishing")
        case orders.Shift():
            shifts.check(scene, org, order)


def growing(org: Org) -> set[Asset | None]:
    return {each.order.asset for each in org.projects if isinstance(each.order, orders.Grow)}


def replenishing(org: Org) -> bool:
    return any(isinstance(each.order, orders.Replenish) for each in org.projects)


def check_dot(org: Org, asset: Asset) -> None:
    if not org.rating(asset):
        raise Blocked("no_dot", trait=asset)


def check_room(rules: Rules, org: Org, asset: Asset) -> None:
    if org.rating(asset) >= rules.max_asset:
        raise Blocked("no_room", trait=asset, has=org.rating(asset))


def own_project(org: Org, key: str) -> Project:
    if project := org.project(key):
        return project
    raise Blocked("project_ended")
