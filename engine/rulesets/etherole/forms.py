"""What an org or the GM can do right now, as slots and forms."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from engine.api.facts import OrgId
from engine.api.forms import Choice, Form, Pass
from engine.api.house_orders import filing
from engine.api.ruleset import Orders, Slot
from engine.api.text import counted_dice

from . import rulings
from .actions import barred, unstaffed
from .ahead import at_best, open_rounds
from .known import Known
from .orders import (
    Action,
    Build,
    Extract,
    HouseAction,
    Other,
    Recruit,
    Warfare,
    round_name,
    slot_key,
)
from .org import Org, World
from .phrases import explained
from .review import repeated
from .rounds import default_order
from .sales import Sell
from .sheet import progress
from .staff import LetGo, Reorder, WorkerRoll, cannot_let_go

_EXTRACTS, _PASSES = "extracts", "passes"


def slots(known: Known, orders: Orders) -> Sequence[Slot]:
    org, rounds = known.own, open_rounds(known)
    extracting = [slot for slot, order in orders.items() if isinstance(order, Extract)]
    defaults = dict.fromkeys(rounds, _PASSES)
    if "extract" not in org.used:
        unable = barred(org, Extract)
        for slot in rounds:
            free = extracting in ([], [slot])
            if free and not unable:
                defaults[slot] = _EXTRACTS
            elif free and _may_yet_extract(known, slot, orders):
                defaults[slot] = "extracts if it can"
            if not unable and slot not in orders:
                break  # the first empty round takes the month's one extraction
    # An org with no open department can only pass, so nobody waits for it.
    able = bool(org.open_departments)
    return [
        _slot(step, defaults[slot], step == known.step, able, slot in orders)
        for slot, step in rounds.items()
    ]


def _may_yet_extract(known: Known, slot: str, orders: Orders) -> bool:
    """An earlier round may capture the Territory that it lacks."""
    others = {key: order for key, order in orders.items() if key != slot}
    return bool(default_order(at_best(known, slot, others), others))


@cache
def _slot(step: int, default: str, due: bool, required: bool, filled: bool) -> Slot:
    return Slot(
        slot_key(step),
        round_name(step),
        default,
        due=due,
        required=required,
        movable=True,
        takes_fallback=step > 0,
        default_order=None if filled else Extract() if default == _EXTRACTS else Pass(),
    )


def order_forms(known: Known, slot: str, orders: Orders) -> list[Form]:
    org, later = known.own, at_best(known, slot, orders)

    def form(kind: type[Action]) -> Form:
        departments = [
            Choice(each.name, each.name, counted_dice(each.pool(kind.skill)))
            for each in org.open_departments
        ]
        obstacle = barred(later, kind) and barred(org, kind)
        closed = repeated(known, slot, kind, orders) or explained(org.name, obstacle)
        return Form(kind, {"department": departments}, closed=closed)

    stakes = {
        "risk_human": f"You have {org.human}. Each point after the first adds a success.",
        "risk_material": f"You have {org.material}. Each point adds a success.",
    }
    war = replace(form(Warfare), first="target", hints=stakes)
    if not known.rivals:
        war = replace(war, closed="There is no rival to attack. Choose another action.")
    build = form(Build)
    continuing = [_continuing(build, later)] if later.unfinished else []
    heads = {"department": [Choice(each.name, each.name) for each in org.open_departments]}
    added = filing.form(known, orders, HouseAction, heads, explained(org.name, unstaffed(org)))
    book = [form(Extract), form(Recruit), build, *continuing, war]
    return [*book, added, form(Other), Form(Pass)]


def _continuing(build: Form, org: Org) -> Form:
    """Building on a project without typing its name."""
    projects = [Choice(each.name, each.name, progress(each)) for each in org.unfinished]
    return replace(
        build,
        shortcut="Continue a project",
        choices={**build.choices, "project": projects},
        values={"project": projects[0].value},
        hidden=("points",),
    )


def act_forms(known: Known) -> list[Form]:
    return [_selling(known), _letting_go(known), _reordering(known.own), _worker_rolling(known.own)]


def _selling(known: Known) -> Form:
    org, closed = known.own, ""
    if not known.rivals:
        closed = "There is no rival to sell to."
    elif org.territory == 0:
        closed = f"{org.name} has no Territory to sell."
    hint = f"You have {org.territory}. Extracting needs some."
    return Form(Sell, hints={"territory": hint}, closed=closed)


def _letting_go(known: Known) -> Form:
    org = known.own
    hint = f"You have {org.human}. Upkeep is half of that, rounded up: {org.upkeep} a month."
    return Form(LetGo, hints={"points": hint}, closed=cannot_let_go(org, known.step))


def _reordering(org: Org) -> Form:
    closed, opened = "", len(org.open_departments)
    if len(org.departments) < 2:
        closed = f"{org.name} needs two departments to reorder them. Ask the GM to add one."
    elif max(opened, len(org.departments) - opened) < 2:
        closed = "A closed department reopens only when there is room, so it cannot swap in."
    states = [
        (place, each.name, "Open" if place <= org.department_limit else "Closed")
        for place, each in enumerate(org.departments, 1)
    ]
    choices = {
        "department": [Choice(name, name, f"{state}, in place {n}") for n, name, state in states],
        "place": [Choice(place, str(place), state) for place, _, state in states],
    }
    return Form(Reorder, choices, closed=closed)


def _worker_rolling(org: Org) -> Form:
    departments = {each.name: each for each in org.open_departments}

    def traits(department: str) -> Form:
        scores = departments[department].all_traits
        choices = [Choice(name, name, counted_dice(n)) for name, n in scores.items()]
        return Form(WorkerRoll, {"first_trait": choices, "second_trait": choices})

    return Form(
        WorkerRoll,
        {"department": [Choice(name, name, each.head) for name, each in departments.items()]},
        first="department",
        then=traits,
        closed="" if departments else f"{org.name} has no open department, and so no workers.",
    )


def gm_forms(world: World) -> list[Form]:
    def capture_for(org: OrgId) -> Form:
        return Form(rulings.Capture, {"target": world.choices(besides=org)})

    alone = "" if len(world.orgs) > 1 else "There is no rival to capture from. Add one first."
    return [
        Form(rulings.Destroy),
        Form(rulings.Capture, first="org", then=capture_for, closed=alone),
        Form(rulings.Grant),
        Form(rulings.Aid),
    ]
