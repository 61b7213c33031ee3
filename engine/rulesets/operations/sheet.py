"""An org's sheet, for people and under its scenario keys."""

from collections.abc import Iterator, Sequence

from engine.api.exalted.calendar import date
from engine.api.exalted.dice import counted_successes
from engine.api.forms import Values
from engine.api.ruleset import Fortune, Sheet
from engine.api.text import aside, bar, counted_dice, percent

from . import audit, entries, morale, phrases, restructuring
from .chances import outlook, upkeep
from .chart import next_roll, opening
from .known import Known, audit_title
from .operation import best_plan, planned
from .org import Org

KEPT_OUT = {
    "id",
    "temperament",
    "last_plan",
    "rolled",
    "dossiers",
    "audits",
    "restructurings",
    "accomplished",
}


def sheet(known: Known) -> Sheet:
    org = known.own
    sections: dict[str, Sequence[str]] = {}
    if rolled := org.rolled:
        sections["This season's roll"] = [
            f"{counted_successes(rolled.successes)} with {phrases.rolled_with(rolled.ability)}",
            aside(
                "You have control, so you allocate"
                if rolled.control
                else "Nobody has control, so the GM allocates"
            ),
        ]
    if work := [*_restructurings(known), *_audits(known)]:
        sections[f"Long work · as of {date(opening(known.turn) + 1)}"] = work
    sections |= entries.sections(org.findings)
    if not (work or org.rolled or org.collapsed):
        sections["Long work"] = [aside("None. To audit or restructure, give a Long work order.")]
    dots = 0 if org.collapsed else sum(org.abilities.values()) + org.morale
    fortune = Fortune("Abilities + Morale", dots, "Collapsed", org.collapsed)
    return Sheet(org.ratings, sections, list(_alerts(known)), fortune, doomed=_doom(org))


def record(known: Known) -> Values:
    org = known.own
    work = {
        "audits": [audit_title(known, each.order.target) for each in org.audits],
        "restructurings": {
            phrases.title(each.subject): each.progress for each in org.restructurings
        },
    }
    return org.model_dump(mode="json", exclude=KEPT_OUT) | work


def _restructurings(known: Known) -> Iterator[str]:
    for work in known.own.restructurings:
        terms = restructuring.terms(known.own, work)
        yield f"🔧 {phrases.title(work.subject)}"
        if terms.goal:
            yield f"{bar(work.progress, terms.goal)} progress"
        if terms.stalled:
            yield aside(phrases.hold_up(terms))
            continue
        ahead, end = outlook(work, terms, known.turn)
        yield aside(f"Next roll: {date(next_roll(work.since, terms.interval, known.turn))}")
        yield aside(f"{percent(ahead.chance)} to finish, near {date(end)}")
        yield aside(f"Led by {work.order.character}")


def _audits(known: Known) -> Iterator[str]:
    org = known.own
    for work in org.audits:
        yield f"🔍 {audit_title(known, work.order.target)}"
        if work.order.target:
            yield aside(f"Under way since {date(work.since + 1)}")
            continue
        wait = audit.terms(org, work.order, org).interval
        yield aside(f"Its roll: {date(next_roll(work.since, wait, known.turn))}")


def _doom(org: Org) -> str:
    """Whether even its best plan loses Morale faster than it regains it."""
    dice, due = planned(org, best_plan(org)).usual_dice, org.maintenance_due
    regained, lost = upkeep(dice, due)
    if regained >= lost:
        return ""
    return (
        f"Its best plan rolls about {counted_dice(dice)} against Maintenance {due}, so its Morale "
        "will drain until it collapses. Lower Maintenance, or raise its Size or an ability."
    )


def _alerts(known: Known) -> Iterator[str]:
    org = known.own
    if org.collapsed:
        yield "Collapsed. Only the GM can revive it."
    elif org.rolled and (short := org.maintenance_due - org.rolled.successes) > 0:
        price = phrases.price_of_neglect(morale.if_paid(org, org.rolled.successes))
        yield f"The roll is {counted_successes(short)} short of Maintenance: {price}."
    elif not org.rolled and (least := org.maintenance_due - org.morale) > 0:
        yield f"It collapses unless it rolls {counted_successes(least)} or more."
    for work in org.restructurings:
        if reason := phrases.hold_up(restructuring.terms(org, work)):
            yield f"{phrases.title(work.subject)}: {reason}"
