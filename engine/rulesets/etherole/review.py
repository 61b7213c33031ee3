"""Checking an order when it is filed, with the rounds before it in mind."""

from engine.api.forms import Refusal
from engine.api.ruleset import Note, Orders
from engine.api.text import counted, quoted
from engine.rulesets.etherole import actions
from engine.rulesets.etherole.ahead import at_best, at_worst, open_rounds
from engine.rulesets.etherole.known import Known
from engine.rulesets.etherole.orders import Action, Build, Warfare, round_name
from engine.rulesets.etherole.org import HUMAN, MATERIAL, Org
from engine.rulesets.etherole.remarks import remarks


def repeated(known: Known, slot: str, kind: type[Action], orders: Orders) -> str:
    """Why a once-a-month action cannot go in this slot as well, if it cannot."""
    for other, step in open_rounds(known).items() if kind.once_a_month else ():
        if other != slot and isinstance(orders.get(other), kind):
            return (
                f"{known.own.name} can {kind.label.lower()} only once a month, and does so in "
                f"{round_name(step).lower()}. Change that order first."
            )
    return ""


def problem(org: Org, order: Action) -> str:
    """What is wrong with filing an order: an obstacle, or a number that play would correct."""
    if reason := actions.obstacle(org, order):
        return reason
    if isinstance(order, Warfare):
        for label, has, risked, least in (
            (HUMAN, org.human, order.risk_human, 1),
            (MATERIAL, org.material, order.risk_material, 0),
        ):
            if risked > has:
                span = {0: f"{has}", 1: f"{least} or {has}"}.get(has - least, f"{least} to {has}")
                return f"{org.name} has {has} {label}, so it cannot risk {risked}. Risk {span}."
    if isinstance(order, Build):
        project = actions.advanced(org, order)
        if order.points not in (None, project.points):
            size = f"{quoted(project.name)} at {counted(project.points, 'point')}"
            return f"{org.name} has already set {size}. Leave the points blank to continue it."
    return ""


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    order = orders[slot]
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
    notes = remarks(known.own, best, worst, order, known.rules)
    if problem(worst, order):
        notes.append(Note("This relies on an earlier round going well.", warns=True))
    return notes
