"""Checking an order when it is filed, and working out its numbers."""

from engine.api.exalted.calendar import span
from engine.api.exalted.dice import counted_successes
from engine.api.forms import Move, Refusal
from engine.api.ruleset import Note, Orders
from engine.api.text import aside, bold, counted_dice

from . import audit, difficulty, phrases, restructuring, review_allocation
from .chart import next_roll, opening, when
from .known import Known
from .operation import planned
from .orders import Audit, Operate, Restructure, Sharing, long_work
from .org import Org
from .traits import Pool


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    match order := orders[slot]:
        case Operate():
            return _on_plan(known.own, order)
        case Sharing():
            return review_allocation.review(known, order, orders)
        case Audit():
            earlier = [each for key, each in long_work(orders).items() if int(key) < int(slot)]
            return _on_audit(known, order, earlier)
        case Restructure():
            others = [each for key, each in orders.items() if key != slot]
            return _on_restructuring(known, order, others)
    return []


def _notes(lines: list[str], warning: str = "") -> list[Note]:
    return [*([Note(warning, warns=True)] if warning else []), *map(Note, lines)]


def _rolls(who: str, pool: Pool) -> list[str]:
    return [f"{who} rolls {bold(counted_dice(pool.dice))}", aside(pool.working)]


def _needs(trait: str, rating: int) -> str:
    return f"A roll needs {counted_successes(difficulty.needed(rating))} ({trait} {rating})"


def _on_plan(org: Org, order: Operate) -> list[Note]:
    if order.spend_morale and not org.morale:
        raise Refusal(f"{org.name} has 0 Morale, so it cannot spend 1. Plan without it.")
    if both := [name for name in order.helps if name in order.harms]:
        raise Refusal(f"{both[0]} cannot both help and harm. Choose one.")
    plan = planned(org, order)
    lines = [*_rolls(org.name, plan.pool), aside("7 to 9 is a success, and 10 is two")]
    if not plan.management:
        advice = " Edit to name one." if org.characters else ""
        return _notes([*lines, f"With no manager, the GM allocates.{advice}"])
    lines += _rolls(order.manager, plan.management)
    adds = f"adds a die to the org's roll, up to {plan.pool.dice}."
    if plan.price is None:
        return _notes([*lines, f"Each success {adds}", "Without control, the GM allocates."])
    price = counted_successes(plan.price)
    lines += [f"Taking control costs {price}.", f"Each one left over {adds}"]
    warning = "The manager has too few dice ever to take control, so the GM allocates."
    return _notes(lines, "" if plan.may_take_control else warning)


def _on_audit(known: Known, order: Audit, earlier: list[Move]) -> list[Note]:
    org = known.own
    # One that has lost its auditor will be dropped, and so stands in nobody's way.
    begun = [each for each in earlier if isinstance(each, Audit) and org.character(each.character)]
    if any(each.target == order.target for each in begun):
        raise Refusal(f"{phrases.ONCE} Choose another target.")
    pool = audit.pool(org, order)
    lines = _rolls(order.character, pool)
    if order.target:
        secrecy = 0  # A rival's Secrecy is hidden, so say only what is true of any.
        lines += [
            "It needs as many successes as their Secrecy, which is hidden.",
            "The larger they are, the longer it takes. They are not told.",
        ]
    else:
        secrecy, wait = audit.terms(org, order, org)
        lines += [
            _needs("Secrecy", secrecy),
            f"It takes {span(wait)}",
            f"Rolled on {when(next_roll(opening(known.turn), wait, known.turn))}",
        ]
        if secrecy != (listed := org.ratings["Secrecy"]):
            lines.append(aside(f"For this auditor, your Secrecy of {listed} counts as {secrecy}"))
    return _notes(lines, warning=phrases.hopeless(pool.dice, secrecy))


def _on_restructuring(known: Known, order: Restructure, others: list[Move]) -> list[Note]:
    org = known.own
    work = restructuring.drafted(org, order, known.turn)
    if reason := restructuring.obstacle(org, work):
        raise Refusal(f"{phrases.reason(reason)} Choose another change.")
    busy = [*(each.order for each in org.restructurings), *others]
    if any(isinstance(each, Restructure) and restructuring.clash(order, each) for each in busy):
        raise Refusal(f"{order.name} is already being restructured. It moves one step at a time.")
    terms = restructuring.terms(org, work)
    lines = [
        bold(phrases.title(work.subject)),
        *([f"Its goal: {terms.goal} progress"] if terms.goal else []),
        *_rolls(order.character, terms.pool),
        _needs("Resistance", terms.difficulty),
    ]
    if terms.stalled:
        return _notes(lines, warning=phrases.hold_up(terms))
    first = next_roll(work.since, terms.interval, known.turn)
    least = restructuring.gain(difficulty.needed(terms.difficulty), terms.difficulty)
    lines += [
        f"A roll takes {span(terms.interval)}",
        aside(f"A roll that succeeds makes {least} progress, and 1 more for each spare success"),
        f"First roll: {when(first)}",
    ]
    return _notes(lines)
