"""What an org or the GM can do right now, as slots and forms."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from engine.api.facts import OrgId
from engine.api.forms import Choice, Form, Move, Pass
from engine.api.ruleset import Orders, Slot, numbered_slots

from . import acts, rulings, shifts
from . import orders as kinds
from .effects import CAPITAL_PER_DOT
from .goals import GOALS, Goal
from .known import Known, Scene
from .org import Org, World
from .projects import Project
from .review import before
from .sheet import progress
from .starting import BLIND_STAKE, ONE_AT_A_TIME, growing, replenishing
from .terms import NO_AUTHORITY, by_the_book
from .traits import ASSETS, Asset

NO_PROJECT = "There is no project to choose."
NO_CAPITAL = "No Capital is free. Halt a project, or replenish what is lost."


def slots(_: Known, orders: Orders) -> list[Slot]:
    return numbered_slots(orders, "Order", "projects carry on")


def order_forms(known: Known, slot: str, orders: Orders) -> list[Form]:
    org = before(known, slot, orders)
    # Only projects under way can be named, but they are shown as the earlier orders leave them.
    now = {each.id: each for each in org.projects}
    running = [now[each.id].but(number=each.number) for each in known.own.projects]
    actions = (_action(known, org, running, kind) for kind in kinds.ACTIONS)
    return [*actions, _fund(known.scene, org, running), Form(Pass)]


def _fund(scene: Scene, org: Org, running: list[Project]) -> Form:
    if not org.reserve.total:
        return Form(kinds.Fund, closed=NO_CAPITAL)
    choices = {"project": _projects(running, scene.name_of)}
    hints = {"capital": f"You have {org.reserve.total} free."}
    short = sum(each.shortfall for each in running if each.rolls and each.id not in org.paused)
    note = f"Your projects are still {short} Capital short." if short else ""
    return _closed_without(Form(kinds.Fund, choices, hints=hints, note=note), "project")


def _action(known: Known, org: Org, running: list[Project], kind: type[kinds.Action]) -> Form:
    scene = known.scene
    if not org.has_authority:
        return Form(kind, closed=NO_AUTHORITY)
    if not org.reserve.total and kind not in (kinds.Halt, kinds.Replenish):
        return Form(kind, closed=NO_CAPITAL)
    form = Form(kind)
    match kind:
        case kinds.Grow:
            form = _grow(scene, org)
        case kinds.AttackAsset | kinds.Transfer if not known.rivals:
            return Form(kind, closed="There is no other org.")
        case kinds.AttackAsset:
            form = Form(kind, first="target", then=lambda _: Form(kind, first="asset"))
        case kinds.Cannibalize:
            fed = _projects((e for e in running if e.order.action != "transfer"), scene.name_of)
            assets = _assets(
                org, bool, lambda dots: f"Gives {CAPITAL_PER_DOT * dots} temporary Capital"
            )
            form = _closed_without(Form(kind, {"asset": assets, "projects": fed}), "projects")
        case kinds.Reallocate:
            form = _reallocate(scene, org)
        case kinds.Halt:
            paused = org.paused
            live = (e for e in running if e.id not in paused and e.order.action != "halt")
            form = Form(kind, {"project": _projects(live, scene.name_of)}, hidden=("secret",))
            form = _closed_without(form, "project")
        case kinds.AttackProject | kinds.Contest:
            form = _against_project(scene, org, kind)
        case kinds.Replenish if replenishing(org):
            return Form(kind, closed=ONE_AT_A_TIME)
        case kinds.Replenish:
            form = Form(kind, values={"amount": min(max(org.depleted, 1), kinds.MAX_REPLENISH)})
        case kinds.Shift:
            form = _shift(scene, org)
    return form if form.closed else _with_leadership(org, kind, form)


def _with_leadership(org: Org, kind: type[kinds.Action], form: Form) -> Form:
    """Adds what every Leadership Action asks to a form, and to the forms that follow it."""
    if then := form.then:
        form = replace(form, then=lambda choice: _with_leadership(org, kind, then(choice)))
    free, values = org.reserve.total, form.values
    leaders = [
        Choice(each.name, each.name, each.role if each.authority else "No authority")
        for each in org.leaders
    ]
    hint = "Blank commits what it needs."
    if kind.blind:
        hint = "What it needs is hidden until it begins. You can add more then."
        values = values | {"capital": min(free, BLIND_STAKE)}
    choices = {"leader": leaders, **form.choices}
    hints = {"capital": f"You have {free} free. {hint}", **form.hints}
    # A blind order has no terms to look at first.
    return replace(form, choices=choices, values=values, hints=hints, look_first=not kind.blind)


def _grow(scene: Scene, org: Org) -> Form:
    def raised(asset: Asset) -> Choice:
        _, needs, _ = by_the_book(org, kinds.Grow(asset=asset), None)
        hint = f"Raises it to {org.rating(asset) + 1}, and takes {max(needs or 0, 1)} progress"
        return Choice(asset, asset.title(), hint)

    busy, most = growing(org), scene.rules.max_asset
    open_now = [each for each in ASSETS if each not in busy and org.rating(each) < most]
    return Form(kinds.Grow, {"asset": list(map(raised, open_now))})


def _reallocate(scene: Scene, org: Org) -> Form:
    def rest(way: str) -> Form:
        if way == "move":
            return Form(kinds.Reallocate, hidden=("asset", "to"))
        choices = {
            "asset": _assets(org, lambda dots: dots > 0, lambda dots: f"Falls to {dots - 1}"),
            "to": _assets(org, lambda n: n < scene.rules.max_asset, lambda n: f"Rises to {n + 1}"),
        }
        return Form(kinds.Reallocate, choices, hidden=("text",))

    return Form(kinds.Reallocate, first="way", then=rest)


def _against_project(scene: Scene, org: Org, kind: type[Move]) -> Form:
    def rest(rival: OrgId) -> Form:
        seen = scene.orgs[rival].projects.items()
        choices = [Choice(key, each.title) for key, each in seen]
        return Form(kind, {"project": choices}, {"project": choices[0].value}, first="project")

    busy = [Choice(key, view.name) for key, view in scene.orgs.items() if view.projects]
    busy = [each for each in busy if each.value != org.id]
    form = Form(kind, {"target": busy}, first="target", then=rest)
    return _closed_without(form, "target", "You know of no project of a rival's.")


def _shift(scene: Scene, org: Org) -> Form:
    def options(goal: Goal, field: str) -> Iterator[Choice]:
        if field == "target":
            others = (key for key in scene.orgs if key != org.id)
            fit = (key for key in others if not shifts.obstacle(scene, org.id, goal, key))
            return (Choice(key, scene.name_of(key)) for key in fit)
        names = org.intimacies if field == "intimacy" else shifts.members(org, goal)
        return (Choice(name, name) for name in names)

    def rest(goal: Goal) -> Form:
        reform = GOALS[goal]
        choices = {field: list(options(goal, field)) for field in reform.needs if field != "text"}
        hidden = [field for field in shifts.MISSING if field not in reform.needs]
        hidden += ["secret"] if reform.tie else []
        hints = {"text": "The subsidiary's name."} if goal == "spawn" else {}
        return Form(kinds.Shift, choices, hidden=tuple(hidden), hints=hints)

    goals = [
        Choice(goal, reform.label, f"A roll needs {reform.difficulty} successes")
        for goal, reform in GOALS.items()
        if reform.needs[0] == "text" or any(options(goal, reform.needs[0]))
    ]
    return Form(kinds.Shift, {"goal": goals}, first="goal", then=rest)


def _assets(org: Org, fits: Callable[[int], bool], hint: Callable[[int], str]) -> list[Choice]:
    dots = {asset: org.rating(asset) for asset in ASSETS}
    return [Choice(asset, asset.title(), hint(n)) for asset, n in dots.items() if fits(n)]


def _projects(projects: Iterable[Project], name_of: Callable[[OrgId], str]) -> list[Choice]:
    return [
        Choice(
            each.id,
            each.title(name_of),
            f"{progress(each)} · {each.funds.total} Capital, needs {each.terms.cost}",
        )
        for each in projects
    ]


def _closed_without(form: Form, field: str, why: str = NO_PROJECT) -> Form:
    return form if form.choices[field] else replace(form, closed=why)


def act_forms(known: Known) -> list[Form]:
    projects = _projects(known.own.projects, known.scene.name_of)
    return [Form(acts.Abandon, {"project": projects})] if projects else []


def gm_forms(world: World) -> list[Form]:
    def ruling(kind: type[Move], fits: Callable[[Project], bool]) -> Form:
        def rest(org: OrgId) -> Form:
            projects = filter(fits, world.orgs[org].projects)
            return Form(kind, {"project": _projects(projects, world.name_of)}, first="project")

        orgs = [each for each in world.choices() if any(map(fits, world.orgs[each.value].projects))]
        return _closed_without(Form(kind, {"org": orgs}, first="org", then=rest), "org")

    return [
        ruling(rulings.Complicate, lambda _: True),
        ruling(rulings.Veto, lambda _: True),
        ruling(rulings.Reveal, lambda each: rulings.can_reveal(world, each)),
        Form(rulings.Grant),
    ]
