"""What the Mandate's screens promise, read from their words and checked against a turn."""

import re
from collections import Counter

from engine.api.exalted.calendar import DAY, MONTH
from engine.api.facts import PUBLIC, seen_by
from engine.base.text import plain
from engine.play import orders
from engine.rulesets.mandate.review import before as as_filed

KINDS = ("commits", "terms", "funds", "loan", "offer", "carries on", "rolls", "short", "names")


def check(before, org, done):
    reviews = [orders.review(before, org, slot) for slot in before.filed(org)]
    receipts = plain("\n".join(note.text for each in reviews for note in each.notes))
    report = _told(org, done)
    assert report.count("does not start") <= sum(bool(each.problem) for each in reviews)
    yield from _receipts(receipts, report)
    if org in done.campaign.world.orgs:
        yield from _effects(before, org, done, receipts)
        yield from _sheet(before, org, done)
    if not reviews:
        assert orders.slots(before, org)[0].default == "projects carry on"
        assert "Begun with" not in report
        yield "carries on"


def _told(seat, done):
    words = map(done.campaign.words, seen_by(seat, done.facts))
    return plain("\n".join(line for each in words for line in each.lines))


def _receipts(receipts, report):
    for kind, promise, deed in [
        ("commits", r"Commits (\d+) Capital", r"Begun with (\d+) Capital"),
        ("terms", r"A roll needs (\d+)", r"A roll needs (\d+)"),
        ("terms", r"add up to (\d+)", r"add up to (\d+)"),
        ("funds", r"It will (?=hold)", r"(?<=\d) more Capital (?=committed)"),
    ]:
        promised, made = (
            Counter(each.groups() for each in re.finditer(pattern, text))
            for pattern, text in [(promise, receipts), (deed, report)]
        )
        assert promised <= made
        yield from [kind] if promised else []


def _effects(before, org, done, receipts):
    world, after = before.world, done.campaign.world
    was, now = world.orgs[org], after.orgs[org]
    promised = re.findall(r"(.+) will get (\d+) Capital", receipts)
    loans = [each for each in now.projects if each.lent and not was.project(each.id)]
    # A lost dot can recall part of a loan.
    for loan in loans if now.maximum >= was.maximum and promised else ():
        assert (after.name_of(loan.order.aim), str(loan.lent)) in promised
        yield "loan"
    public = _told(PUBLIC, done)
    assert not re.search("(begins|completes): (Partner with|Come under|Take in)", public)
    titles = [each.title(after.name_of) for each in now.projects]
    assert len(set(titles)) == len(titles)
    yield from ["names"] if len(titles) > 1 else []
    if "may decline" in receipts or "offer" in public:
        assert set(now.partners) <= set(was.partners)
        yield "offer"


def _sheet(before, org, done):
    sheet, own = before.sheet(org), before.world.orgs[org]
    titled = {each.title(before.world.name_of): each for each in own.projects}

    filed = as_filed(before.known(org), "99", before.orders_of(org))
    for alert in sheet.alerts:
        if found := re.match(r"(Before this turn's orders, )?(.+) is (\d+) Capital short", alert):
            project = (own if found[1] else filed).project(titled[found[2]].id)
            assert project.shortfall == int(found[3])
            yield "short"

    after = done.campaign.world
    for entry in plain("\n".join(sheet.sections.get("Projects", ()))).split("🏗️ ")[1:]:
        title, *lines = entry.partition("🤫")[0].splitlines()
        found = re.search(r"(?:Rolls|roll) on month (\d+), day (\d+)", "\n".join(lines))
        still = after.orgs[org].project(titled[title].id)
        if found and still and still.id not in filed.paused:
            due = (int(found[1]) - 1) * MONTH + int(found[2]) * DAY
            assert (still.due > titled[title].due) == (due <= after.now)
            yield "rolls"
