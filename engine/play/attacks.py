"""What orgs know of this turn's attacks on them, and the fallbacks that this brings into play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.api.facts import Fact, OrgId, private
from engine.api.world import AnyWorld
from engine.base.model import Refusal
from engine.forms.form import Move
from engine.play import fallbacks, orders
from engine.play.campaign import Campaign, Change
from engine.play.events import FallbackState, FellBack
from engine.play.filed import fallback_key

_UNKNOWN = ""


class Verdict(NamedTuple):
    state: FallbackState
    order: Move
    """The fallback. If it is used, it names the attacker."""


def after_step(before: AnyWorld, after: AnyWorld, facts: Iterable[Fact]) -> AnyWorld:
    """The world after a step, with the attacks that their targets saw in it."""
    attacked = {}
    if after.turn == before.turn:
        attacked = dict(before.attacked)
        for target, actor in _seen(facts):
            attacked[target] = (*attacked.get(target, ()), actor)
    return after if attacked == after.attacked else after.but(attacked=attacked)


def after_act(world: AnyWorld, facts: Iterable[Fact]) -> AnyWorld:
    """The world once its orgs have heard who made an attack of this turn.

    The name takes the place of an unknown attacker, as hearing of an attack makes it no later.
    """
    fresh = (fact for fact in facts if (made := fact.event.made_at) and made[0] == world.turn)
    for target, actor in _seen(fresh):
        attackers = list(world.attacked.get(target, ()))
        if actor not in attackers:
            unknown = [at for at, each in enumerate(attackers) if each == _UNKNOWN]
            at = max(unknown, default=len(attackers))
            attackers[at : at + 1] = [actor]
            world = world.but(attacked=world.attacked | {target: tuple(attackers)})
    return world


def verdict(campaign: Campaign, org: OrgId, slot: str) -> Verdict | None:
    """What would become of a due slot's fallback now. None without one, or without an attack."""
    world, filed = campaign.world, campaign.filed(org).get(fallback_key(slot))
    if filed is None or org not in world.attacked:
        return None
    order = filed.order
    if keys := fallbacks.aimed_at_attacker(order):
        named = [each for each in world.attacked[org] if each in world.orgs]
        if not named:
            return Verdict("unnamed", order)
        order = order.but(**dict.fromkeys(keys, named[-1]))
    return Verdict("used" if _is_open(campaign, org, slot, order) else "impossible", order)


def fall_back(campaign: Campaign) -> Change:
    """Put in their orders' places the fallbacks that this step uses, and tell each one's org."""
    facts = []
    for org in (each for each in campaign.world.orgs if each in campaign.world.attacked):
        for slot in orders.slots(campaign, org):
            if slot.due and slot.takes_fallback and (found := verdict(campaign, org, slot.key)):
                filed = campaign.filed(org)
                event = FellBack(
                    actor=org,
                    state=found.state,
                    slot=slot.label,
                    order=campaign.label_of(filed[slot.key].order),
                    fallback=campaign.label_of(found.order),
                )
                facts.append(private(org, event, section=campaign.phase.step))
                if found.state == "used":
                    used = filed[slot.key].but(order=found.order)
                    campaign = campaign.with_orders(org, filed | {slot.key: used})
    return Change(campaign, facts)


def _seen(facts: Iterable[Fact]) -> Iterator[tuple[OrgId, OrgId]]:
    """The target and the actor of each attack that its target was told of."""
    for fact in facts:
        for actor, target in fact.event.hostilities:
            if fact.public or target in fact.audience:
                yield target, actor


def _is_open(campaign: Campaign, org: OrgId, slot: str, order: Move) -> bool:
    """Whether its action and its choices are still offered, whatever later slots hold.

    It is not reviewed, as the rules may yet play what they would not accept, such as by
    cutting a stake to what the attack has left.
    """
    alone = campaign.keeping_orders(org, ())
    try:
        form = orders.form_for(orders.forms(alone, org, slot), order.action)
        form.fill(order.model_dump(mode="json"))
    except Refusal:
        return False
    return True
