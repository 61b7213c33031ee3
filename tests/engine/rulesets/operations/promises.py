"""What the screens promise before a season, checked against its report."""

import re

from engine.api.exalted.dice import Roll
from engine.api.facts import seen_by
from engine.base.text import plain
from engine.play import orders
from engine.rulesets.operations import allocation, phrases
from engine.rulesets.operations.orders import ALLOCATION, DECISION, PLAN, Allocate, long_work

KINDS = (
    "an empty plan",
    "the pool",
    "no control",
    "an allocation that is followed",
    "wishes that are dropped",
    "an empty allocation",
    "long work begins",
    "work that waits",
    "the successes that a roll needs",
)


def check(before, org, done):
    if before.world.orgs[org].collapsed:
        return
    facts = [fact for fact in seen_by(org, done.facts) if fact.actor == org]
    reports = [plain("\n".join(done.campaign.words(fact).lines)) for fact in facts]
    rolled, report = next(
        (fact, text) for fact, text in zip(facts, reports, strict=True) if "to allocate" in text
    )
    yield from _of_the_plan(before, org, rolled, report)
    yield from _of_the_allocation(before, org, report, "\n".join(reports))
    yield from _of_long_work(before, org, reports)
    yield from _of_progress(before, org, facts)


def _receipt(campaign, org, slot):
    """The review and its words, if the order is said to work."""
    review = orders.review(campaign, org, slot)
    if review.problem:
        return ""
    return plain("\n".join([*(n.text for n in review.notes), *orders.odds(campaign, org, slot)]))


def _of_the_plan(before, org, rolled, report):
    if PLAN not in before.filed(org):
        default = orders.slot_of(before, org, PLAN).default
        assert report.partition("\n")[0].endswith(default.removesuffix(" with no manager"))
        assert " manages: " not in report
        yield "an empty plan"
    elif said := _receipt(before, org, PLAN):
        pool = int(re.search(r"rolls (\d+) di", said)[1])
        added = re.search(r"Adds (\d+) di", report)
        added = int(added[1]) if added else 0
        assert added <= pool
        assert not pool or len(rolled.dice[-1]) == pool + added
        yield "the pool"
        if "the GM allocates" in said:
            assert "for the GM to allocate" in report
            yield "no control"


def _of_the_allocation(before, org, report, told):
    sheet, filed = before.world.orgs[org], before.orders_of(org)
    total, who = re.search(r"(\d+) success\w* for (.*) to allocate", report).groups()
    ability = report.partition("\n")[0].partition(f"{sheet.name} rolls ")[2]
    ability = "" if ability == "Size alone" else ability
    control = who == "its leaders"

    def was_done(order):
        shared = allocation.allocate(sheet, order, ability, int(total))
        lines = plain("\n".join(phrases.spending(allocation.spending(sheet, shared))))
        return re.search(re.escape(lines) + r"\n\W*Morale ", told)

    if ALLOCATION not in filed:
        if control or "the GM's" not in orders.slot_of(before, org, ALLOCATION).default:
            assert was_done(Allocate())
            yield "an empty allocation"
    elif said := _receipt(before, org, ALLOCATION):
        warned = any("wishes" in each for each in orders.review(before, org, ALLOCATION).warnings)
        if warned or (not control and "If the manager misses control" in said):
            # A roll can be too low for any wish, and then there is nothing to drop.
            wished = allocation.fitted(sheet, filed[ALLOCATION], ability, int(total))
            assert "It had wished" in told or wished == Allocate()
            assert was_done(filed.get(DECISION, Allocate()))
            yield "wishes that are dropped"
        else:
            assert was_done(filed[ALLOCATION])
            yield "an allocation that is followed"


def _of_long_work(before, org, reports):
    receipts = [_receipt(before, org, slot) for slot in long_work(before.orders_of(org))]
    begun = [each for each in reports if re.match(r".* starts to (audit|restructure)", each)]
    if receipts and all(receipts):
        assert len(begun) == len(receipts)
        assert len({each for each in begun if "starts to audit" in each}) == sum(
            "Secrecy" in each for each in receipts
        )
        yield "long work begins"
        for said, report in zip(receipts, begun, strict=True):
            assert ("waits for the GM" in said) == ("waits for the GM" in report)
            if "waits for the GM" in said:
                title = report.split("\n")[1]
                assert not any(f"restructures\n{title}\n🎲" in each for each in reports)
                yield "work that waits"


def _of_progress(before, org, facts):
    for slot in long_work(before.orders_of(org)):
        said = _receipt(before, org, slot)
        terms = re.match(r"(?s)(.*?)\nIts goal.*needs (\d+) success\w* \(Resistance (\d+)\)", said)
        for fact in facts if terms else ():
            lines = before.words(fact).lines
            shown = re.search(r"(\d+)/\d+ progress", "\n".join(lines))
            if shown and lines[1] == terms[1]:
                made = [Roll(faces).successes for faces in fact.dice]
                earned = [each - int(terms[3]) + 1 for each in made if each >= int(terms[2])]
                assert int(shown[1]) == sum(earned)
                yield "the successes that a roll needs"
