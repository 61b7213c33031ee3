"""The orders, standing orders and offers that depend on tracks and house actions."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.api.deals import Offered
from engine.api.facts import OrgId
from engine.api.house.system import House, HouseOrder
from engine.play import fallbacks
from engine.play.campaign import Campaign
from engine.play.filed import AUTOPILOT, slot_key
from engine.play.house_events import User


class Use(NamedTuple):
    org: OrgId
    by: User
    keys: tuple[str, ...]
    """An order's action and then all that it names, or an offer's goods."""
    slot: str = ""
    """Of an order that is filed for the open turn."""
    partner: OrgId = ""
    prompt: str = ""
    """Of an offer: its other side, and the id of this side's prompt."""

    def spoiled_by(self, was: House, now: House) -> str:
        """The key for want of which it can no longer work, if there is one."""
        if self.by != "offer":
            return "" if self.keys[0] in now.actions else self.keys[0]
        lost = (key for key in self.keys if key in was.tracks and not _is_traded(now, key))
        return next(lost, "")


def every(campaign: Campaign) -> Iterator[Use]:
    """The autopilot's orders are left out, as it files them afresh."""
    actions = campaign.world.house.actions
    for use in _orders(campaign):
        if action := actions.get(use.keys[0]):
            yield use._replace(keys=(*use.keys, *action.names()))
    for key, fact in campaign.prompts.items():
        if isinstance(offer := fact.event, Offered) and fact.prompt:
            org = fact.prompt.seat
            partner = offer.target if org == offer.actor else offer.actor
            yield Use(org, "offer", (*offer.gains(org),), partner=partner, prompt=key)


def _orders(campaign: Campaign) -> Iterator[Use]:
    for org in campaign.world.orgs:
        filed = [(slot_key(key), each) for key, each in campaign.filed(org).items()]
        filed += (("", e) for batch in campaign.deferred for e in batch.filed.get(org, {}).values())
        for slot, each in filed:
            if isinstance(each.order, HouseOrder) and each.by != AUTOPILOT:
                yield Use(org, "order", (each.order.which,), slot)
        for values in campaign.policies[org].standing.values() if org in campaign.policies else ():
            for answers in (each for each in fallbacks.split(values) if isinstance(each, dict)):
                yield Use(org, "standing order", (str(answers.get(HouseOrder.named_by)),))


def _is_traded(house: House, key: str) -> bool:
    return key in house.tracks and house.tracks[key].tradeable
