import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.rulesets.reign.merging import combined
from tests.engine.rulesets.reign.table import ABBEY, GUILD, WOLVES, Table, company, pair
from tests.engine.table import order


def three(**abbey):
    return Table(company(), company(**abbey), company())


def test_equal_qualities_give_1_more_and_unequal_ones_the_higher():
    assert [combined(*both) for both in [(2, 2), (0, 0), (6, 6), (1, 4), (4, 0)]] == [3, 0, 6, 4, 4]


def test_a_merger_needs_both_sides_and_is_then_public():
    table = three(might=5, treasure=1).act(WOLVES, "merge", partner=ABBEY, name="Wolf Abbey")
    assert ABBEY in table.campaign.world.orgs
    assert not table.told(GUILD)
    table.press(ABBEY, "Merge")
    assert list(table[WOLVES].ratings.values()) == [5, 3, 4, 4, 4]
    assert table.campaign.world.heir_of(ABBEY) == WOLVES
    assert table.told(PUBLIC).startswith("🤝 Wolves and Abbey merge\nThey are now Wolf Abbey")
    assert not table.campaign.prompts


@pytest.mark.parametrize(("grudging", "answer"), [(True, "Merge"), (False, "Merge grudgingly")])
@pytest.mark.parametrize(("theirs", "sovereignty"), [(3, 2), (5, 4)])
def test_a_grudge_on_either_side_gives_the_higher_sovereignty_less_1(
    grudging, answer, theirs, sovereignty
):
    table = three(sovereignty=theirs).act(WOLVES, "merge", partner=ABBEY, grudging=grudging)
    assert table.press(ABBEY, answer)[WOLVES].sovereignty == sovereignty


@pytest.mark.parametrize(("seat", "answer"), [(ABBEY, "Decline"), (WOLVES, "Withdraw")])
def test_either_side_can_call_it_off(seat, answer):
    table = three().act(WOLVES, "merge", partner=ABBEY).press(seat, answer)
    assert not table.campaign.prompts
    assert len(table.campaign.world.orgs) == 3


def test_a_merger_waits_while_declared_actions_are_unresolved():
    table = three().act(WOLVES, "merge", partner=ABBEY).step()
    with pytest.raises(Refusal, match="Merge next month"):
        table.press(ABBEY, "Merge")
    assert ABBEY in table.step().press(ABBEY, "Merge").campaign.world.retired


def test_the_new_name_may_be_the_partners_but_not_a_third_companys():
    with pytest.raises(Refusal, match="already an org called Guild"):
        three().act(WOLVES, "merge", partner=ABBEY, name="guild")
    table = three().act(WOLVES, "merge", partner=ABBEY, name="Abbey").press(ABBEY, "Merge")
    assert table[WOLVES].name == "Abbey"


def test_assets_and_spies_carry_over():
    table = three(assets=[{"name": "Walls", "circumstance": "At home"}])
    table.file(ABBEY, order("plant_spy", GUILD), order("plant_spy", WOLVES))
    table.file(GUILD, order("plant_spy", ABBEY)).month(*[pair(5)] * 3)
    table.act(WOLVES, "merge", partner=ABBEY).press(ABBEY, "Merge")
    assert table[WOLVES].asset("Walls")
    assert (table[WOLVES].spies, table[GUILD].spies) == ({GUILD: 1}, {WOLVES: 1})


def test_a_proposal_lapses_when_its_proposer_leaves():
    assert (
        not three().act(WOLVES, "merge", partner=ABBEY).act(GM, "retire", org=WOLVES).prompts(ABBEY)
    )


def test_everyone_whose_prompt_lapses_with_the_partner_is_told():
    table = three().act(WOLVES, "merge", partner=ABBEY)
    assert "Abbey's orders, and its open requests to the GM, would lapse" in table.told(ABBEY)
    table.act(GUILD, "merge", partner=ABBEY).press(ABBEY, "Merge")
    assert "Any other merger proposed with Abbey is off" in table.told(GUILD)
    assert "Anything that Abbey had asked the GM must be asked again" in table.told(WOLVES)


def test_of_two_assets_with_one_name_the_stronger_is_kept_and_the_company_is_told():
    def walls(dice):
        return company(assets=[{"name": "Walls", "circumstance": "At home", "dice": dice}])

    table = Table(walls(1), walls(2)).act(WOLVES, "merge", partner=ABBEY).press(ABBEY, "Merge")
    assert [asset.dice for asset in table[WOLVES].assets] == [2]
    assert "Both had Walls" in table.told(WOLVES)
