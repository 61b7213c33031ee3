"""Filing, reviewing and withdrawing orders.

Where a function takes a slot, it also takes a `fallback_key`, and then works on that fallback.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.api.facts import OrgId
from engine.api.house.system import HouseOrder
from engine.api.ruleset import Note, Slot
from engine.base.model import Refusal, Values, remembered
from engine.base.names import fold, named
from engine.base.text import listed, quoted
from engine.forms.answers import excerpt, within
from engine.forms.fields import Mark, questions
from engine.forms.form import BRIEF, Form, Move, action_of, describe, flags
from engine.play import fallbacks, pacts
from engine.play.campaign import Campaign
from engine.play.filed import AUTOPILOT, Filed, Filer, fallback_key, is_fallback, slot_key

LOCKED = (
    "Orders are locked: the GM took this step back and kept its dice, which have been seen. "
    "Until it is played again, only the GM can change an order or act for your org."
)


@dataclass(frozen=True)
class Review:
    notes: Sequence[Note] = ()
    problem: str = ""
    """Why the order would be refused if it were filed now."""

    @property
    def warnings(self) -> list[str]:
        return [self.problem] if self.problem else [n.text for n in self.notes if n.warns]


@remembered
def slots(campaign: Campaign, org: OrgId) -> Sequence[Slot]:
    return campaign.ruleset.slots(campaign.known(org), campaign.orders_of(org))


def owed(campaign: Campaign, org: OrgId) -> list[Slot]:
    """The empty slots that the next resolve would fill with defaults."""
    return [
        slot
        for slot in slots(campaign, org)
        if slot.required
        and (slot.due or campaign.pace == "turn")
        and slot.key not in campaign.filed(org)
    ]


def slot_of(campaign: Campaign, org: OrgId, key: str) -> Slot:
    if is_fallback(key):
        return fallbacks.slot_for(campaign, org, key)
    for slot in slots(campaign, org):
        if slot.key == key:
            return slot
    raise Refusal("That order is no longer open. Open the panel to see what is.")


@remembered
def forms(campaign: Campaign, org: OrgId, slot: str) -> Sequence[Form]:
    if is_fallback(slot):
        return fallbacks.forms(campaign, org, slot)
    others = {key: order for key, order in campaign.orders_of(org).items() if key != slot}
    offered = campaign.ruleset.order_forms(campaign.known(org), slot, others)
    return [replace(form, orgs=campaign.rivals(org)) for form in offered]


def offered(campaign: Campaign, org: OrgId, slot: str) -> list[Form]:
    """The forms as a player chooses among them, with one for each house action."""
    return [each for form in forms(campaign, org, slot) for each in form.spread()]


@remembered
def filed_form(campaign: Campaign, org: OrgId, slot: str) -> Form:
    """The form of a filed order, with its first choices made. Refuses if one has gone."""
    order = campaign.filed(org)[slot].order
    form = form_for(forms(campaign, org, slot), order.action)
    return form.narrowed(order.model_dump(mode="json"))


def form_for(every: Sequence[Form], key: str) -> Form:
    """The key may also be the name of a house action."""
    for form in every:
        if fold(form.key) == fold(key):
            return form
    if key == action_of(HouseOrder):
        raise Refusal("This action is no longer in the house rules. Choose another.")
    spread = (each for form in every if not form.shortcut for each in form.spread())
    by_name = {each.label if each.model.named_by else each.key: each for each in spread}
    if found := named(key, {name: name for name in by_name}):
        return by_name[found[0]]
    open_now = listed(by_name, "or")
    raise Refusal(f"{quoted(excerpt(key))} cannot be done here. Choose {open_now}.")


def file(
    campaign: Campaign, org: OrgId, slot: str, key: str, answers: Values, *, by: Filer, gm: bool
) -> Campaign:
    """Put an order in a slot, in place of any that is there.

    The slot keeps its fallback, unless the answers hold another.
    """
    _check_seat(campaign, org, slot, gm=gm)
    form = form_for(forms(campaign, org, slot), key)
    own, fallback = (answers, None) if is_fallback(slot) else fallbacks.split(answers)
    filed = dict(campaign.filed(org))
    order = fill(form, own, filed[slot].order if slot in filed else None, gm=gm)
    filed[slot] = Filed(order=order, by=by)
    if (first := filed[slot_key(slot)]).by == AUTOPILOT:
        # Otherwise the autopilot would withdraw its order, and the fallback with it.
        filed[slot_key(slot)] = first.but(by=by, why="")
    campaign = campaign.with_orders(org, filed)
    _notes(campaign, org, slot)  # refuses an order that the rules do not allow
    if fallback is None:
        return campaign
    with within(fallbacks.KEY):
        return file_fallback(campaign, org, slot, fallback, by=by, gm=gm)


def file_fallback(
    campaign: Campaign, org: OrgId, slot: str, written: object, *, by: Filer, gm: bool
) -> Campaign:
    """Give a slot's order a fallback, as a scenario or a standing order writes one."""
    if not (isinstance(written, dict) and written.get("action")):
        raise Refusal('It must be a table with an action, such as { action = "pass" }.')
    answers = {key: each for key, each in written.items() if key != "action"}
    return file(campaign, org, fallback_key(slot), str(written["action"]), answers, by=by, gm=gm)


