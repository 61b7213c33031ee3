"""Filing for absent players, from their standing orders or by autopilot."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from pydantic import ValidationError

from engine.api.dice import Dice
from engine.api.facts import OrgId, private
from engine.api.ruleset import Slot
from engine.base.model import Refusal, Values, remembered
from engine.base.text import bold
from engine.forms.fields import MAX_TEXT, Choice
from engine.forms.form import Form, Move, action_of
from engine.play import autopilot, fallbacks, orders
from engine.play.campaign import Campaign, Change
from engine.play.events import Covered
from engine.play.filed import STANDING, AbsencePolicy, fallback_key, slot_key


def with_policy(campaign: Campaign, org: OrgId, policy: AbsencePolicy) -> Campaign:
    policies = campaign.policies | {org: policy}
    return campaign.but(
        policies={org: each for org, each in policies.items() if each != AbsencePolicy()}
    )


def keep_filed(campaign: Campaign, org: OrgId) -> Campaign:
    """Make the orders now filed the standing ones. Those for other steps stay."""
    slots = [slot.key for slot in _own_slots(campaign, org)]
    filed = campaign.orders_of(org)
    kept = {key: filed[key] for key in slots if key in filed}
    if not kept:
        raise Refusal("File the orders that you want repeated, and then keep them.")
    renumbered = any(map(str.isdecimal, slots))
    standing = {
        key: values
        for key, values in campaign.policies.get(org, AbsencePolicy()).standing.items()
        if key not in slots and not (renumbered and key.isdecimal())
    }
    numbers = count(1)
    for key, order in kept.items():
        values = _repeatable(order)
        if fallback := campaign.filed(org).get(fallback_key(key)):
            values[fallbacks.KEY] = _repeatable(fallback.order)
        standing[str(next(numbers)) if key.isdecimal() else key] = values
    return with_policy(campaign, org, AbsencePolicy(standing=standing))


def in_words(campaign: Campaign, org: OrgId, key: str, values: Values) -> list[str]:
    """A standing order in full: its name, then its answers, and the same for its fallback."""
    own, fallback = fallbacks.split(values)
    place = next((f"{s.label}: " for s in orders.slots(campaign, org) if s.key == key), "")
    name, *answers = _in_words(campaign, org, key if place else "", own)
    lines = [place + name, *answers]
    if isinstance(fallback, dict):
        name, *answers = _in_words(campaign, org, key if place else "", fallback)
        lines += [f"↪️ If attacked: {name}", *answers]
    return lines


def _in_words(campaign: Campaign, org: OrgId, slot: str, values: Values) -> list[str]:
    models = {action_of(model): model for model in campaign.ruleset.orders}
    try:
        order = models[str(values.get("action"))].model_validate(values)
    except (KeyError, ValidationError):
        return ["An order that these rules do not have"]
    gone = (Choice(key, each.name) for key, each in campaign.world.retired.items())
    form = Form(type(order), orgs=[fallbacks.ATTACKER, *campaign.rivals(org), *gone])
    if slot:
        # The slot's current form has labels for the choices, if it still offers them.
        with suppress(Refusal):
            offered = orders.form_for(orders.forms(campaign, org, slot), order.action)
            form = replace(offered, orgs=form.orgs).narrowed(values)
    return [bold(campaign.named(order)), *orders.unflagged(form, order, MAX_TEXT)]


def _repeatable(order: Move) -> Values:
    """The GM's amendments were for one turn."""
    return order.model_dump(mode="json", exclude=set(orders.amendments(order)))


def on_autopilot(campaign: Campaign) -> list[OrgId]:
    """The orgs that the autopilot plays. A locked step keeps the policies that it first had."""
    policies = campaign.policies_in_force
    return [
        org
        for org in campaign.piloted
        if not campaign.locked or policies.get(org, AbsencePolicy()).autopilot
    ]


def if_empty(campaign: Campaign, org: OrgId, slot: Slot) -> str:
    """What will happen if a slot stays empty."""
    policy = campaign.policies_in_force.get(org)
    if policy is None or org in on_autopilot(campaign) or slot.gm_only:
        return slot.default
    if policy.autopilot:
        return "the autopilot chooses"
    filled, skipped = _standing(campaign, org)
    if filed := filled.filed(org).get(slot.key):
        return f"the standing order, {campaign.named(filed.order)}"
    # What the rules do with an empty slot can depend on the other orders.
    default = next((s for s in orders.slots(filled, org) if s.key == slot.key), slot).default
    return f"{default}, as the standing order cannot be used" if slot.key in skipped else default


def fill_slots(campaign: Campaign, dice: Dice) -> Change:
    """Fill the empty slots of each org that still owes this step an order, and say so.

    Later steps' slots are filled too. Otherwise this step's default might openly take an action
    that a later order was to take in secret.
    """
    facts = []
    for org, policy in campaign.policies_in_force.items():
        if org not in campaign.world.orgs or org in on_autopilot(campaign):
            continue
        if not any(slot.due and not slot.gm_only for slot in orders.owed(campaign, org)):
            continue
        before = campaign.filed(org)
        if policy.autopilot:
            campaign, skipped = autopilot.pilot(campaign, org, dice), dict[str, str]()
        else:
            campaign, skipped = _standing(campaign, org)
        own = _own_slots(campaign, org)
        filed = campaign.filed(org)
        empty = {slot.key for slot in own} - before.keys()
        added = {key: each for key, each in filed.items() if slot_key(key) in empty}
        campaign = campaign.with_orders(org, before | added)
        due = [slot for slot in own if slot.due]
        covered = Covered(
            actor=org,
            autopilot=policy.autopilot,
            filed={s.label: campaign.named(added[s.key].order) for s in due if s.key in added},
            skipped={
                fallbacks.label_of(slot.label, key): skipped[key]
                for slot in due
                for key in (slot.key, fallback_key(slot.key))
                if key in skipped
            },
        )
        if covered.filed or covered.skipped:
            facts.append(private(org, covered))
    return Change(campaign, facts)


def _own_slots(campaign: Campaign, org: OrgId) -> list[Slot]:
    return [slot for slot in orders.slots(campaign, org) if not slot.gm_only]


@remembered
def _standing(campaign: Campaign, org: OrgId) -> tuple[Campaign, dict[str, str]]:
    """The campaign with an org's standing orders filed, and by slot why any was refused."""
    skipped: dict[str, str] = {}
    for key, values in campaign.policies_in_force[org].standing.items():
        empty = [s.key for s in _own_slots(campaign, org) if s.key not in campaign.filed(org)]
        # A numbered order takes the first empty numbered slot, so a refused one leaves no gap.
        fitting = (each for each in empty if each == key or (each.isdecimal() and key.isdecimal()))
        if slot := next(fitting, None):
            (own, fallback), action = fallbacks.split(values), str(values.get("action"))
            try:
                campaign = orders.file(campaign, org, slot, action, own, by=STANDING, gm=True)
                if fallback is not None:
                    campaign = orders.file_fallback(
                        campaign, org, slot, fallback, by=STANDING, gm=True
                    )
            except Refusal as refusal:
                refused = fallback_key(slot) if slot in campaign.filed(org) else slot
                skipped[refused] = f"{skipped.get(refused, '')} {refusal}".strip()
    return campaign, skipped
