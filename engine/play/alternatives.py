"""The other orders that a rival's autopilot could give, for a GM who wants one of them instead."""

from collections.abc import Iterator

from engine.api.aims import Option, Outlook
from engine.api.dice import Dice
from engine.api.facts import OrgId
from engine.base.model import Refusal
from engine.play import orders
from engine.play.campaign import Campaign
from engine.play.filed import Filer
from engine.play.policy import Policy

TARGETS = 4
"""How many rivals to offer attacks on. Those that the autopilot had in mind come first."""


def alternatives(
    campaign: Campaign, org: OrgId, slot: str, dice: Dice, *, by: Filer
) -> Iterator[Campaign]:
    """The campaign with each filed in place of the slot's order. None breaks another order."""
    filed = campaign.filed(org)
    working = [key for key in filed if not orders.review(campaign, org, key).problem]
    weighed = [each.order for each in _best_of_each_kind(campaign, org, slot, dice) if each.order]
    wanted = [(order.action, order.model_dump(mode="json")) for order in weighed]
    # An order that needs no answers is offered even if the autopilot gave it no thought.
    taken = {order.action_key for order in (*weighed, filed[slot].order)}
    for form in orders.offered(campaign, org, slot):
        picked = {key: choice.value for key, choice in form.picked}
        if not form.shortcut and taken.isdisjoint([form.key, *picked.values()]):
            wanted.append((form.key, picked))
    for action, answers in wanted:
        try:
            other = orders.file(campaign, org, slot, action, answers, by=by, gm=True)
        except Refusal:
            continue
        if other.filed(org)[slot].order == filed[slot].order:
            continue
        if not any(orders.review(other, org, key).problem for key in working):
            yield other


def _best_of_each_kind(campaign: Campaign, org: OrgId, slot: str, dice: Dice) -> list[Option]:
    """One for each action and victim, the best first."""
    known, policy = campaign.known(org), Policy.of(campaign, org, dice)
    targets = list(dict.fromkeys((*policy.targets, *known.rivals)))[:TARGETS]
    chance = dice.stream("autopilot", known.turn, known.step, org, slot)
    others = {key: order for key, order in campaign.orders_of(org).items() if key != slot}
    options = campaign.ruleset.options(Outlook(known, policy.agenda, targets, chance), slot, others)
    best: dict[object, Option] = {}
    for each in sorted(options, key=lambda option: -option.worth):
        best.setdefault((each.order and each.order.action_key, each.victims), each)
    return list(best.values())
