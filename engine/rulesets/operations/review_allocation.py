"""Checking an allocation, before the roll or after it, and saying whether it will be followed."""

from engine.api.exalted.dice import counted_successes
from engine.api.ruleset import Note, Objection, Orders
from engine.api.text import aside, bold, shorten

from . import allocation, morale, phrases, wishes
from .known import Known
from .operation import Plan, plan_of
from .orders import ALLOCATION, DECISION, Decide, Sharing
from .org import Org, Rolled


def review(known: Known, order: Sharing, orders: Orders) -> list[Note]:
    org = known.own
    plan = plan_of(org, orders)
    if not isinstance(order, Decide):
        notes = _on_wishes(known, plan, orders)
    elif org.rolled and org.rolled.control:
        return [Note("Its leaders took control, so the GM's allocation is not used.", warns=True)]
    else:
        notes = _on_decision(org, orders)
    if org.rolled:
        return _after_the_roll(org, org.rolled, order, notes)
    return [*notes, *_before_the_roll(org, plan, order)]


def _on_decision(org: Org, orders: Orders) -> list[Note]:
    notes = [] if org.rolled else [Note("Used only if nobody takes control.")]
    if isinstance(wished := orders.get(ALLOCATION), Sharing):
        notes.append(Note(shorten(f"They wish to spend {phrases.wishes(wished)}.", 400)))
    return notes


def _on_wishes(known: Known, plan: Plan, orders: Orders) -> list[Note]:
    """A warning is read by the players and by the GM, so it says "you" to neither."""
    org, decided = known.own, DECISION in orders
    sure_of_control = org.rolled.control if org.rolled else plan.price == 0
    if sure_of_control:
        return []
    if not wishes.unmet(org, orders, known.rules):
        otherwise = "Without control, this stands unless the GM allocates otherwise."
        return [Note("The GM has granted this." if decided else otherwise)]
    fate = (
        "these wishes give way to the GM's allocation."
        if decided
        else "these wishes are dropped unless the GM grants them."
    )
    if org.rolled:
        return [Note(f"Nobody has control, so {fate}", warns=True), Note(bold("If granted"))]
    if plan.may_take_control:
        return [Note(f"If the manager misses control, {fate}")]
    return [Note(f"The plan will not take control, so {fate}", warns=True)]


def _before_the_roll(org: Org, plan: Plan, order: Sharing) -> list[Note]:
    paid = allocation.upkeep(org, order)
    needed = allocation.cost(org, order, plan.ability)
    lines = [f"With Maintenance, this takes {bold(counted_successes(needed))}."]
    if lead := allocation.lead_needed(order, plan.ability):
        lines.append(aside(f"That counts {lead} for the main activity, which must be the largest"))
    lines.append("Any more go to the main activity.")
    return [*_on_neglect(org.but(morale=org.morale - plan.morale), paid), *map(Note, lines)]


def _on_neglect(org: Org, paid: int) -> list[Note]:
    if paid == org.maintenance_due:
        return []
    unpaid = f"This leaves Maintenance {counted_successes(org.maintenance_due - paid)} short"
    return [Note(f"{unpaid}: {phrases.price_of_neglect(morale.if_paid(org, paid))}.", warns=True)]


def _after_the_roll(org: Org, rolled: Rolled, order: Sharing, notes: list[Note]) -> list[Note]:
    shared = allocation.allocate(org, order, rolled.ability, rolled.successes)
    after = morale.maintained(org, shared.maintenance, spent_morale=rolled.spent_morale)
    spent = phrases.spending(allocation.spending(org, shared))
    result = list(map(Note, [*spent, phrases.morale(morale.shift(org, after))]))
    asked = sum(each.successes for each in order.others)
    spare = rolled.successes - shared.maintenance
    if asked > spare:
        problem = (
            f"The other activities ask for {counted_successes(asked)}, and the roll of "
            f"{rolled.successes} leaves {spare} after Maintenance. Take off {asked - spare}."
        )
    elif (lead := allocation.lead_needed(order, rolled.ability)) > spare - asked:
        largest = max(order.others, key=lambda each: each.successes)
        problem = (
            f"{largest.name} has {lead}, and the main activity would have {spare - asked}. "
            f"The largest must use {phrases.rolled_with(rolled.ability)}, so give the others less."
        )
    else:
        # A roll that is too poor for Maintenance is not the order's doing. The sheet warns of it.
        return [*notes, *(_on_neglect(org, shared.maintenance) if spare else []), *result]
    if order in rolled.overspent:
        cut = f"The roll of {rolled.successes} is too low for all of it, so it is cut to fit."
        return [*notes, Note(cut, warns=True), *result]
    raise Objection(problem, [*notes, Note(bold("Cut to fit, it would be")), *result])
