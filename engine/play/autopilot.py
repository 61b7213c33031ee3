"""Letting the autopilot give an org's orders. `policy` chooses them."""

from collections.abc import Collection

from engine.api.dice import Dice
from engine.api.facts import OrgId
from engine.play.campaign import Campaign
from engine.play.filed import AUTOPILOT, Filed
from engine.play.policy import Policy


def pilot(campaign: Campaign, org: OrgId, dice: Dice) -> Campaign:
    """Let the autopilot fill an org's empty slots, from what the org knows."""
    ruleset, known = campaign.ruleset, campaign.known(org)
    filed, orders = dict(campaign.filed(org)), dict(campaign.orders_of(org))
    tried, policy = set(filed), None
    # Filing one slot can open another.
    while slot := next((s for s in ruleset.slots(known, orders) if s.key not in tried), None):
        tried.add(slot.key)
        policy = policy or Policy.of(campaign, org, dice)
        chance = dice.stream("autopilot", known.turn, known.step, org, slot.key)
        order, why = policy.choose(slot.key, orders, chance)
        if order:
            orders[slot.key] = order
            filed[slot.key] = Filed(order=order, by=AUTOPILOT, why=why)
    return campaign.with_orders(org, filed) if policy else campaign


def unpilot(campaign: Campaign, org: OrgId) -> Campaign:
    """Withdraw the orders that the autopilot filed, and keep those that people did."""
    kept = {slot: filed for slot, filed in campaign.filed(org).items() if filed.by != AUTOPILOT}
    return campaign.with_orders(org, kept)


def set_piloted(campaign: Campaign, orgs: Collection[OrgId], dice: Dice) -> Campaign:
    """Put exactly these orgs on autopilot. Locked orders stay, whoever gave them."""
    was = campaign.piloted
    campaign = campaign.but(piloted=tuple(org for org in campaign.world.orgs if org in orgs))
    if not campaign.locked:
        for org in campaign.world.orgs:
            if org in orgs and org not in was:
                campaign = pilot(campaign, org, dice)
            elif org in was and org not in orgs:
                campaign = unpilot(campaign, org)
    return campaign
