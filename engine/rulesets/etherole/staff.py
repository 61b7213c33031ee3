"""An org's acts upon its own people: ranking departments, letting people go, and worker rolls."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat, moved, private
from engine.api.forms import MAX_ROWS, Move, Name, Refusal, Text
from engine.api.ruleset import Outcome

from .assets import shift
from .events import Dismissed, Reordered, Worked
from .org import HUMAN, Org, Points, World
from .pools import roll

WORKER_PENALTY = 3


class Reorder(Move):
    label = "Reorder departments"
    hint = "Choose which open department closes first, or which closed one reopens first."
    action: Literal["reorder"] = "reorder"
    department: Name
    place: Annotated[
        int,
        Field(
            title="Its new place",
            description="The last open one closes first. The first closed one reopens first.",
            ge=1,
            le=MAX_ROWS,
        ),
    ] = 1


class LetGo(Move):
    label = "Let people go"
    hint = f"Give up {HUMAN}, to pay less upkeep. It costs no action point."
    look_first = True
    action: Literal["let_go"] = "let_go"
    points: Annotated[Points, Field(title=f"{HUMAN} to give up")] = 1


class WorkerRoll(Move):
    label = "Worker roll"
    hint = f"Roll for an ordinary worker: two of the head's traits, less {WORKER_PENALTY} dice."
    action: Literal["worker"] = "worker"
    department: Name
    first_trait: Name
    second_trait: Name
    narration: Annotated[Text, Field(title="What for")] = ""


def reorder(world: World, seat: Seat, move: Reorder, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    departments = [each for each in org.departments if each.name != move.department]
    chosen = next(each for each in org.departments if each.name == move.department)
    departments.insert(move.place - 1, chosen)
    after, limit = org.but(departments=tuple(departments)), org.department_limit
    if chosen in org.open_departments and chosen not in after.open_departments:
        raise Refusal(
            f"{chosen.name} is open, and cannot trade places with a closed department. "
            f"Choose a place no later than {limit}."
        )
    if chosen in after.open_departments and chosen not in org.open_departments:
        raise Refusal(
            f"{chosen.name} is closed, and reopens only when there is room for it. "
            f"Put it in place {limit + 1} to make it the next."
        )
    closed = tuple(each.name for each in after.departments[limit:])
    reordered = Reordered(actor=seat, department=chosen.name, place=move.place, closed=closed)
    return Outcome(world.with_org(after), [private(seat, reordered)])


def cannot_let_go(org: Org, step: int) -> str:
    if org.human < 2:
        return f"{org.name} has no {HUMAN} to spare."
    # Otherwise people could work in the first round, and be gone before their upkeep.
    if step > 0:
        return "The month is under way, so its upkeep is owed. Let people go next month."
    return ""


def let_go(world: World, seat: Seat, move: LetGo, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    if move.points >= org.human:
        raise Refusal(
            f"{org.name} has {org.human} {HUMAN}, and must keep 1. Give up {org.human - 1} at most."
        )
    after, news = shift(org, ("human", -move.points))
    dismissed = Dismissed(
        actor=seat,
        was=org.human,
        now=after.human,
        upkeep_was=org.upkeep,
        upkeep=after.upkeep,
        lower_cap=after.extraction_cap if after.extraction_cap < org.extraction_cap else None,
    )
    fact = private(seat, dismissed, *moved(seat, human=-move.points))
    return Outcome(world.with_org(after), [fact, *news])


def worker_roll(world: World, seat: Seat, move: WorkerRoll, dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    if move.first_trait == move.second_trait:
        raise Refusal(f"That is {move.first_trait} twice. Choose two different traits.")
    traits = next(each for each in org.departments if each.name == move.department).all_traits
    pool = max(traits[move.first_trait] + traits[move.second_trait] - WORKER_PENALTY, 0)
    worked = Worked(
        actor=seat,
        narration=move.narration,
        department=move.department,
        traits=(move.first_trait, move.second_trait),
        penalty=WORKER_PENALTY,
        roll=roll(pool, world.rules, dice),
    )
    return Outcome(world, [private(seat, worked)])
