"""Checking an order when it is filed, with the actions before it in mind."""

from collections.abc import Iterator, Sequence

from engine.api.forms import Refusal
from engine.api.ruleset import Note, Orders
from engine.api.text import aside, bold

from . import limits
from .effects import pays
from .help import TERMS
from .known import Known
from .orders import Action, Attack, Defend, Improvement, PlantSpy, Seizure, Spy, Train, Yield
from .org import MAX_SPIES, Org
from .outlook import after, at_earliest, at_latest, before, in_order
from .phrases import explained
from .pools import PlannedRoll, for_action, for_defence
from .qualities import MAX_RATING
from .sets import MAX_POOL


def barred(known: Known, slot: str, action: Action, orders: Orders) -> str:
    """Why a permanent improvement cannot go in this slot, if it cannot."""
    org, quality = known.own, action.raises_for_good
    if quality is None:
        return ""
    instead = "Choose another action" if isinstance(action, Train) else "Make this one temporary"
    if limit := limits.at_limit(org, action):
        return f"{explained(org.name, limit)} {instead}."
    for other, each in in_order(orders).items():
        if other != slot and each.raises_for_good == quality:
            place = sorted(map(int, {*orders, slot})).index(int(other)) + 1
            rating = org.rating(quality)
            return (
                f"Action {place} tries to raise {quality.title()} from {rating} to "
                f"{rating + 1}. The limit is 1 try a month. {instead}."
            )
    return ""


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    order = orders[slot]
    if isinstance(order, Action):
        return list(_on_action(known, slot, order, orders))
    if isinstance(order, Defend):
        return list(_on_defence(known, slot, order, orders))
    if isinstance(order, Yield):
        return [Note("They succeed if any two of their dice match.")]
    return []


def _on_action(known: Known, slot: str, action: Action, orders: Orders) -> Iterator[Note]:
    if isinstance(action, Train) and not action.permanent:
        raise Refusal("Training is always permanent. Leave permanent out, or make it true.")
    if reason := barred(known, slot, action, orders):
        raise Refusal(reason)
    earlier = before(slot, orders)
    org = after(known, earlier)
    if obstacle := limits.obstacle(org, action, known.targets):
        reason = explained(org.name, obstacle)
        yield Note(f"As things stand it will be skipped, at no cost. {reason}", warns=True)
    else:
        yield from _rolls(for_action(org, action))
        yield Note("It needs two dice that match.")
        if (height := limits.difficulty(org, action)) > 1:
            yield Note(f"Its matching dice must show {height} or more.")
        if isinstance(action, Seizure):
            yield from _on_prize(known, action)
        if isinstance(action, Improvement):
            lasts = "for good" if action.permanent else "for next month only"
            yield Note(f"If it succeeds, you gain 1 {action.raises.title()} {lasts}.")
    yield from _on_earlier_results(org, action, earlier)
    if isinstance(action, Attack):
        yield Note("Everyone will hear of this attack.")


def _on_prize(known: Known, action: Seizure) -> Iterator[Note]:
    prize, ours = action.prize.title(), known.own.rating(action.prize)
    enough = [theirs for theirs in range(MAX_RATING + 1) if pays(ours, theirs, known.rules)]
    yield Note(f"If it succeeds, they lose 1 {prize}.")
    if not enough:
        yield Note(f"You gain no {prize}: your {ours} is the most.", warns=True)
        return
    yield Note(f"With your {prize} of {ours}, you gain 1 only if they have at least {enough[0]}.")
    dossier = known.own.dossiers.get(action.target)
    if dossier and (seen := dossier.qualities[action.prize]) not in enough:
        doubt = f"You may gain nothing: they had {prize} {seen} in month {dossier.month}."
        yield Note(doubt, warns=True)


def _on_earlier_results(org: Org, action: Action, earlier: Sequence[Action]) -> Iterator[Note]:
    """How the success of an earlier action would change this one."""
    gains = {each.may_gain for each in earlier}
    for quality in action.uses:
        if quality in gains and quality != action.hold_back and org.rating(quality) < MAX_RATING:
            yield Note(f"Any {quality.title()} won earlier this month adds to its dice.")
    planting = sum(isinstance(each, PlantSpy) and each.aim == action.aim for each in earlier)
    room = MAX_SPIES - org.spies.get(action.aim or "", 0)
    if isinstance(action, Spy) and planting and room:
        yield Note("A spy planted earlier this month adds 1 die.")
    if isinstance(action, PlantSpy) and planting >= room > 0:
        yield Note(f"It is skipped if you have {MAX_SPIES} spies there by then.")


def _on_defence(known: Known, slot: str, order: Defend, orders: Orders) -> Iterator[Note]:
    fresh, early, late = (
        for_defence(org, "attack", order)
        for org in (known.own, at_earliest(known, slot, orders), at_latest(known, slot, orders))
    )
    if shortfall := limits.shortfall(early):
        reason = explained(known.own.name, shortfall)
        yield Note(f"As things stand it will not be rolled. {reason}", warns=True)
        return
    yield from _rolls(early)
    if early.pool != fresh.pool:
        yield Note("That is after your earlier rolls.")
    yield Note("Each quality rolled then has 1 die fewer this month.")
    if not late.can_roll:
        yield Note("It is not rolled if your other rolls come first.", warns=True)
    elif late.pool != early.pool:
        yield Note(f"It has {late.pool} if your other rolls come first.")


def _rolls(planned: PlannedRoll) -> Iterator[Note]:
    yield Note(f"Rolls {bold(planned.pool)}")
    yield Note(aside(str(planned.working)))
    if planned.pool.special:
        yield Note(aside(f"{planned.pool.special}: {TERMS[planned.pool.special]}"))
    if planned.pool.size == MAX_POOL:
        yield Note(f"No roll has more than {MAX_POOL} dice.")
