"""The GM's rulings, on a goal and on a collapse. Anything else is an edit."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat, moved, private
from engine.api.forms import Refusal
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling

from .events import GoalSet, Rallied, Revived
from .orders import GOAL_GUIDE, Goal
from .org import Score, World


class SetGoal(Ruling):
    label = "Set a goal"
    hint = "Say how much progress a restructuring needs."
    action: Literal["goal"] = "goal"
    work: Annotated[str, Field(title="Restructuring")]
    goal: Annotated[Goal, Field(description=GOAL_GUIDE)]


class Revive(Ruling):
    label = "Revive an org"
    hint = "Bring it back from collapse."
    action: Literal["revive"] = "revive"
    morale: Annotated[Score, Field(description="What it starts again with.")] = 1


def set_goal(world: World, _seat: Seat, move: SetGoal, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    work = next(each for each in org.restructurings if each.id == move.work)
    if move.goal <= work.progress:
        raise Refusal(f"It already has {work.progress} progress. Set a higher goal than that.")
    priced = work.but(order=work.order.but(goal=move.goal))
    fact = move.fact(GoalSet(target=org.id, subject=work.subject, goal=move.goal))
    return Outcome(world.with_org(org.with_work(priced)), [fact])


def revive(world: World, _seat: Seat, move: Revive, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    revived = org.but(collapsed=False, morale=min(move.morale, org.max_morale))
    rallied = Rallied(target=org.id, morale=revived.morale)
    regained = private(org.id, rallied, *moved(org.id, morale=revived.morale - org.morale))
    return Outcome(world.with_org(revived), [move.fact(Revived(target=org.id)), regained])
