"""Resolving a campaign's steps."""

from dataclasses import replace

from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.play import absence, answering, attacks, autopilot, deferred, orders
from engine.play.campaign import Campaign, Change
from engine.play.filed import slot_key
from engine.play.house import clocks


def resolve(campaign: Campaign, dice: Dice, *, last_turn: bool = False) -> Change:
    """One step or, at `turn` pace, all that remain of the turn.

    After the `last_turn` of a forecast, the autopilot files no more orders.
    """
    if not campaign.world.orgs:
        raise Refusal("There are no orgs yet. Add one first.")
    turn = campaign.world.turn
    answered = answering.by_rivals(campaign, dice)
    first = step(answered.campaign, dice, last_turn=last_turn)
    change = Change(first.campaign, [*answered.facts, *first.facts])
    while campaign.pace == "turn" and change.campaign.world.turn == turn:
        following = step(change.campaign, dice, last_turn=last_turn)
        change = Change(following.campaign, [*change.facts, *following.facts])
    return change


def step(campaign: Campaign, dice: Dice, *, last_turn: bool = False) -> Change:
    filled = absence.fill_slots(campaign, dice)
    played, world = attacks.fall_back(filled.campaign), campaign.world
    given = {org: played.campaign.orders_of(org) for org in world.orgs}
    outcome = campaign.ruleset.resolve(world, given, campaign.step_dice(dice))
    outcome = clocks.after_step(world, outcome)
    outcome = replace(outcome, world=attacks.after_step(world, outcome.world, outcome.facts))
    # Orders filed for absent players are not kept for later steps, as they may yet give their own.
    kept = {}
    if outcome.world.turn == world.turn:
        for org, filed in campaign.orders.items():
            ahead = {slot.key for slot in orders.slots(filled.campaign, org) if not slot.due}
            if later := {key: each for key, each in filed.items() if slot_key(key) in ahead}:
                kept[org] = later
    change = deferred.restore(campaign.but(orders=kept).after(outcome))
    campaign, waited = change.campaign.but(for_next_report=()), change.campaign.for_next_report
    is_over = last_turn and campaign.world.turn != world.turn
    for org in () if is_over else absence.on_autopilot(campaign):
        # At `step` pace players can change their orders between steps, so the autopilot does too.
        if campaign.pace == "step":
            campaign = autopilot.unpilot(campaign, org)
        campaign = autopilot.pilot(campaign, org, dice)
    return Change(campaign, [*waited, *filled.facts, *played.facts, *change.facts])
