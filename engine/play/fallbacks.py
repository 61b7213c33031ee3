"""A fallback, as it is filed: its place, its forms, and what would come of using it.

It is filed like any order, under its slot's `fallback_key`. A ruleset never sees it there. It is
only asked about the turn in which the fallback has taken the order's place.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.api.facts import OrgId
from engine.api.ruleset import Note, Orders, Slot
from engine.api.world import Known, Profile
from engine.base.model import Refusal, Values, remembered
from engine.base.text import listed
from engine.forms.fields import Choice, Mark, questions
from engine.forms.form import Form, Move
from engine.play.campaign import Campaign
from engine.play.filed import fallback_key, is_fallback, slot_key

KEY = "if_attacked"
"""Holds the fallback among an order's answers, in a scenario and in standing orders."""
ATTACKER = Choice("attacker", "Whoever attacks us")


class _Place(NamedTuple):
    earlier: Sequence[Slot]
    slot: Slot
    later: Sequence[Slot]


def slot_for(campaign: Campaign, org: OrgId, key: str) -> Slot:
    """Refuses if there can be no fallback under this key."""
    slot = _place(campaign, org, key).slot
    label = label_of(slot.label, key)
    return Slot(key, label, "the order stands", slot.due, required=False, gm_only=slot.gm_only)


def label_of(label: str, key: str) -> str:
    """What to call a slot or an order, given the key under which it is filed."""
    return f"{label} fallback" if is_fallback(key) else label


def split(answers: Values) -> tuple[Values, Any]:
    """An order's own answers, and its fallback's, which have not been checked."""
    return {key: each for key, each in answers.items() if key != KEY}, answers.get(KEY)


def aimed_at_attacker(order: Move) -> list[str]:
    """The keys of the answers that stand for the attacker."""
    links = (each.key for each in questions(type(order)) if Mark.ORG in each.marks)
    return [key for key in links if getattr(order, key) == ATTACKER.value]


def forms(campaign: Campaign, org: OrgId, key: str) -> Sequence[Form]:
    """An action is open if it would be after any of the ways that the earlier slots can go."""
    known, offered = _known(campaign, org), dict[str, Form]()
    for past in _pasts(campaign, org, key):
        for form in campaign.ruleset.order_forms(known, slot_key(key), past):
            if form.key not in offered or offered[form.key].closed:
                offered[form.key] = form
    targets = [ATTACKER, *campaign.rivals(org)]
    return [replace(form, orgs=targets) for form in offered.values()]


def notes(campaign: Campaign, org: OrgId, key: str) -> Sequence[Note]:
    """Raises `Refusal` if the rules do not allow the fallback."""
    branch, own = _branch(campaign, org, key)
    return [*own, *_effects_on_later_slots(campaign, org, key, branch)]


def odds(campaign: Campaign, org: OrgId, key: str) -> Sequence[str]:
    branch, _ = _branch(campaign, org, key)
    return campaign.ruleset.odds(_known(campaign, org), slot_key(key), branch)


@remembered
def _place(campaign: Campaign, org: OrgId, key: str) -> _Place:
    slots = campaign.ruleset.slots(campaign.known(org), campaign.orders_of(org))
    at = next((n for n, slot in enumerate(slots) if slot.key == slot_key(key)), None)
    if at is None:
        raise Refusal("That order is no longer open. Open the panel to see what is.")
    slot = slots[at]
    if not slot.takes_fallback:
        able = listed((each.label for each in slots if each.takes_fallback), "or")
        advice = f"Give it to the order for {able}" if able else "Remove it"
        raise Refusal(f"{slot.label} cannot have a fallback. {advice}.")
    if slot.key not in campaign.filed(org):
        raise Refusal(f"{slot.label} has no order to fall back from. File one first.")
    return _Place(slots[:at], slot, slots[at + 1 :])


@remembered
def _known(campaign: Campaign, org: OrgId) -> Known[Any, Any]:
    """The attacker is one more rival, of whom nothing is known."""
    known, unknown = campaign.known(org), Profile(ATTACKER.value, ATTACKER.label, "")
    return replace(known, rivals={**known.rivals, unknown.id: unknown}) if known.rivals else known


def _pasts(campaign: Campaign, org: OrgId, key: str) -> list[Orders]:
    """The earlier slots' orders if the attack comes late and, if they differ, if it comes early.

    Empty slots are spelled out, as their defaults are played before the fallback counts.
    """
    filed, earlier = campaign.filed(org), _place(campaign, org, key).earlier
    late = {slot.key: slot.default_order for slot in earlier if slot.default_order}
    late |= {slot.key: filed[slot.key].order for slot in earlier if slot.key in filed}
    early = late | {
        slot.key: used.order for slot in earlier if (used := filed.get(fallback_key(slot.key)))
    }
    return [late] if early == late else [late, early]


@remembered
def _branch(campaign: Campaign, org: OrgId, key: str) -> tuple[Orders, Sequence[Note]]:
    """The orders up to and including a fallback that is used, and the rules' notes on it."""
    slot, known, refusals = slot_key(key), _known(campaign, org), list[Refusal]()
    for past in _pasts(campaign, org, key):
        branch = {**past, slot: campaign.filed(org)[key].order}
        try:
            own = campaign.ruleset.review(known, slot, branch)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            relies = Note("This relies on an earlier fallback being used.", warns=True)
            return branch, [*own, relies] if refusals else own
    raise refusals[0]


def _effects_on_later_slots(
    campaign: Campaign, org: OrgId, key: str, branch: Orders
) -> Iterator[Note]:
    known, planned = _known(campaign, org), campaign.orders_of(org)
    used = {**planned, **branch}
    defaults = {slot.key: slot.default for slot in campaign.ruleset.slots(known, used)}

    def problem(slot: Slot, orders: Orders) -> str:
        try:
            campaign.ruleset.review(known, slot.key, orders)
        except Refusal as refusal:
            return str(refusal)
        return ""

    for slot in _place(campaign, org, key).later:
        if slot.key not in planned:
            if (default := defaults.get(slot.key, slot.default)) != slot.default:
                yield Note(f"{slot.label}, if empty, then {default}.")
        elif fallback_key(slot.key) not in campaign.filed(org):
            why = problem(slot, used)
            if why and not problem(slot, planned):
                yield Note(f"{slot.label}'s order will then not work. {why}", warns=True)
