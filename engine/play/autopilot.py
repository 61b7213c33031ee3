"""Letting the autopilot give an org's orders. Each ruleset's `suggest` chooses them."""

from collections.abc import Collection

from engine.api.aims import Aims, Outlook
from engine.api.dice import Dice
from engine.api.facts import OrgId
from engine.play.campaign import AUTOPILOT, Campaign, Filed


def pilot(campaign: Campaign, org: OrgId, dice: Dice) -> Campaign:
    """Let the autopilot fill an org's empty slots, from what the org knows."""
    ruleset, known = campaign.ruleset, campaign.known(org)
    filed, orders = dict(campaign.filed(org)), dict(campaign.orders_of(org))
    tried = set(filed)
    # Filing one slot can open another.
    while slot := next((s for s in ruleset.slots(known, orders) if s.key not in tried), None):
        tried.add(slot.key)
        keyed = dice.at("autopilot", known.turn, known.step, org, slot.key)
        why = ""
        if ruleset.options:
            aims = campaign.aims.get(org, Aims()) if org in campaign.piloted else Aims()
            chance = keyed.stream()
            open_to_attack = [rival for rival in known.rivals if rival not in known.pacts]
            targets = sorted(open_to_attack, key=lambda _: chance.random())[:2]
            options = ruleset.options(
                Outlook(known, aims.agenda, targets, chance), slot.key, orders
            )
            best = max(options, key=lambda each: each.worth + 0.2 * chance.random(), default=None)
            order, why = (best.order, best.why) if best else (None, "")
        else:
            order = ruleset.suggest(known, slot.key, orders, keyed) if ruleset.suggest else None
        if order:
            orders[slot.key] = order
            filed[slot.key] = Filed(order=order, by=AUTOPILOT, why=why)
    return campaign.with_orders(org, filed)


def unpilot(campaign: Campaign, org: OrgId) -> Campaign:
    """Withdraw the orders that the autopilot filed, and keep those that people did."""
    kept = {slot: filed for slot, filed in campaign.filed(org).items() if filed.by != AUTOPILOT}
    return campaign.with_orders(org, kept)


def set_piloted(campaign: Campaign, orgs: Collection[OrgId], dice: Dice) -> Campaign:
    """Put exactly these orgs on autopilot. Locked orders stay, whoever gave them."""
    if not campaign.locked:
        for org in campaign.world.orgs:
            if org in orgs and org not in campaign.piloted:
                campaign = pilot(campaign, org, dice)
            elif org in campaign.piloted and org not in orgs:
                campaign = unpilot(campaign, org)
    return campaign.but(piloted=tuple(org for org in campaign.world.orgs if org in orgs))
