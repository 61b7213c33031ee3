import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders
from tests.engine.rulesets.etherole.table import HAND, PACT, attack, head, org, start
from tests.engine.table import order

SHIP = order("build", project="Ship", points=2)


def test_an_order_that_an_earlier_round_could_allow_is_accepted_with_a_note():
    table = start(org(0)).file(PACT, order("extract"), SHIP)
    assert "relies on an earlier round" in table.notes(PACT, "round2")
    assert "works on “Ship”" in table.month().told(PUBLIC)


def test_a_default_extraction_counts_as_an_earlier_round():
    assert "relies on" in start(org(0)).file(PACT, None, SHIP).notes(PACT, "round2")


def test_an_order_that_no_earlier_round_could_allow_is_refused():
    with pytest.raises(Refusal, match="no Material Resources to build with"):
        start(org(0)).file(PACT, order("recruit"), SHIP)


def test_a_stake_may_count_on_recruits_but_not_on_more_than_could_come():
    table = start(org(), org()).file(PACT, order("recruit"))
    assert "relies on" in table.file(PACT, None, attack(risk_human=5)).notes(PACT, "round2")
    with pytest.raises(Refusal, match=r"At best, .* has 5 Human Resources, so it cannot risk 6"):
        table.file(PACT, None, attack(risk_human=6))


def test_an_order_that_an_earlier_one_will_spoil_gets_a_warning():
    table = start(org(1)).file(PACT, SHIP, SHIP)
    assert "After the earlier rounds, Iron Pact has no Material" in table.notes(PACT, "round2")


def test_an_order_that_has_become_impossible_spends_its_point_and_only_its_org_learns_why():
    table = start(org(human=2, heads=[head(mental=12)]), org(territory=2))
    table = table.file(PACT, attack()).file(HAND, order("extract")).round()
    assert "Red Hand's Extract order comes to nothing" in table.told(PUBLIC)
    assert "no Territory to extract from" in table.told(HAND)
    assert "no Territory" not in table.told(PACT)


def test_an_attack_on_an_org_that_has_left_comes_to_nothing():
    table = start(org(), org()).file(PACT, attack()).act(GM, "retire", org=HAND).round()
    assert "Red Hand has left the game" in table.told(PACT)
    assert table.ratings(PACT) == (8, 4, 4)


def test_an_order_for_a_department_that_has_gone_comes_to_nothing():
    table = start(org()).file(PACT, order("recruit", department="Office"))
    table = table.act(GM, "edit", org=PACT, departments=[head("Bureau")])
    assert "will not work as filed" in table.told(PACT)
    assert "no open department called Office" in table.round().told(PACT)


def test_the_receipt_warns_when_building_would_leave_too_little_for_upkeep():
    assert "bankruptcy, which ends “Ship”" in start(org(3)).file(PACT, SHIP).notes(PACT)
    assert "bankruptcy" not in start(org(4)).file(PACT, SHIP).notes(PACT)


def warnings(table, slot):
    return " ".join(orders.review(table.campaign, PACT, slot).warnings)


def test_the_warning_of_bankruptcy_counts_what_earlier_rounds_spend():
    keep = order("build", project="Keep", points=3)
    table = start(org(4)).file(PACT, keep, keep)
    assert warnings(table, "round1") == ""
    assert "may leave you 2 Material Resources" in warnings(table, "round2")


def test_an_order_that_a_lost_stake_would_spoil_gets_a_warning():
    table = start(org(), org()).file(PACT, attack(risk_human=4), SHIP)
    assert "relies on an earlier round" in warnings(table, "round2")
    assert "Build order comes to nothing" in table.month().told(PACT)


def test_a_later_round_does_not_count_on_a_department_that_reopens_next_month():
    table = start(org(2, 2, heads=[head(), head("Mine", mental=9)]))
    table = table.file(PACT, order("recruit"), order("extract"))
    assert "Office rolls 4 dice" in table.notes(PACT, "round2")


def test_an_empty_round_says_that_it_may_extract_from_captured_territory():
    table = start(org(territory=0, heads=[head(mental=9)]), org()).file(PACT, attack(capture=True))
    assert orders.slot_of(table.campaign, PACT, "round2").default == "extracts if it can"
    assert "Iron Pact extracts" in table.month_with_defaults().told(PUBLIC)


def test_the_receipt_says_when_lucky_recruiting_could_bankrupt_the_org():
    table = start(org(4, heads=[head(social=12)]))
    assert "could bankrupt you" in table.file(PACT, order("recruit")).notes(PACT)
    assert "bankrupt" not in table.file(PACT, order("recruit", stop_at=6)).notes(PACT)


def test_a_receipt_says_what_a_success_is_and_what_it_earns():
    said = start(org(), success_on=5).file(PACT, {"action": "extract"}).notes(PACT)
    assert "Each die that shows 5 or more is a success" in said
    assert "Every 2 successes gain 1 Material Resources." in said
