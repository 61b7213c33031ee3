"""Etherole's promises, read from the words on an org's screens and held against its month."""

import re

from engine.api.facts import seen_by
from engine.base.text import plain
from engine.play import orders

KINDS = (
    "carried out",
    "empty slot",
    "pool",
    "point built",
    "gain",
    "upkeep",
    "bankruptcy",
    "house",
)
DEEDS = {
    "extract": "extracts",
    "recruit": "recruits",
    "build": "(works on|finishes)",
    "warfare": "(attacks|tries to capture)",
    "other": "acts",
    "house": "uses",
}


def check(before, org, done):
    own = [fact for fact in seen_by(org, done.facts) if fact.actor == org or not fact.public]
    sure = True
    for slot in orders.slots(before, org):
        facts = [fact for fact in own if fact.section == slot.label]
        if slot.key not in before.filed(org):
            yield from _empty_slot(slot.default, _words(before, facts))
            continue
        review = orders.review(before, org, slot.key)
        action = before.orders_of(org)[slot.key].action
        if sure and action in DEEDS and not review.warnings:
            receipt = [*(note.text for note in review.notes), *orders.odds(before, org, slot.key)]
            yield from _order(before, action, plain("\n".join(receipt)), facts, org)
        # An order that may fail leaves the figures of those after it in doubt.
        sure = sure and not review.warnings
    yield from _sheet(before, org, done.campaign.world.orgs[org], _words(before, own))


def _words(campaign, facts):
    return plain("\n".join(line for fact in facts for line in campaign.words(fact).lines))


def _empty_slot(default, told):
    if default != "extracts if it can":
        assert f"gave no order, so it {default}" in told
        assert ("⛏️" in told) == (default == "extracts")
        yield "empty slot"


def _order(before, action, receipt, facts, org):
    deed, told = next(fact for fact in facts if fact.actor == org), _words(before, facts)
    assert re.search(f" {DEEDS[action]}", plain(before.words(deed).lines[0]))
    assert "stake is cut" not in told
    yield "house" if action == "house" else "carried out"
    if pool := re.search(r"rolls (\d+) di(c?e)( to hide it)?[,.]", receipt):
        assert int(pool[1]) == 0 or len(deed.dice[0]) == int(pool[1])
        yield "pool"
    if point := re.search(r"Builds point (\d+) of (\d+)", receipt):
        assert (
            " finishes " if point[1] == point[2] else f"{point[1]} of {point[2]} points"
        ) in told
        yield "point built"
    if "may change these odds" not in receipt:
        for chance, mark in re.findall(r"^(0|100)% to gain (\d+) or more", receipt, re.M):
            gained = _number(r"^\+(\d+) \w+ Resources$", told) - _number(r"wastes (\d+)", told)
            assert (gained >= int(mark)) == (chance == "100")
            yield "gain"


def _number(pattern, told):
    return sum(map(int, re.findall(pattern, told, re.M)))


def _sheet(before, org, after, told):
    """A sheet knows nothing of orders, so it answers only for a month of extracting or passing."""
    if any(order.action not in ("extract", "pass") for order in before.orders_of(org).values()):
        return
    was, sheet = before.world.orgs[org], before.sheet(org)
    if paid := re.search(r"(?:pays|can pay only \d+ of) (\d+) in upkeep", told):
        assert f"Upkeep costs {paid[1]} " in sheet.sections["This month"][0]
        yield "upkeep"
    warning = next((each for each in sheet.alerts if each.startswith("Upkeep means")), "")
    if lost := [each.name for each in was.projects if not after.project(each.name)]:
        assert f"the loss of “{lost[0]}”" in warning
    if needed := re.search(r"unless it gains (\d+)", warning):
        gained = _number(r"^\+(\d+) Material Resources$", told)
        assert after.bankrupt == (gained < int(needed[1]))
        assert int(needed[1]) <= min(was.human, was.territory), "No roll could gain that much."
    elif warning:
        assert after.bankrupt
    else:
        assert was.bankrupt or not after.bankrupt
    yield "bankruptcy"
