"""An order's receipt or its refusal, with the rounds before it in mind."""

from engine.api.dice import Roll
from engine.api.forms import Refusal
from engine.api.house_orders import filing
from engine.api.ruleset import Note, Orders
from engine.api.text import aside, counted, counted_dice, quoted

from . import actions, house, warfare
from .ahead import at_best, at_worst, open_rounds
from .known import Known
from .orders import Action, Build, Extract, HouseAction, Other, Recruit, Warfare, round_name
from .org import ASSETS, HUMAN, MATERIAL, MAX_RATING, Asset, Org, Rules
from .phrases import cap_in_words, explained, projects_at_stake
from .pools import action_pool, needs_roll


def repeated(known: Known, slot: str, kind: type[Action], orders: Orders) -> str:
    """Why a once-a-month action cannot go in this slot as well, if it cannot."""
    if not kind.once_a_month:
        return ""
    for other, step in open_rounds(known).items():
        if other != slot and isinstance(orders.get(other), kind):
            return (
                f"{known.own.name} can {kind.label.lower()} only once a month, and does so in "
                f"{round_name(step).lower()}. Change that order first."
            )
    return ""


def problem(org: Org, order: Action) -> str:
    """What is wrong with filing an order: an obstacle, or a number that play would correct."""
    if reason := actions.obstacle(org, order):
        return explained(org.name, reason)
    if isinstance(order, Warfare):
        for label, has, risked, least in (
            (HUMAN, org.human, order.risk_human, 1),
            (MATERIAL, org.material, order.risk_material, 0),
        ):
            if risked > has:
                joiner = "or" if has == least + 1 else "to"
                span = f"{least} {joiner} {has}" if has > least else has
                return f"{org.name} has {has} {label}, so it cannot risk {risked}. Risk {span}."
    if isinstance(order, Build):
        project = actions.advanced(org, order)
        if order.points not in (None, project.points):
            size = f"{quoted(project.name)} at {counted(project.points, 'point')}"
            return f"{org.name} has already set {size}. Leave the points blank to continue it."
    return ""


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    order = orders[slot]
    if isinstance(order, HouseAction):
        return _of_house_action(known, slot, orders, order)
    if not isinstance(order, Action):
        return []
    if reason := repeated(known, slot, type(order), orders):
        raise Refusal(reason)
    best, worst = at_best(known, slot, orders), at_worst(known, slot, orders)
    now, then = problem(known.own, order), problem(best, order)
    if now and then:
        raise Refusal(now if now == then else f"At best, when that round comes, {then}")
    if then:
        return [Note(f"After the earlier rounds, {then}", warns=True)]
    notes = _remarks(known.own, best, worst, order, known.rules)
    if problem(worst, order):
        notes.append(Note("This relies on an earlier round going well.", warns=True))
    return notes


def _of_house_action(known: Known, slot: str, orders: Orders, order: HouseAction) -> list[Note]:
    if reason := actions.unstaffed(known.own, order.department):
        raise Refusal(explained(known.own.name, reason))
    best, worst = at_best(known, slot, orders), at_worst(known, slot, orders)
    notes = filing.review(known, slot, orders, best, worst)
    if extra := house.extra_dice(known, best, order):
        notes.append(Note(f"The GM has added {counted_dice(extra)}."))
    can_pay = known.house.actions[order.which].cost.get("material", 0) <= best.material
    if (
        can_pay
        and not worst.bankrupt
        and house.projected(known, worst, order, lucky=False).bankrupt
    ):
        last = f"It may cost you your last {MATERIAL}. That is bankruptcy{_projects_lost(worst)}."
        notes.append(Note(last, warns=True))
    return notes


