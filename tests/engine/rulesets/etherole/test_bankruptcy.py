import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders
from tests.engine.rulesets.etherole.table import HAND, PACT, attack, head, org, start
from tests.engine.table import order

CANAL = {"name": "Canal", "points": 3, "built": 1}
SHIP = {"name": "Ship", "points": 1, "built": 1}


def test_bankruptcy_ends_unfinished_projects_and_spares_finished_ones():
    table = start(org(2, projects=[CANAL, SHIP])).month()
    assert [project.name for project in table[PACT].projects] == ["Ship"]
    assert "“Canal” is lost for good" in table.told(PACT)


def test_a_project_finished_by_the_last_coin_counts():
    table = start(org(1)).file(PACT, order("build", project="Ship", points=1)).round()
    assert table[PACT].bankrupt
    assert table[PACT].project("Ship").finished


def raid(mental):
    table = start(org(1, heads=[head(mental=mental)], projects=[CANAL]), org())
    return table.file(PACT, attack("material", risk_material=1, capture=True)).round()


def test_a_raid_that_wins_back_its_lost_stake_is_no_bankruptcy():
    table = raid(mental=9)
    assert (table[PACT].material, len(table[PACT].projects)) == (3, 1)
    assert "bankrupt" not in table.told(PACT)


def test_a_raid_that_ends_with_nothing_is_a_bankruptcy():
    table = raid(mental=4)
    assert (table[PACT].material, table[PACT].projects) == (0, ())


def test_the_gms_edit_can_bankrupt_an_org():
    table = start(org(projects=[CANAL])).act(GM, "edit", org=PACT, material=0)
    assert table[PACT].projects == ()
    assert "is bankrupt" in table.told(PACT)


def test_an_org_collapses_after_a_whole_month_without_gaining_anything():
    table = start(org(2)).month()
    assert table.ratings(PACT) == (0, 4, 4)
    table = table.month()
    assert table.ratings(PACT) == (0, 0, 4)
    assert "Iron Pact collapses" in table.told(PUBLIC)
    assert "collapses" not in table.month().told(PUBLIC)


def test_an_org_founded_with_nothing_has_only_its_first_month():
    assert start(org(0)).month()[PACT].human == 0


def test_any_gain_averts_the_collapse_and_reaching_zero_again_starts_a_new_month_of_grace():
    table = start(org(0)).file(PACT, order("extract")).month()
    assert table.ratings(PACT) == (0, 4, 4)
    assert table.month()[PACT].human == 0


def test_an_extraction_that_yields_nothing_does_not_avert_the_collapse():
    table = start(org(0, heads=[head(mental=1)])).file(PACT, order("extract")).month()
    assert table[PACT].human == 0


def test_a_collapsed_org_can_sell_land_and_then_recruit():
    table = start(org(0), org()).month()
    assert orders.owed(table.campaign, PACT) == []
    with pytest.raises(Refusal, match="no open department"):
        table.file(PACT, order("recruit"))
    table = table.act(PACT, "sell", buyer=HAND).press(HAND, "Accept")
    assert table.file(PACT, order("recruit")).month().ratings(PACT) == (1, 1, 3)


@pytest.mark.parametrize(
    ("sheet", "alert"),
    [
        (org(0), "Bankrupt. Gain 1 Material Resources this month"),
        (org(0, 0), "Sell Territory to start again"),
        (org(2), "Upkeep means bankruptcy this month, unless it gains 1"),
    ],
)
def test_the_sheet_leads_with_the_danger(sheet, alert):
    table = start(sheet, org(3))
    assert alert in table.campaign.sheet(PACT).alerts[0]
    assert table.campaign.sheet(HAND).alerts == []


@pytest.mark.parametrize(
    ("projects", "at_stake"),
    [
        ([CANAL, SHIP], "“Canal”"),
        ([CANAL, CANAL | {"name": "Keep"}], "“Canal” and 1 other project"),
    ],
)
def test_the_warning_names_the_projects_at_stake(projects, at_stake):
    assert f"the loss of {at_stake}, unless" in start(org(2, projects=projects)).sheet(PACT)


@pytest.mark.parametrize(
    ("sheets", "advice"),
    [
        ([org(1, 8), org()], "can extract 2 at most. Sell Territory or let people go."),
        ([org(1, 8)], "4 Material Resources short, and as it stands can extract 2 at most. Let"),
        ([org(1, 8, 0), org()], "can extract nothing. Capture some from a rival, or ask the GM."),
        ([org(0, 1), org()], "can extract nothing. Sell Territory."),
    ],
)
def test_the_warning_offers_only_ways_out_that_are_within_reach(sheets, advice):
    assert advice in start(*sheets).sheet(PACT)


def test_the_warning_does_not_count_on_a_second_extraction():
    table = start(org(1, heads=[head(mental=2)]), org()).file(PACT, order("extract")).round()
    assert "can extract nothing. Sell Territory." in table.sheet(PACT)
