"""Keeping a step's orders when an undo goes back past it, and filing them when it opens again."""

from collections.abc import Iterator

from engine.api.facts import OrgId
from engine.play import fallbacks, orders
from engine.play.campaign import Campaign, Change
from engine.play.events import OrderChecked
from engine.play.filed import AUTOPILOT, DeferredOrders, Filed

OrdersByOrg = dict[OrgId, dict[str, Filed]]
"""Every org's orders, by slot."""


def defer(opened: Campaign, now: Campaign) -> tuple[DeferredOrders, ...]:
    """What people have done to their orders since this step opened."""
    was, filed = by_hand(opened.orders), by_hand(now.orders)
    return (DeferredOrders(at=now.moment, opened=was, filed=filed),) if was != filed else ()


def restore(change: Change) -> Change:
    """File the orders that waited for the step that has just opened, and tell their owners."""
    campaign = change.campaign
    due = [batch for batch in campaign.deferred if batch.at <= campaign.moment]
    if not due:
        return change
    wanted: OrdersByOrg = {}
    for batch in due:
        for org, filed in batch.filed.items():
            opened = batch.opened.get(org, {})
            changed = {slot: each for slot, each in filed.items() if each != opened.get(slot)}
            wanted[org] = wanted.get(org, {}) | changed
        for org, opened in batch.opened.items():
            for slot in opened.keys() - batch.filed.get(org, {}).keys():
                wanted.get(org, {}).pop(slot, None)
        if batch.at == campaign.moment:
            campaign = edited(campaign, batch.opened, batch.filed)
    campaign = campaign.but(deferred=campaign.deferred[len(due) :])
    facts = list(change.facts)
    for org, filed in wanted.items():
        if org in campaign.world.orgs:
            slots = {slot.key for slot in orders.slots(campaign, org)}
            campaign = campaign.keeping_orders(org, slots)
        facts += map(campaign.notice, _news(campaign, org, filed))
    return Change(campaign, facts)


def edited(campaign: Campaign, old: OrdersByOrg, new: OrdersByOrg) -> Campaign:
    """Turn the `old` orders into the `new`, except where a person has changed one since."""
    for org in campaign.world.orgs:
        was, wanted, filed = old.get(org, {}), new.get(org, {}), dict(campaign.filed(org))
        for slot in was | wanted:
            now = filed.get(slot)
            untouched = now == was.get(slot) or (now is not None and now.by == AUTOPILOT)
            if untouched and slot not in wanted:
                filed.pop(slot, None)
            elif untouched:
                filed[slot] = wanted[slot]
        campaign = campaign.with_orders(org, filed)
    return campaign


def not_in(campaign: Campaign, by_org: OrdersByOrg) -> OrdersByOrg:
    """Those of the orders that this campaign does not have in the same slots."""
    return {
        org: {slot: each for slot, each in filed.items() if each != campaign.filed(org).get(slot)}
        for org, filed in by_org.items()
        if filed != campaign.filed(org)
    }


def by_hand(by_org: OrdersByOrg) -> OrdersByOrg:
    kept = {
        org: {slot: each for slot, each in filed.items() if each.by != AUTOPILOT}
        for org, filed in by_org.items()
    }
    return {org: filed for org, filed in kept.items() if filed}


def _news(campaign: Campaign, org: OrgId, wanted: dict[str, Filed]) -> Iterator[OrderChecked]:
    for slot, each in wanted.items():
        label = fallbacks.label_of(campaign.label_of(each.order), slot)
        checked = OrderChecked(actor=org, order=label, deferred=True, state="refiled")
        if slot not in campaign.filed(org):
            yield checked.but(state="unplaced")
        elif campaign.filed(org)[slot] != each:
            yield checked.but(state="replaced")
        elif problem := orders.review(campaign, org, slot).problem:
            yield checked.but(state="broken", notes=(problem,))
        else:
            yield checked
