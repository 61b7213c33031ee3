"""What Maintenance does to Morale, and collapse."""

from engine.api.facts import DISMISS, GM, Answer, Fact, Prompt, public
from engine.api.rulings import rulings_on
from engine.api.text import bold

from .org import Org


def maintained(org: Org, paid: int, *, spent_morale: bool) -> Org:
    missing = org.maintenance_due - paid
    if missing > org.morale:
        return org.but(morale=0, collapsed=True, audits=(), restructurings=())
    if missing:
        return org.but(morale=org.morale - missing)
    return org if spent_morale else org.but(morale=min(org.morale + 1, org.max_morale))


def price_of_neglect(org: Org, paid: int) -> str:
    after = maintained(org, paid, spent_morale=False)
    return "it will collapse" if after.collapsed else f"it loses {org.morale - after.morale} Morale"


def in_words(before: Org, after: Org) -> str:
    if after.collapsed:
        lost = ", and its long work ends" if before.audits or before.restructurings else ""
        return f"💀 Morale {before.morale} falls below 0: it collapses{lost}"
    if after.morale == before.morale:
        return f"Morale stays at {after.morale}"
    warning = "⚠️ " if after.morale < before.morale else ""
    return f"{warning}Morale {before.morale} → {bold(after.morale)}"


def collapse(org: Org) -> Fact:
    revive = Answer(label="Revive it", action="revive", values={"org": org.id})
    return public(
        (f"💀 {bold(org.name)} collapses into chaos",),
        actor=org.id,
        prompt=Prompt(seat=GM, answers=(revive, rulings_on(org.id).tell, DISMISS)),
    )
