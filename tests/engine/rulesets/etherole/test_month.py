import pytest

from engine.api.facts import GM, PUBLIC
from engine.play import orders
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, PASS, attack, head, org, start
from tests.engine.table import order

STRONG = head("Strong", mental=10)


def test_the_org_with_the_fewest_people_goes_first_then_the_least_territory():
    table = start(org(human=5, territory=1), org(human=3, territory=6), org(human=3, territory=2))
    assert "1. Old Mill\n2. Red Hand\n3. Iron Pact" in table.month().told(PUBLIC)


def test_a_full_tie_is_settled_by_a_coin_toss_that_only_the_gm_hears_of():
    months = [start(org(), org(), seed=str(seed)).month() for seed in range(12)]
    assert {"1. Iron Pact" in month.told(PUBLIC) for month in months} == {True, False}
    for month in months:
        assert ("toss: Iron Pact" in month.told(GM)) == ("1. Iron Pact" in month.told(PUBLIC))
        assert "toss" not in month.told(PACT)


def test_the_turn_order_holds_for_the_whole_month():
    table = start(org(human=1, heads=[head(social=12)]), org(human=2))
    table = table.file(PACT, order("recruit"), order("extract")).file(HAND, PASS, order("extract"))
    told = table.month().told(PUBLIC)
    assert told.index("Iron Pact extracts") < told.index("Red Hand extracts")


def test_every_overt_action_is_announced_before_any_resolves():
    table = start(org(human=2), org()).file(PACT, attack()).file(HAND, order("recruit")).round()
    assert "Iron Pact: Warfare on Red Hand\nRed Hand: Recruit\n⚔️ Iron Pact" in table.told(PUBLIC)


def test_there_is_a_round_for_each_action_point():
    table = start(org(action_points=3), org(action_points=1), org(action_points=0))
    assert [len(orders.slots(table.campaign, each)) for each in (PACT, HAND, MILL)] == [3, 1, 0]
    sections = list(dict.fromkeys(fact.section for fact in table.month().facts))
    assert sections == ["", "Round 1", "Round 2", "Round 3", "End of the month"]


def test_a_month_in_which_nobody_has_a_point_still_has_upkeep():
    table = start(org(action_points=0)).month_with_defaults()
    assert (table.campaign.phase.turn, table[PACT].material) == ("Month 2", 6)


def test_an_order_filed_ahead_waits_for_its_round():
    table = start(org()).file(PACT, PASS, order("recruit")).round()
    assert (table.campaign.phase.step, table[PACT].human) == ("Round 2", 4)
    assert table.round()[PACT].human == 5


def test_points_with_no_order_extract_once_and_then_pass():
    table = start(org())
    assert [slot.default for slot in orders.slots(table.campaign, PACT)] == ["extracts", "passes"]
    assert table.month_with_defaults()[PACT].material == 8 + 2 - 2


def test_a_point_with_no_order_passes_if_extraction_is_ordered_for_later():
    table = start(org()).file(PACT, None, order("extract")).month_with_defaults()
    assert [fact.section for fact in table.facts if "⛏️" in table.lines(fact)[0]] == ["Round 2"]


def test_a_point_with_no_order_passes_if_the_org_cannot_extract():
    table = start(org(territory=0)).month_with_defaults()
    assert "no order, so it passes" in table.told(PACT)
    assert "Extract" not in table.told(PUBLIC)


def test_departments_past_the_limit_are_closed_kept_and_reopened():
    table = start(org(3, 2, heads=[head(), STRONG])).month()
    assert "has to close Strong" in table.told(PACT)
    assert (table[PACT].pool("mental"), len(table[PACT].departments)) == (4, 2)
    table = table.file(PACT, order("recruit"), order("extract")).act(
        GM, "grant", org=PACT, asset="material"
    )
    assert "reopens Strong" in table.told(PACT)
    assert table[PACT].pool("mental") == 10


def test_the_department_limit_holds_for_the_whole_month():
    table = start(org(2, 2, heads=[head(social=12), STRONG])).file(PACT, order("recruit")).round()
    assert (table[PACT].human, table[PACT].pool("mental")) == (8, 4)
    assert table.round()[PACT].pool("mental") == 10


@pytest.mark.parametrize(("human", "left"), [(0, 8), (1, 7), (2, 7), (5, 5), (12, 2)])
def test_upkeep_is_half_the_people_rounded_up(human, left):
    assert start(org(8, human)).month()[PACT].material == left


def test_upkeep_that_cannot_be_paid_is_forgiven():
    assert start(org(1, 8)).month().ratings(PACT) == (0, 8, 4)


def test_with_desertion_unpaid_upkeep_costs_one_point_of_people():
    table = start(org(1, 8), org(4, 8), desertion=True).month()
    assert (table[PACT].human, table[HAND].human) == (7, 8)


def test_upkeep_and_bankruptcy_are_private():
    table = start(org(1), org()).month()
    for word in ("upkeep", "bankrupt"):
        assert word in table.told(PACT)
        assert word not in table.told(PUBLIC)


def test_an_org_founded_mid_month_goes_last_and_one_retired_drops_out():
    table = start(org(), org(human=9)).round().act(GM, "retire", org=PACT)
    table = table.act(GM, "found", preset="Small", name="New")
    assert table.campaign.world.turn_order == (HAND, MILL)
    assert "New pays 1 in upkeep" in table.month().told(MILL)
