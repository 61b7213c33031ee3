"""Restructuring: an extended roll that changes an ability, an Intimacy or anything else."""

from engine.api.dice import Dice, Faces
from engine.api.exalted.dice import roll
from engine.api.facts import Fact, private
from engine.api.forms import MAX_ROWS
from engine.api.text import fold

from .chart import interval, next_roll, opening
from .difficulty import Terms, needed
from .events import Obstacle, Restructured, Stalled
from .orders import Restructure
from .org import Org, Restructuring
from .prompts import consequence
from .traits import STRENGTHS, Intimacy, level

INTIMACY_GOALS = {1: 15, 2: 40, 3: 100}
ABILITY_GOALS = {1: 15, 2: 15, 3: 40, 4: 40, 5: 100}
"""The goal of a change of ability, by the higher of its old and new levels."""
OUTSIDER = 2


def gain(successes: int, difficulty: int) -> int:
    return successes - difficulty + 1 if successes >= needed(difficulty) else 0


def level_now(org: Org, order: Restructure) -> int:
    return _levels(org, order).get(fold(order.name), 0)


def _levels(org: Org, order: Restructure) -> dict[str, int]:
    if order.of_ability:
        return {fold(name): rating for name, rating in org.abilities.items()}
    if order.of_intimacy:
        return {fold(each.name): level(each.strength) for each in org.intimacies}
    return {}


def usual_goal(order: Restructure, was: int) -> int | None:
    """None for a change that the GM must price, or that runs off the scale."""
    goals = ABILITY_GOALS if order.of_ability else INTIMACY_GOALS if order.of_intimacy else {}
    return goals.get(max(was, was + order.direction))


def drafted(org: Org, order: Restructure, season: int, slot: str = "") -> Restructuring:
    was = level_now(org, order)
    return Restructuring(id=f"{season}.{slot}", order=order, since=opening(season), was=was)


def terms(org: Org, work: Restructuring) -> Terms:
    """The work's numbers, as the sheet stands now. It must have no `obstacle`."""
    order = work.order
    who = org.character(order.character)
    assert who
    shift = OUTSIDER if who.standing == "outsider" else 0
    return Terms(
        pool=(who.persuading if order.of_intimacy else who.managing)(order.bonus),
        difficulty=org.against("resistance", order, who.name, shift=shift),
        interval=interval(org.size + shift),
        goal=order.goal or usual_goal(order, work.was),
    )


def obstacle(org: Org, work: Restructuring) -> Obstacle | None:
    """Why it cannot begin, or cannot go on as the sheet now stands."""
    order, now = work.order, level_now(org, work.order)
    if not org.character(order.character):
        return Obstacle(cause="character_gone", thing=order.character)
    if order.change == "other":
        return None
    if order.is_new and now:
        return Obstacle(cause="already_there", thing=order.name)
    if order.is_new and len(_levels(org, order)) >= MAX_ROWS:
        return Obstacle(cause="no_room", thing=order.name)
    if now != work.was or not (now or order.is_new):
        return Obstacle(cause="changed", thing=order.name)
    return None if usual_goal(order, now) else Obstacle(cause="at_the_top", thing=order.name)


def clash(order: Restructure, other: Restructure) -> bool:
    """Whether both would change the same thing."""
    same_kind = (order.of_ability, order.of_intimacy) == (other.of_ability, other.of_intimacy)
    return same_kind and fold(order.name) == fold(other.name)


def advance(org: Org, work: Restructuring, season: int, dice: Dice) -> tuple[Org, Fact]:
    """Make every roll that falls due in this season."""
    now, action = terms(org, work), work.order.action
    if not now.goal or now.stalled:
        stalled = Stalled(actor=org.id, action=action, subject=work.subject, terms=now)
        return org, private(org.id, stalled)

    rolls: list[Faces] = []
    progress, botched = [work.progress], False
    time = first = next_roll(work.since, now.interval, season)
    while time <= opening(season + 1) and progress[-1] < now.goal and not botched:
        rolled = roll(now.pool.dice, dice, work.id, work.rolls + len(rolls))
        botched = rolled.botch
        progress.append(0 if botched else progress[-1] + gain(rolled.successes, now.difficulty))
        rolls.append(rolled.faces)
        time += now.interval
    if rolls:
        last = time - now.interval
        work = work.but(progress=progress[-1], rolls=work.rolls + len(rolls), since=last)

    event = Restructured(
        actor=org.id,
        action=action,
        subject=work.subject,
        terms=now,
        first=first,
        rolls=tuple(rolls),
        progress=tuple(progress),
    )
    if botched:
        return org.without_work(work.id), private(org.id, event.but(end="botched"))
    if progress[-1] < now.goal:
        return org.with_work(work), private(org.id, event)
    # The rules do not say what comes of a change to anything but an ability or an Intimacy.
    prompt = consequence(org.id, free_form=work.order.change == "other")
    done = private(org.id, event.but(end="done"), prompt=prompt)
    return _changed(org, work).without_work(work.id), done


def _changed(org: Org, work: Restructuring) -> Org:
    order, to = work.order, work.was + work.order.direction
    if order.of_ability:
        name = next((each for each in org.abilities if fold(each) == fold(order.name)), order.name)
        ratings = org.abilities | {name: to}
        return org.but(abilities={name: rating for name, rating in ratings.items() if rating})
    if not order.of_intimacy:
        return org.but(accomplished=(*org.accomplished, order.name)[-MAX_ROWS:])
    held = {fold(each.name): each for each in org.intimacies}
    key = fold(order.name)
    if to:
        held[key] = held.get(key, Intimacy(name=order.name)).but(strength=STRENGTHS[to - 1])
    else:
        del held[key]
    return org.but(intimacies=tuple(held.values()))
