"""Restructuring: an extended roll that changes an ability, an Intimacy or anything else."""

from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.exalted.calendar import date, span
from engine.api.exalted.dice import Roll, roll
from engine.api.facts import Fact
from engine.api.forms import MAX_ROWS
from engine.api.text import aside, bar, bold, counted_dice, fold

from .chart import interval, next_roll, opening
from .difficulty import hopeless, needed, needing
from .orders import Restructure
from .org import Org, Restructuring
from .reports import report
from .traits import STRENGTHS, Intimacy, Pool, level

INTIMACY_GOALS = {1: 15, 2: 40, 3: 100}
ABILITY_GOALS = {1: 15, 2: 15, 3: 40, 4: 40, 5: 100}
"""The goal of a change of ability, by the higher of its old and new levels."""
OUTSIDER = 2


@dataclass(frozen=True)
class Terms:
    pool: Pool
    difficulty: int
    interval: int
    goal: int | None

    @property
    def hold_up(self) -> str:
        """Why the work would not be rolled."""
        waiting = "" if self.goal else "It waits for the GM to set its goal."
        return hopeless(self.pool.dice, self.difficulty) or waiting

    def __str__(self) -> str:
        every = span(self.interval).removeprefix("1 ")
        return f"{counted_dice(self.pool.dice)} every {every}, {needing(self.difficulty)}"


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


def title(work: Restructuring) -> str:
    order = work.order
    if order.of_intimacy:
        return f"{order.name} ({step(work)})"
    return f"{order.name} {step(work)}" if order.of_ability else order.name


def step(work: Restructuring) -> str:
    was, to = work.was, work.was + work.order.direction
    names = ("none", *STRENGTHS)
    return f"{names[was]} → {names[to]}" if work.order.of_intimacy else f"{was} → {to}"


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


def obstacle(org: Org, work: Restructuring) -> str:
    """Why it cannot begin, or cannot go on as the sheet now stands."""
    order, now = work.order, level_now(org, work.order)
    if not org.character(order.character):
        return f"{order.character} is no longer on the sheet."
    if order.change == "other":
        return ""
    if order.is_new and now:
        return f"{order.name} is already on the sheet."
    if order.is_new and len(_levels(org, order)) >= MAX_ROWS:
        return f"The sheet has no room for {order.name}: the limit is {MAX_ROWS}."
    if now != work.was or not (now or order.is_new):
        return f"{order.name} has changed on the sheet."
    return "" if usual_goal(order, now) else f"{order.name} can go no higher."


def clash(order: Restructure, other: Restructure) -> bool:
    """Whether both would change the same thing."""
    same_kind = (order.of_ability, order.of_intimacy) == (other.of_ability, other.of_intimacy)
    return same_kind and fold(order.name) == fold(other.name)


def advance(org: Org, work: Restructuring, season: int, dice: Dice) -> tuple[Org, Fact]:
    """Make every roll that falls due in this season."""
    now = terms(org, work)
    lines = [f"🔧 {bold(org.name)} restructures", title(work)]
    if not now.goal or now.hold_up:
        return org, report(org, [*lines, f"⚠️ {now.hold_up}"])

    rolls: list[Roll] = []
    details, progress, botched = [], work.progress, False
    time = next_roll(work.since, now.interval, season)
    while time <= opening(season + 1) and progress < now.goal and not botched:
        rolled = roll(now.pool.dice, dice, work.id, work.rolls + len(rolls))
        botched = rolled.botch
        progress = 0 if botched else progress + gain(rolled.successes, now.difficulty)
        rolls.append(rolled)
        details.append(f"{date(time)}: {rolled.in_words()} · progress {progress}/{now.goal}")
        time += now.interval
    last = time - now.interval
    if rolls:
        work = work.but(progress=progress, rolls=work.rolls + len(rolls), since=last)
        made = f"{rolls[0].in_words()}," if len(rolls) == 1 else f"{len(rolls)} rolls, each"
        lines.append(f"🎲 {made} {needing(now.difficulty)}")
    done = progress >= now.goal
    if botched:
        after = org.without_work(work.id)
        lines += [f"💥 Botched on {date(last)}", "The progress is lost, and it ends"]
    elif done:
        after = _changed(org, work).without_work(work.id)
        lines += [f"✅ Done on {date(last)}", aside("Someone may object. The GM says who.")]
    else:
        after = org.with_work(work)
        lines += [f"{bar(progress, now.goal)} progress", aside(f"Next roll: {date(time)}")]
    fact = report(org, lines, asks=done)
    faces = tuple(each.faces for each in rolls)
    return after, fact.but(dice=faces, details=tuple(details) if len(rolls) > 1 else ())


def _changed(org: Org, work: Restructuring) -> Org:
    order, to = work.order, work.was + work.order.direction
    if order.of_ability:
        name = next((each for each in org.abilities if fold(each) == fold(order.name)), order.name)
        ratings = org.abilities | {name: to}
        return org.but(abilities={name: rating for name, rating in ratings.items() if rating})
    if not order.of_intimacy:
        return org
    held = {fold(each.name): each for each in org.intimacies}
    key = fold(order.name)
    if to:
        held[key] = held.get(key, Intimacy(name=order.name)).but(strength=STRENGTHS[to - 1])
    else:
        del held[key]
    return org.but(intimacies=tuple(held.values()))
