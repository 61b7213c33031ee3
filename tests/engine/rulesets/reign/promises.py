"""What a company's screens promise, read from their words and held against the month's dice."""

import re

from engine.api.dice import Dice
from engine.api.facts import GM, seen_by
from engine.base.text import plain
from engine.play import orders, turns
from engine.rulesets.reign.events import Attempt, Conquered, Obstructed
from engine.rulesets.reign.orders import Attack
from tests.engine.suite.player import Player

KINDS = (
    "dice",
    "skipped",
    "prize",
    "raise",
    "does nothing",
    "defence",
    "no defence",
    "empty answer",
)
CHANGES_THE_PLAN = re.compile(r"\+1 \w+$|for good|next spies there|Unmasked", re.MULTILINE)
"""Results that a later receipt of the same month could not know."""


def check(before, org, done):
    yield from _actions(before, org, done)
    yield from _defences(before, org)


def _receipt(campaign, org, slot):
    return plain("\n".join(note.text for note in orders.review(campaign, org, slot).notes))


def _dice(words):
    ordinary, special = re.search(r"(\d+) di(?:c?e)( \+ \w+ Die)?", words).groups()
    return int(ordinary) + bool(special)


def _results(facts, org):
    """One fact for each of a company's actions. Open attacks and the rest keep their own order."""
    own = [
        f
        for f in seen_by(org, facts)
        if f.actor == org and isinstance(f.event, Attempt | Obstructed)
    ]
    opened = [f for f in own if f.public or getattr(f.event, "announced", False)]
    return opened, [f for f in own if f not in opened]


def _actions(before, org, done):
    opened, hidden = _results(done.facts, org)
    filed = {slot: each for slot, each in before.orders_of(org).items() if each.action != "pass"}
    assert len(opened) + len(hidden) == len(filed)
    if not filed and (slots := orders.slots(before, org)):
        assert slots[0].default == "does nothing"
        yield "does nothing"
    if any(isinstance(fact.event, Conquered) for fact in done.facts):
        return
    for slot in sorted(filed, key=int):
        fact = (opened if isinstance(filed[slot], Attack) else hidden).pop(0)
        receipt = _receipt(before, org, slot)
        result = plain("\n".join(done.campaign.words(fact).lines))
        if "will be skipped" in receipt:
            assert not fact.dice
            assert orders.review(before, org, slot).warnings
            yield "skipped"
        elif receipt:
            assert len(fact.dice[0]) == _dice(receipt)
            yield "dice"
            if "✅" in result and (prize := re.search(r"they lose 1 (\w+)", receipt)):
                yield _prize(before, org, filed[slot].target, prize[1], receipt, result)
            if "✅" in result and (gain := re.search(r"gain 1 (\w+) for (good|next)", receipt)):
                assert re.search(rf"\+1 {gain[1]} (for )?{gain[2]}", result)
                yield "raise"
        if CHANGES_THE_PLAN.search(result) or "−1" in result:
            return


def _prize(before, org, target, quality, receipt, result):
    theirs = before.world.orgs[target].ratings[quality]
    least = re.search(r"gain 1 only if they have at least (\d)", receipt)
    assert (f"−1 {quality}" in result) == (theirs > 0)
    assert (f"+1 {quality}" in result) == bool(least and theirs >= int(least[1]))
    return "prize"


def _defences(before, org):
    """Alone, nobody is attacked. So one rival attacks four times, and takes nothing by it."""
    rivals = before.known(org).targets
    if not rivals or before.world.orgs[org].conquered:
        return
    rival, player = rivals[0], Player(repr(before.orders_of(org)))
    attacker = before.world.orgs[rival].but(might=6, treasure=6, deeds=())
    campaign = before.but(world=before.world.with_org(attacker), orders={}, pace="step")
    for slot in "1234":
        campaign = orders.file(campaign, rival, slot, "symbolic", {"target": org}, by=1, gm=True)
    campaign = turns.step(campaign, Dice("")).campaign
    slots = orders.slots(campaign, org)
    for slot in slots:
        if player.random.random() < 0.8:
            campaign = player.order(campaign, org, slot.key)
    rolls = [fact.dice for fact in seen_by(GM, turns.step(campaign, Dice("")).facts) if fact.dice]
    for slot, (_, *defence) in zip(slots, rolls, strict=True):
        if slot.key not in campaign.filed(org):
            offered = orders.form_for(orders.forms(campaign, org, slot.key), "defend").note
            defends = slot.default == "defends if it can" and offered.startswith("Up to")
            assert [len(faces) for faces in defence] == ([_dice(offered)] if defends else [])
            yield "empty answer"
        elif (receipt := _receipt(campaign, org, slot.key)).startswith("Rolls"):
            assert [len(faces) for faces in defence] == [_dice(receipt)]
            yield "defence"
        else:
            assert not defence
            yield "no defence"
