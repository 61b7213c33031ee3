"""Taking back resolves and acts, and keeping what people have done since."""

from collections.abc import Collection, Iterator, Sequence
from typing import Protocol

from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId
from engine.base.model import Model, Values
from engine.play import acts, autopilot, deferred, fallbacks, reversal
from engine.play.campaign import Campaign, Change
from engine.play.events import OrderChecked, OrderState, SetAside
from engine.play.filed import AUTOPILOT, AbsencePolicy, Lock, slot_key


class Entry(Protocol):
    """A resolve or an act, as the campaign before and after it.

    The journal keeps only what is read of them here, so to read more, add it to `Reversal`.
    """

    @property
    def before(self) -> Campaign: ...

    @property
    def after(self) -> Campaign: ...


def take_back(
    now: Campaign,
    entries: Sequence[Entry],
    seated: Collection[OrgId],
    dice: Dice,
    *,
    reroll: bool,
    quietly: bool = False,
) -> Change:
    """Undo the latest entries, given oldest first. The facts tell each org of its orders.

    It is done `quietly` if one of them was told to nobody, as in `acts.recheck`.
    """
    undoes_resolve = _is_resolve(entries[0])
    campaign = now
    for entry in reversed(entries):
        campaign = _undone(campaign, entry)
    if reroll:
        # An act's dice are keyed by this count, so not winding it back is what rerolls them.
        campaign = campaign.but(acts=now.acts)
        if undoes_resolve:
            campaign = _rerolled(campaign)
    held = {campaign.world.heir_of(org) for org in seated}
    campaign = autopilot.set_piloted(campaign, campaign.world.orgs.keys() - held, dice)
    campaign, orphaned = _without(campaign, vanished(now, campaign), now, "orphaned")
    campaign, unmade = _without(campaign, _unmade(now, campaign), now, "unmade")
    facts = [*orphaned, *unmade]
    if undoes_resolve:
        return Change(campaign, [*facts, *_set_aside(campaign, now)])
    checked = acts.recheck(now, campaign, dice, quietly=quietly)
    campaign = checked.campaign
    for org in campaign.world.orgs:
        if org not in campaign.piloted and not campaign.locked:
            campaign = autopilot.unpilot(campaign, org)
    return Change(campaign, [*facts, *checked.facts])


def unlock(campaign: Campaign, dice: Dice) -> Campaign:
    """Give new dice to a step that was undone with its dice kept, which unlocks its orders."""
    campaign = _rerolled(campaign)
    # Seats may have changed hands while the orders were locked.
    for org in campaign.world.orgs:
        if org in campaign.piloted:
            campaign = autopilot.pilot(campaign, org, dice)
        else:
            campaign = autopilot.unpilot(campaign, org)
    return campaign


def vanished(now: Campaign, restored: Campaign) -> set[OrgId]:
    """The orgs whose founding is undone. The next to be founded will be given their ids."""
    return {*now.world.orgs, *now.world.retired} - {*restored.world.orgs, *restored.world.retired}


def names_any(value: object, orgs: Collection[OrgId]) -> bool:
    """Whether an order, or a form's answers, holds the id of one of these orgs at any depth."""
    match value:
        case Model():
            return names_any(value.model_dump(), orgs)
        case dict():
            return names_any(list(value.items()), orgs)
        case list() | tuple():
            return any(names_any(each, orgs) for each in value)
    return value in orgs


def _rerolled(campaign: Campaign) -> Campaign:
    return campaign.but(locks=(), rerolls=(*campaign.rerolls, campaign.moment))


def _is_resolve(entry: Entry) -> bool:
    return entry.before.moment != entry.after.moment


