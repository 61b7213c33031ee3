import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import acts, orders
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, org, start


def offered(seller=None, buyer=None, **terms):
    return start(seller or org(4), buyer or org(), org()).act(PACT, "sell", buyer=HAND, **terms)


def test_territory_sells_for_two_a_point_in_public_and_costs_no_action_point():
    table = offered(territory=2).press(HAND, "Accept")
    assert (table.ratings(PACT), table.ratings(HAND)) == ((8, 4, 2), (4, 4, 6))
    assert "2 Territory for 4 Material Resources" in table.told(PUBLIC)
    assert len(orders.owed(table.campaign, PACT)) == 2


def test_the_seller_may_name_a_price():
    assert offered(territory=2, price=1).press(HAND, "Accept")[PACT].material == 5


def test_an_offer_is_private_and_changes_nothing():
    table = offered()
    assert (table.told(MILL), table.ratings(PACT)) == ("", (4, 4, 4))


@pytest.mark.parametrize(
    ("seat", "label"), [(HAND, "Accept"), (HAND, "Decline"), (PACT, "Withdraw")]
)
def test_any_answer_closes_the_offer_for_both_sides(seat, label):
    table = offered().press(seat, label)
    assert table.campaign.prompts == {}
    assert "Iron Pact" in table.told(PACT)


def test_two_like_offers_are_answered_separately():
    table = offered().act(PACT, "sell", buyer=HAND).press(HAND, "Accept").press(HAND, "Accept")
    assert table[HAND].territory == 6


def test_an_offer_lapses_when_the_month_ends():
    assert offered().round().prompts(HAND)
    assert offered().month().campaign.prompts == {}


@pytest.mark.parametrize(
    ("terms", "refusal"), [({"territory": 5}, "cannot pay 5"), ({"price": 9}, "Ask at most 8")]
)
def test_a_seller_cannot_offer_to_pass_0_or_12(terms, refusal):
    with pytest.raises(Refusal, match=refusal):
        offered(**terms)


@pytest.mark.parametrize(
    ("buyer", "refusal"), [(org(1), "cannot pay 2"), (org(territory=12), "would pass 12")]
)
def test_only_the_buyer_learns_that_it_cannot_accept(buyer, refusal):
    table = offered(buyer=buyer)
    assert table.told(PACT) == offered().told(PACT)
    with pytest.raises(Refusal, match=refusal):
        table.press(HAND, "Accept")


@pytest.mark.parametrize("edit", [{"territory": 0}, {"material": 12}])
def test_a_sale_is_checked_again_without_telling_the_buyer_the_sellers_ratings(edit):
    with pytest.raises(Refusal, match=r"^Iron Pact can no longer make this deal\D*$"):
        offered().act(GM, "edit", org=PACT, **edit).press(HAND, "Accept")


def test_a_sale_can_end_one_bankruptcy_and_begin_another():
    table = offered(org(0), org(2)).press(HAND, "Accept")
    assert "no longer bankrupt" in table.told(PACT)
    assert "Red Hand is bankrupt" in table.told(HAND)
    assert table.month()[PACT].human == 4


def test_a_buyer_is_shown_first_that_accepting_would_bankrupt_it_and_end_its_project():
    table = offered(buyer=org(2, projects=[{"name": "Canal", "points": 3}]))
    (prompt,) = table.prompts(HAND)
    assert acts.answer_form(table.campaign, HAND, prompt.id, 0).model.look_first
    told = table.press(HAND, "Accept").told(HAND)
    assert "is bankrupt: it has no Material Resources\n“Canal” is lost for good" in told
