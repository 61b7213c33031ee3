"""What Maintenance does to Morale, and collapse."""

from engine.api.facts import DISMISS, GM, Answer, Fact, Prompt, moved, private, public
from engine.api.rulings import rulings_on

from .events import Collapsed, MoraleShift, Neglected
from .org import Org
from .prompts import consequence


def maintained(org: Org, paid: int, *, spent_morale: bool = False) -> Org:
    missing = org.maintenance_due - paid
    if missing > org.morale:
        return org.but(morale=0, collapsed=True, audits=(), restructurings=())
    if missing:
        return org.but(morale=org.morale - missing)
    return org if spent_morale else org.but(morale=min(org.morale + 1, org.max_morale))


def shift(before: Org, after: Org) -> MoraleShift:
    ends_work = after.collapsed and bool(before.audits or before.restructurings)
    return MoraleShift(
        was=before.morale, now=after.morale, collapses=after.collapsed, ends_work=ends_work
    )


def if_paid(org: Org, paid: int) -> MoraleShift:
    return shift(org, maintained(org, paid))


def neglect(org: Org, paid: int) -> Fact:
    """A collapse has its own question for the GM, so then this asks none."""
    fall = if_paid(org, paid)
    return private(
        org.id,
        Neglected(target=org.id, short=org.maintenance_due - paid, morale=fall),
        *moved(org.id, morale=fall.now - fall.was),
        prompt=None if fall.collapses else consequence(org.id),
    )


def collapse(org: Org) -> Fact:
    revive = Answer(label="Revive it", action="revive", values={"org": org.id})
    return public(
        Collapsed(target=org.id),
        prompt=Prompt(seat=GM, answers=(revive, rulings_on(org.id).tell, DISMISS)),
    )
