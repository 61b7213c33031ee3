"""The GM's quick rulings, for what happens in the story. Anything else is an edit."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat, public
from engine.api.forms import MAX_ROWS, Name, Refusal
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling

from . import events
from .orders import MAX_HEALTH
from .org import MAX_HAPPINESS, MAX_RATING, Problem, World, has_name, named, replacing


class AddProblem(Problem, Ruling):
    label = "Add a problem"
    hint = "Something that may flare up in any season."
    action: Literal["add_problem"] = "add_problem"


class RaiseProblem(Ruling):
    label = "Raise or ease a problem"
    hint = "At a rating of 0 it is solved, and leaves the sheet."
    action: Literal["raise_problem"] = "raise_problem"
    problem: Name
    by: Annotated[
        int, Field(ge=-MAX_RATING, le=MAX_RATING, description="Below 0, such as -1, eases it.")
    ] = 1


class Sway(Ruling):
    label = "Please or anger a faction"
    hint = "Change its happiness."
    action: Literal["sway"] = "sway"
    faction: Name
    by: Annotated[
        int,
        Field(ge=-MAX_HAPPINESS, le=MAX_HAPPINESS, description="Below 0, such as -1, angers it."),
    ]


class Damage(Ruling):
    label = "Damage infrastructure"
    hint = "If that ruins it, everyone hears, unless you tell nobody."
    action: Literal["damage"] = "damage"
    infrastructure: Name
    points: Annotated[int, Field(ge=1, le=MAX_HEALTH, title="Health lost")] = 1


class Idle(Ruling):
    label = "Idle or restart a resource"
    hint = "An idle resource yields nothing, and cannot be paid in kind or lent."
    action: Literal["idle"] = "idle"
    resource: Name


def add_problem(world: World, _seat: Seat, move: AddProblem, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    if has_name(org.problems, move.name):
        raise Refusal(f"{org.name} already has {move.name}. Raise it, or choose another name.")
    if len(org.problems) >= MAX_ROWS:
        raise Refusal(f"{org.name} has {MAX_ROWS} problems, the limit. Solve one first.")
    org = org.but(problems=(*org.problems, Problem(name=move.name, rating=move.rating)))
    fact = move.fact(events.ProblemAdded(target=org.id, problem=move.name, rating=move.rating))
    return Outcome(world.with_org(org), [fact])


def raise_problem(world: World, _seat: Seat, move: RaiseProblem, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    problem = named(org.problems, move.problem)
    if rating := min(max(problem.rating + move.by, 0), MAX_RATING):
        problems = replacing(org.problems, problem.but(rating=rating))
        by = rating - problem.rating
        fact = move.fact(events.ProblemRaised(target=org.id, problem=problem.name, by=by))
    else:
        problems = tuple(each for each in org.problems if each != problem)
        fact = move.fact(events.ProblemSolved(target=org.id, problem=problem.name))
    return Outcome(world.with_org(org.but(problems=problems)), [fact])


def sway(world: World, _seat: Seat, move: Sway, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    was = named(org.factions, move.faction)
    faction = was.but(happiness=min(max(was.happiness + move.by, 0), MAX_HAPPINESS))
    by = faction.happiness - was.happiness
    fact = move.fact(events.Swayed(target=org.id, faction=faction.name, by=by))
    return Outcome(world.with_org(org.but(factions=replacing(org.factions, faction))), [fact])


def damage(world: World, _seat: Seat, move: Damage, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    was = named(org.infrastructure, move.infrastructure)
    now = was.but(health=max(was.health - move.points, 0))
    lost = was.health - now.health
    facts = [move.fact(events.Damaged(target=org.id, infrastructure=now.name, points=lost))]
    if was.health and not now.health and move.audience != "gm":
        facts.append(public(events.Ruined(target=org.id, infrastructure=now.name)))
    org = org.but(infrastructure=replacing(org.infrastructure, now))
    return Outcome(world.with_org(org), facts)


def idle(world: World, _seat: Seat, move: Idle, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    resource = named(org.resources, move.resource)
    resource = resource.but(idle=not resource.idle)
    fact = move.fact(events.Idled(target=org.id, resource=resource.name, idle=resource.idle))
    return Outcome(world.with_org(org.but(resources=replacing(org.resources, resource))), [fact])
