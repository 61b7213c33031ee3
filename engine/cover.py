"""Covering for absent players, with standing orders or the autopilot."""

from itertools import count

from engine import orders
from engine.campaign import Campaign, Change, Cover
from engine.dice import Dice
from engine.facts import GM, Fact, OrgId
from engine.model import Refusal
from engine.ruleset import Slot
from engine.text import bold

STANDING = "standing"


def with_cover(campaign: Campaign, org: OrgId, cover: Cover) -> Campaign:
    covers = campaign.covers | {org: cover}
    return campaign.but(covers={org: each for org, each in covers.items() if each != Cover()})


def keep_filed(campaign: Campaign, org: OrgId) -> Campaign:
    """Make the orders now filed the standing ones. Those for other steps stay."""
    slots = [slot.key for slot in orders.slots(campaign, org) if not slot.gm_only]
    filed, numbers = campaign.orders_of(org), map(str, count(1))
    if not any(key in filed for key in slots):
        raise Refusal("File the orders that you want repeated, and then keep them.")
    renumbered = any(map(str.isdecimal, slots))
    standing = {
        key: values
        for key, values in campaign.covers.get(org, Cover()).standing.items()
        if key not in slots and not (renumbered and key.isdecimal())
    }
    for key in (key for key in slots if key in filed):
        # The GM's amendments were for one turn.
        values = filed[key].model_dump(mode="json", exclude=set(orders.amendments(filed[key])))
        standing[next(numbers) if key.isdecimal() else key] = values
    return with_cover(campaign, org, Cover(standing=standing))


def on_autopilot(campaign: Campaign) -> list[OrgId]:
    """In a locked step, an org whose players have since left goes on as they had arranged."""
    covers = campaign.covers_in_force
    return [
        org for org in campaign.piloted if not campaign.locked or covers.get(org, Cover()).autopilot
    ]


def if_empty(campaign: Campaign, org: OrgId, slot: Slot) -> str:
    """What will happen if a slot stays empty."""
    cover = campaign.covers_in_force.get(org)
    if cover is None or org in on_autopilot(campaign) or slot.gm_only:
        return slot.default
    if cover.autopilot:
        return "the autopilot chooses"
    return "the standing order" if slot.key in cover.standing else slot.default


def covered(campaign: Campaign, dice: Dice) -> Change:
    """Fill this step's empty slots for each org that still owes it an order, and say so."""
    facts = []
    for org, cover in campaign.covers_in_force.items():
        if org not in campaign.world.orgs or org in on_autopilot(campaign):
            continue
        if not any(slot.due and not slot.gm_only for slot in orders.owed(campaign, org)):
            continue
        before = campaign.filed(org)
        problems: list[str] = []
        if cover.autopilot:
            campaign = orders.pilot(campaign, org, dice)
        else:
            campaign, problems = _standing(campaign, org, cover)
        filed = campaign.filed(org)
        added = [
            slot
            for slot in orders.slots(campaign, org)
            if slot.due and not slot.gm_only and slot.key in filed and slot.key not in before
        ]
        campaign = campaign.with_orders(org, before | {slot.key: filed[slot.key] for slot in added})
        if lines := [*(f"{s.label}: {filed[s.key].order.label}" for s in added), *problems]:
            who = "The autopilot covers" if cover.autopilot else "Standing orders cover"
            headline = f"🧳 {who} for {bold(campaign.world.name_of(org))}"
            facts.append(Fact(audience=(org, GM), lines=(headline, *lines)))
    return Change(campaign, facts)


def _standing(campaign: Campaign, org: OrgId, cover: Cover) -> tuple[Campaign, list[str]]:
    problems = []
    for key, values in cover.standing.items():
        empty = [
            slot
            for slot in orders.slots(campaign, org)
            if slot.due and not slot.gm_only and slot.key not in campaign.filed(org)
        ]
        # In a numbered list, an order closes up on one that was refused.
        slot = next((s for s in empty if s.key == key or (s.key + key).isdecimal()), None)
        if slot:
            try:
                action = str(values.get("action"))
                campaign = orders.file(
                    campaign, org, slot.key, action, values, by=STANDING, gm=True
                )
            except Refusal as refusal:
                problems.append(f"⚠️ {slot.label} was skipped. {refusal}")
    return campaign, problems