def _remarks(org: Org, best: Org, worst: Org, order: Action, rules: Rules) -> list[Note]:
    """The notes, given the org now and as its earlier rounds may leave it at best and at worst."""
    notes = _on_the_roll(best, order, rules)
    match order:
        case Extract():
            notes.append(Note(f"Every 2 successes gain 1 {MATERIAL}."))
            notes.append(Note(f"For now, {cap_in_words(actions.limit_of(org, rules))}."))
            if not actions.extracted(action_pool(best, order), best.extraction_cap, rules):
                notes.append(Note("Even the best roll would gain nothing.", warns=True))
            notes += _no_room(worst, "material")
        case Recruit():
            notes.append(Note(f"Every 2 successes gain 1 {HUMAN}."))
            notes += _on_recruiting(best, worst, order)
        case Build():
            notes += _on_building(org, best, worst, order)
        case Warfare():
            notes += _on_warfare(worst, order)
        case Other():
            notes.append(Note("It spends the action point, and the GM decides what comes of it."))
    return notes


def _on_the_roll(org: Org, order: Action, rules: Rules) -> list[Note]:
    department = org.department(order.skill, order.department)
    if not department or not needs_roll(order):
        return []
    pool = action_pool(org, order)
    extra = pool - department.pool(order.skill)
    purpose = "" if order.rolls else " to hide it"
    bonus = f", {extra} of them from the GM" if extra else ""
    return [
        Note(f"{department.name} rolls {counted_dice(pool)}{purpose}{bonus}."),
        Note(aside(f"Each die that shows {rules.success_on} or more is a success")),
    ]


def _no_room(worst: Org, asset: Asset) -> list[Note]:
    full = f"You will already have {MAX_RATING} {ASSETS[asset]}. More would be wasted."
    return [Note(full, warns=True)] if worst.rating(asset) == MAX_RATING else []


def _on_recruiting(best: Org, worst: Org, order: Recruit) -> list[Note]:
    if order.stop_at and worst.human >= order.stop_at:
        enough = f"Nobody will join: you stop at {order.stop_at} {HUMAN}, and have that many."
        return [Note(enough, warns=True)]
    most = actions.recruit(best, order, Roll(action_pool(best, order))).org
    cost = (
        f"You could reach {most.human} {HUMAN}, whose upkeep is {most.upkeep} {MATERIAL} a month."
    )
    notes = _no_room(worst, "human") or [Note(cost)]
    if best.upkeep < worst.material <= most.upkeep:
        notes.append(Note("That much upkeep could bankrupt you. “Stop at” sets a limit."))
    return notes


def _on_building(org: Org, best: Org, worst: Org, order: Build) -> list[Note]:
    project = actions.advanced(best, order)
    notes = [Note(f"Builds point {project.built} of {project.points}, for 1 {MATERIAL}.")]
    if project.points > org.human:
        need = f"Its last point will need {project.points} {HUMAN}. You have {org.human}."
        notes.append(Note(need))
    loss = _projects_lost(actions.with_project(best, project))
    if best.material == 1:
        notes.append(Note(f"It spends your last {MATERIAL}. That is bankruptcy{loss}.", warns=True))
    elif (left := max(worst.material - 1, 0)) <= best.upkeep:
        short = f"It may leave you {left} {MATERIAL}, and upkeep is {best.upkeep}."
        notes.append(Note(f"{short} That risks bankruptcy{loss}.", warns=True))
    return notes


def _on_warfare(worst: Org, order: Warfare) -> list[Note]:
    stake = warfare.stake_of(order)
    automatic = counted(stake.automatic, "automatic success", "automatic successes")
    effect = f", which adds {automatic}" if stake.automatic else ". Each further one adds a success"
    notes = [
        Note(f"You stake {counted(stake.total, 'point')}{effect}."),
        Note("Win or lose, each of the defender's successes costs you 1 point of the stake."),
    ]
    if stake.material >= worst.material > 0:
        risk = f"Losing the stake may mean bankruptcy{_projects_lost(worst)}."
        notes.append(Note(risk, warns=True))
    return notes


def _projects_lost(org: Org) -> str:
    return f", which ends {projects_at_stake(org)} for good" if org.unfinished else ""
