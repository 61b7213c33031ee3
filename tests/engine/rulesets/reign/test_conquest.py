import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders
from engine.rulesets.reign.conquest import reward
from tests.engine.rulesets.reign.table import ABBEY, GUILD, WOLVES, Table, company, pair
from tests.engine.table import order

HIT = pair(5)


def invaded(wolves=None, **abbey):
    """The Abbey is of size 10 unless told otherwise, and the Wolves of size 15."""
    table = Table(
        company(**wolves or {}), company(**{"might": 0, "territory": 1} | abbey), company()
    )
    return table.file(WOLVES, order("annex", ABBEY)).month(HIT)


def beaten_by_an_equal():
    return invaded(treasure=6, influence=5)


@pytest.mark.parametrize(
    ("sheet", "quality", "conquered"),
    [
        ({"might": 0, "territory": 1}, "territory", True),
        ({"sovereignty": 0, "influence": 1}, "influence", True),
        ({"territory": 1}, "territory", False),
        ({"might": 0, "treasure": 1}, "treasure", False),
        ({"might": 0, "territory": 0}, "territory", False),
    ],
)
def test_damage_conquers_when_it_leaves_two_zeros_with_territory_or_sovereignty_among_them(
    sheet, quality, conquered
):
    table = Table(company(), company(**sheet))
    table.file(WOLVES, order("unconventional", ABBEY, quality=quality)).month(HIT)
    assert table[ABBEY].conquered == conquered
    assert ("Wolves conquers Abbey" in table.told(PUBLIC)) == conquered


def test_the_reward_depends_on_the_victims_size():
    assert [reward(10, victim) for victim in (4, 5, 6, 9, 10, 11)] == [0, 0, 1, 1, 2, 2]


def test_a_victim_of_half_the_size_gives_nothing():
    table = invaded(treasure=1, influence=2)
    assert not table.prompts(WOLVES)
    assert "No spoils" in table.told(WOLVES)


def test_a_smaller_victim_gives_1_point_by_its_size_before_the_blow():
    table = invaded(treasure=1).press(WOLVES, "Claim the spoils", quality="might", second="might")
    assert (table[WOLVES].might, table[WOLVES].size) == (4, 16)
    assert not table.prompts(WOLVES)


def test_an_equal_victim_gives_1_to_each_of_two_qualities():
    table = beaten_by_an_equal()
    with pytest.raises(Refusal, match="Choose a second"):
        table.press(WOLVES, "Claim the spoils", quality="might")
    table.press(WOLVES, "Claim the spoils", quality="might", second="treasure")
    assert (table[WOLVES].might, table[WOLVES].treasure) == (4, 4)


def test_2_points_in_one_quality_need_the_gm_and_a_refusal_loses_nothing():
    table = beaten_by_an_equal().press(WOLVES, "Claim the spoils", quality="might", second="might")
    assert table[WOLVES].might == 3
    table.press(GM, "Decline").press(WOLVES, "Claim the spoils", quality="might", second="might")
    assert table.press(GM, "Agree")[WOLVES].might == 5
    assert not table.campaign.prompts


def test_spoils_cannot_pass_6():
    with pytest.raises(Refusal, match="has Might 6, and 1 more would pass 6"):
        invaded({"might": 6}).press(WOLVES, "Claim the spoils", quality="might")


def test_a_victor_with_room_for_only_one_of_its_two_points_can_take_that_one():
    table = beaten_by_an_equal()
    table.act(GM, "edit", org=WOLVES, treasure=6, influence=6, territory=6, sovereignty=6, might=5)
    assert table.press(WOLVES, "Claim the spoils", quality="might")[WOLVES].might == 6


def test_a_conquered_company_neither_acts_nor_is_acted_on_for_the_rest_of_the_month():
    table = Table(company(), company(might=0, territory=1))
    table.file(WOLVES, order("annex", ABBEY), order("raid", ABBEY))
    table.file(ABBEY, order("inform"), order("stature")).month(HIT, HIT, HIT, HIT)
    assert table[ABBEY].treasure == 3
    assert "Abbey skips: Rise in stature" in table.told(ABBEY)


def test_a_conquered_company_is_out_of_play_until_the_gm_restores_it():
    table = invaded()
    assert not orders.slots(table.campaign, ABBEY)
    with pytest.raises(Refusal, match="Choose Wolves"):
        table.file(GUILD, order("raid", "Abbey"))
    assert "rises again" in table.act(GM, "edit", org=ABBEY, territory=1).told(PUBLIC)
    assert orders.slots(table.campaign, ABBEY)


def test_the_sheet_warns_of_a_blow_that_would_conquer_and_describes_each_quality():
    sheet = Table(company(might=0, territory=1)).campaign.sheet(WOLVES)
    assert sheet.alerts == ["It is conquered outright if it loses 1 Territory."]
    assert "Territory 1: A village" in str(sheet.sections["Qualities"])


def taken_over(table):
    return table.act(GUILD, "merge", partner=WOLVES).press(WOLVES, "Merge")


def test_unclaimed_spoils_follow_a_merger():
    table = taken_over(invaded()).press(GUILD, "Claim the spoils", quality="might")
    assert (table[GUILD].might, table[GUILD].spoils) == (5, ())
    assert not table.campaign.prompts


def test_spoils_that_wait_for_the_gm_follow_a_merger():
    table = beaten_by_an_equal().press(WOLVES, "Claim the spoils", quality="might", second="might")
    taken_over(table).press(GUILD, "Claim the spoils", quality="might", second="treasure")
    assert (table[GUILD].might, table[GUILD].treasure) == (5, 5)


def test_a_merger_does_not_bring_back_spoils_that_were_claimed_or_given_up():
    for table in (
        invaded().press(WOLVES, "Claim the spoils", quality="might"),
        invaded().press(WOLVES, "Take nothing"),
    ):
        assert not taken_over(table).campaign.prompts


def test_spoils_do_not_lapse():
    table = invaded()
    for _ in range(14):
        table.month()
    assert table.press(WOLVES, "Claim the spoils", quality="might")[WOLVES].might == 4


def test_a_conquered_company_cannot_undo_its_zeros_with_spoils_or_experience():
    table = invaded({"treasure": 0, "territory": 1})
    table.act(WOLVES, "buy_level", quality="territory", narration="Settlers")
    table.file(GUILD, order("annex", WOLVES)).month(HIT)
    with pytest.raises(Refusal, match="cannot take spoils"):
        table.press(WOLVES, "Claim the spoils", quality="territory", second="treasure")
    with pytest.raises(Refusal, match="cannot gain a level"):
        table.press(GM, "Approve")
