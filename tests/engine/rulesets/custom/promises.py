"""The promises of `custom`, read from the words on an org's screens and held against its turn."""

import re

from engine.api.facts import seen_by
from engine.base.text import plain
from engine.play import orders

KINDS = ("empty slot", "carried out", "cost", "cannot pay", "certain gain")


def check(before, org, done):
    for slot in orders.slots(before, org):
        section = slot.label if before.world.rules.orders > 1 else ""
        facts = (fact for fact in seen_by(org, done.facts) if fact.section == section)
        own = (line for fact in facts if fact.actor == org for line in before.words(fact).lines)
        told = plain("\n".join(own))
        if slot.key not in before.filed(org):
            assert slot.default == "passes"
            assert not told
            yield "empty slot"
        elif before.orders_of(org)[slot.key].action != "pass":
            yield from _order(before, org, slot.key, told)


def _order(before, org, slot, told):
    review, name = orders.review(before, org, slot), orders.summary(before, org, slot)[0]
    receipt = plain("\n".join([*(n.text for n in review.notes), *orders.odds(before, org, slot)]))
    if "so it would come to nothing" in receipt:
        assert f"{name} comes to nothing: there is too little" in told
        yield "cannot pay"
    elif "You can pay only if" not in receipt:
        assert f" uses {name}" in told
        yield "carried out"
        if cost := re.search(r"^Costs (\d+ \w+)\.", receipt, re.M):
            assert f"Its cost: −{cost[1]}" in told
            yield "cost"
        gain = re.search(r"^100%: you (\+\d+ \w+)$", receipt, re.M)
        if gain and "may change these odds" not in receipt:
            assert gain[1] in told
            yield "certain gain"