def withdraw(campaign: Campaign, org: OrgId, slot: str, *, gm: bool) -> Campaign:
    _check_seat(campaign, org, slot, gm=gm)
    return campaign.with_orders(org, {k: f for k, f in campaign.filed(org).items() if k != slot})


def earlier(campaign: Campaign, org: OrgId, slot: str) -> str | None:
    """The filled slot with which this one's order could trade places."""
    filed = campaign.filed(org)
    keys = [each.key for each in slots(campaign, org) if each.movable and each.key in filed]
    return keys[keys.index(slot) - 1] if slot in keys[1:] else None


def move_earlier(campaign: Campaign, org: OrgId, slot: str, *, gm: bool = False) -> Campaign:
    """Fallbacks move with their orders. If one slot cannot have one, they stay where they are."""
    other = earlier(campaign, org, slot)
    if other is None:
        raise Refusal("That order cannot move any earlier.")
    _check_seat(campaign, org, slot, gm=gm)
    swaps = {slot: other, other: slot}
    if all(slot_of(campaign, org, key).takes_fallback for key in swaps):
        swaps |= {fallback_key(now): fallback_key(was) for now, was in swaps.items()}
    filed = campaign.filed(org)
    arriving = {now: filed[was] for now, was in swaps.items() if was in filed}
    staying = {key: each for key, each in filed.items() if key in arriving or key not in swaps}
    moved = campaign.with_orders(org, staying | arriving)
    for now, was in [(slot, other), (other, slot)]:
        if (problem := review(moved, org, now).problem) and not review(campaign, org, was).problem:
            raise Refusal(f"It cannot move there. {problem}")
    return moved


def fill(form: Form, answers: Values, old: Move | None = None, *, gm: bool) -> Move:
    """A player's move keeps the GM-only fields as the GM set them on the order it replaces."""
    form = form.narrowed(answers)
    if gm:
        return form.fill(answers)
    stored = old.model_dump(mode="json") if isinstance(old, form.model) else {}
    same = all(stored.get(key) == choice.value for key, choice in form.picked)
    kept = {}
    for question in form.questions:
        if Mark.GM in question.marks:
            start = form.values.get(question.key, question.default)
            kept[question.key] = stored.get(question.key, start) if same else start
            if answers.get(question.key, start) not in (start, kept[question.key]):
                raise Refusal(f"Only the GM can set {question.label}.")
    return form.fill(answers | kept)


def amendments(order: Move | None) -> Values:
    """What the GM has set on an order."""
    if order is None:
        return {}
    values = order.model_dump(mode="json")
    return {
        each.key: values[each.key]
        for each in questions(type(order))
        if Mark.GM in each.marks and values[each.key] != each.default
    }


@remembered
def review(campaign: Campaign, org: OrgId, slot: str) -> Review:
    """Check a filed order against the campaign as it is now. Its fallback's warnings count too."""
    order = campaign.filed(org)[slot].order
    try:
        filed_form(campaign, org, slot).fill(order.model_dump(mode="json"))
        return Review([*_notes(campaign, org, slot), *_fallback_warnings(campaign, org, slot)])
    except Refusal as refusal:
        return Review(problem=str(refusal))


def odds(campaign: Campaign, org: OrgId, slot: str) -> Sequence[str]:
    if is_fallback(slot):
        return fallbacks.odds(campaign, org, slot)
    return campaign.ruleset.odds(campaign.known(org), slot, campaign.orders_of(org))


@remembered
def summary(campaign: Campaign, org: OrgId, slot: str, longest: int = BRIEF) -> Sequence[str]:
    """A filed order in words: its label, its flags, then its other answers."""
    order = campaign.filed(org)[slot].order
    try:
        form = filed_form(campaign, org, slot)
    except Refusal:
        return [campaign.label_of(order), *flags(order)]
    return [campaign.label_of(order), *flags(order), *unflagged(form, order, longest)]


def unflagged(form: Form, order: Move, longest: int) -> list[str]:
    """An order's answers in words, besides its name and its flags."""
    given = order.model_dump(mode="json", exclude={order.named_by})
    answers = {key: value for key, value in given.items() if value is not True}
    return describe(form.questions, answers, longest=longest)


@remembered
def _notes(campaign: Campaign, org: OrgId, slot: str) -> Sequence[Note]:
    """Raises `Refusal` if the rules do not allow the order."""
    known, filed = campaign.known(org), campaign.orders_of(org)
    warnings = pacts.warnings(known, campaign.filed(org)[slot].order)
    if is_fallback(slot):
        return [*warnings, *fallbacks.notes(campaign, org, slot)]
    return [*warnings, *campaign.ruleset.review(known, slot, filed)]


def _fallback_warnings(campaign: Campaign, org: OrgId, slot: str) -> list[Note]:
    if (key := fallback_key(slot)) not in campaign.filed(org):
        return []
    checked = review(campaign, org, key)
    lead = "Its fallback will not work as filed." if checked.problem else "If attacked:"
    return [Note(f"{lead} {warning}", warns=True) for warning in checked.warnings]


def _check_seat(campaign: Campaign, org: OrgId, key: str, *, gm: bool) -> None:
    slot = slot_of(campaign, org, key)
    if campaign.locked and not gm:
        raise Refusal(LOCKED)
    if slot.gm_only and not gm:
        raise Refusal(f"{slot.label} is the GM's to decide this time.")
