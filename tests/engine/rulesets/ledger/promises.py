"""What Ledger's screens promise, read from their words and held against the season."""

import re

from engine.api.dice import Dice
from engine.api.facts import seen_by
from engine.base.text import plain
from engine.play import orders, turns
from engine.rulesets.ledger.orders import SLOT

PROMISES = ("balance", "line", "added", "not built", "loan", "repeats", "no trouble", "empty")


def check_promises(before, org, done):
    if before.world.orgs[org].sheet_only:
        return
    if SLOT not in before.filed(org):
        yield from _empty(before, org, done)
    elif not (review := orders.review(before, org, SLOT)).problem:
        notes = [plain(note.text) for note in review.notes if not note.about]
        assert "cannot do all that it planned" not in _told(org, done)
        assert ("wealth short" in _told(org, done)) == any("wealth short" in n for n in notes)
        yield from _lines(review, org, done)
        for note in [*notes, *orders.odds(before, org, SLOT)]:
            yield from _note(note, before, org, done)


def _told(org, done):
    facts = [fact for fact in seen_by(org, done.facts) if not fact.public or fact.involves(org)]
    words = map(done.campaign.words, facts)
    return plain("\n".join(line for each in words for line in (*each.lines, *each.details)))


def _lines(review, org, done):
    after = {line.name: line for line in done.campaign.world.orgs[org].lines}
    for note in (each for each in review.notes if each.about):
        promise = note.text.partition(". If allowed")[0]
        what, figure = re.search(r"(happiness|health) (?:\d+→)?(\d+)", promise).groups()
        assert getattr(after[note.about], what) == int(figure)
        assert f"{note.about}: {promise}" in _told(org, done)
        yield "line"


def _note(note, before, org, done):
    was, now = before.world.orgs[org], done.campaign.world.orgs[org]
    names = [each.name for each in (*now.lines, *now.resources)]
    if found := re.match(r"💰 (\d+) wealth left", note):
        assert now.wealth == int(found[1])
        yield "balance"
    elif found := re.match(r"Adds (.*), at a price", note):
        assert found[1] in names
        yield "added"
    elif found := re.match(r"Building (.*?)…? \(health.* it is not built", note):
        assert not any(
            e.name.startswith(found[1]) for e in now.infrastructure[len(was.infrastructure) :]
        )
        yield "not built"
    elif found := re.match(r"Lends (\d+) (.*) to (.*), to use next season", note):
        borrower = next(e for e in done.campaign.world.orgs.values() if e.name == found[3])
        held = {each.name: each.units for each in borrower.borrowed}
        assert held[f"{found[2]} from {was.name}"] >= int(found[1])
        yield "loan"
    elif note == "A faction causes trouble: 0%":
        assert "Trouble from" not in _told(org, done)
        yield "no trouble"
    elif note.endswith("when you file nothing."):
        yield from _repeats(was, org, done)


def _repeats(was, org, done):
    """Next season each line is paid as much again, up to its cost, if the money lasts."""
    later = _told(org, turns.resolve(done.campaign, Dice("later")))
    if "wealth short" not in _told(org, done) + later:
        for line in was.lines:
            paid = [min(_paid(line, told), line.cost) for told in (_told(org, done), later)]
            assert paid[0] == paid[1]
            yield "repeats"


def _empty(before, org, done):
    was, told = before.world.orgs[org], _told(org, done)
    warned = any("there is only" in alert for alert in before.sheet(org).alerts)
    if not before.filed(org):
        assert warned == ("wealth short" in told)
    if orders.slot_of(before, org, SLOT).default == "pays in full if it can" and not warned:
        assert all(_paid(line, told) == line.cost for line in was.lines)
        yield "empty"


def _paid(line, told):
    return int(re.findall(rf"^{re.escape(line.name)}: paid (\d+) of .* · ", told, re.MULTILINE)[0])