def _undone(now: Campaign, entry: Entry) -> Campaign:
    """Undo one entry. What it did not change, such as the name and the pace, stays as it is now."""
    before, after = entry.before, entry.after
    now = reversal.with_rest(now, reversal.rest_patch(after, before))
    dismissed = after.prompts.keys() - now.prompts.keys()
    returning = before.world.orgs.keys() - now.world.orgs.keys()
    piloted = {*now.piloted, *returning.intersection(before.piloted)}
    campaign = now.but(
        world=before.world,
        acts=before.acts,
        for_next_report=before.for_next_report,
        piloted=tuple(org for org in before.world.orgs if org in piloted),
        prompts={key: fact for key, fact in before.prompts.items() if key not in dismissed},
        policies=now.policies | {org: c for org, c in before.policies.items() if org in returning},
    )
    if not _is_resolve(entry):
        made, unmade = deferred.not_in(before, after.orders), deferred.not_in(after, before.orders)
        return deferred.edited(campaign, made, unmade)
    on_autopilot = {org: AbsencePolicy(autopilot=True) for org in before.piloted}
    lock = Lock(until=after.moment, policies=before.policies_in_force | on_autopilot)
    used = [batch for batch in before.deferred if batch.at <= after.moment]
    return campaign.but(
        orders=before.orders,
        piloted=before.piloted,
        locks=(lock, *now.locks),
        deferred=(*used, *deferred.defer(after, now), *now.deferred),
    )


def _unmade(now: Campaign, restored: Campaign) -> set[str]:
    """The house actions whose adding is undone."""
    was, house = now.world.house, restored.world.house
    return {*was.actions, *was.former} - {*house.actions, *house.former, *house.tracks}


def _without(
    campaign: Campaign, gone: set[str], now: Campaign, state: OrderState
) -> tuple[Campaign, list[Fact]]:
    """Remove all that belongs to or names these orgs or actions, as new ones may get their keys."""
    lost: dict[OrgId, list[str]] = {}

    def purged(by_org: deferred.OrdersByOrg, *, tell: bool = True) -> deferred.OrdersByOrg:
        kept: deferred.OrdersByOrg = {}
        for org, filed in by_org.items():
            if org in gone:
                continue
            naming = {key for key, each in filed.items() if names_any(each.order, gone)}
            for key, each in filed.items():
                if naming.isdisjoint([key, slot_key(key)]):
                    kept.setdefault(org, {})[key] = each
                elif tell and each.by != AUTOPILOT:
                    label = fallbacks.label_of(now.label_of(each.order), key)
                    lost.setdefault(org, []).append(label)
        return kept

    def purged_standing(standing: dict[str, Values]) -> dict[str, Values]:
        kept = {}
        for key, values in standing.items():
            own, fallback = fallbacks.split(values)
            if not names_any(own, gone):
                kept[key] = own if names_any(fallback, gone) else values
        return kept

    def purged_policies(policies: dict[OrgId, AbsencePolicy]) -> dict[OrgId, AbsencePolicy]:
        return {
            org: policy.but(standing=purged_standing(policy.standing))
            for org, policy in policies.items()
            if org not in gone
        }

    policies = purged_policies(campaign.policies)
    for org, policy in policies.items():
        if policy != (was := campaign.policies[org]):
            only_a_fallback = policy.standing.keys() == was.standing.keys()
            lost.setdefault(org, []).append("standing fallback" if only_a_fallback else "")
    campaign = campaign.but(
        orders=purged(campaign.orders),
        deferred=tuple(
            batch.but(opened=purged(batch.opened, tell=False), filed=purged(batch.filed))
            for batch in campaign.deferred
        ),
        policies=policies,
        locks=tuple(lock.but(policies=purged_policies(lock.policies)) for lock in campaign.locks),
        acts={seat: count for seat, count in campaign.acts.items() if seat not in gone},
    )
    return campaign, [
        campaign.notice(OrderChecked(actor=org, order=label, state=state))
        for org, labels in lost.items()
        for label in labels
    ]


def _set_aside(campaign: Campaign, now: Campaign) -> Iterator[Fact]:
    """Tells each org which of its orders wait for the step that was open before the undo."""
    filed = {batch.at: batch.filed for batch in campaign.deferred}.get(now.moment, {})
    for org in campaign.world.orgs:
        waiting = filed.get(org, {}).items()
        if labels := tuple(fallbacks.label_of(now.label_of(f.order), key) for key, f in waiting):
            yield campaign.notice(SetAside(actor=org, until=now.now, orders=labels))
