import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.rulesets.etherole import RULESET
from tests.engine.rulesets.etherole.table import HAND, PACT, head, org, start


@pytest.mark.parametrize(
    ("material", "human", "limit"), [(0, 0, 0), (1, 0, 1), (2, 2, 1), (3, 2, 2), (12, 12, 6)]
)
def test_the_department_limit_is_a_quarter_of_people_and_goods_rounded_up(material, human, limit):
    assert start(org(material, human))[PACT].department_limit == limit


@pytest.mark.parametrize("rating", [-1, 13])
def test_ratings_run_from_0_to_12(rating):
    with pytest.raises(Refusal, match="material must be at"):
        start(org(material=rating))


def test_a_head_may_have_other_traits_and_they_are_written_back_the_same_way():
    table = start(org(heads=[head(physical=5)]))
    (written,) = RULESET.record(table.campaign.known(PACT))["departments"]
    assert written == head(physical=5) | {"head": "", "open": True}


def test_a_misspelt_core_trait_is_not_taken_for_another_trait():
    with pytest.raises(Refusal, match=r"mentl is not a known key. Try mental"):
        start(org(heads=[{"name": "Office", "mentl": 3, "social": 2, "leadership": 2}]))


def test_a_head_cannot_have_a_trait_twice():
    with pytest.raises(Refusal, match="has one trait twice"):
        start(org(heads=[head(Mental=9)]))


def test_a_die_must_be_able_to_succeed():
    with pytest.raises(Refusal, match=r"A d6 cannot succeed on 7. Choose 1 to 6"):
        start(org(), success_on=7)


def test_a_project_cannot_be_built_past_its_size():
    with pytest.raises(Refusal, match="has 3 of 2 points built"):
        start(org(projects=[{"name": "Canal", "points": 2, "built": 3}]))


def test_rivals_ratings_are_hidden_unless_the_sheets_are_open():
    def seen(**rules):
        return start(org(), org(5, 6, 7), **rules).campaign.known(PACT).rivals[HAND].ratings

    assert seen() == {}
    assert list(seen(sheets="open").values()) == [5, 6, 7]


def test_the_sheet_shows_expected_income_beside_upkeep():
    sheet = start(org(human=5, heads=[head(mental=2)]), success_on=4).campaign.sheet(PACT)
    assert sheet.sections["This month"] == [
        "Upkeep costs 3 Material Resources",
        "Extracting yields 0.2 on average",
    ]


@pytest.mark.parametrize("economy", ["successes", "points"])
@pytest.mark.parametrize("preset", RULESET.presets, ids=lambda preset: preset.label)
def test_a_preset_needs_only_a_name_pays_its_way_and_has_something_to_build(preset, economy):
    table = start(extraction_cap=economy, success_on=4)
    campaign = table.act(GM, "found", preset=preset.label, name="New").campaign
    assert campaign.sheet(PACT).doomed == ""
    assert campaign.known(PACT).own.open_departments == campaign.known(PACT).own.departments
    assert campaign.aims_of(PACT).agenda[0].build


@pytest.mark.parametrize(
    ("sheet", "economy", "warning"),
    [
        (
            org(6, 3, 4, heads=[head(mental=12)]),
            "successes",
            "6 months. Give it 4 Human Resources.",
        ),
        (org(6, 4, 1, heads=[head(mental=12)]), "points", "6 months. Give it 3 Territory."),
        (org(6, 4, 4), "points", "Give it a head whose Mental and Leadership add up to 12."),
        (org(heads=[]), "points", "so it cannot act or earn. Give it one."),
    ],
)
def test_a_sheet_that_cannot_pay_its_upkeep_is_doomed_and_told_its_cure(sheet, economy, warning):
    campaign = start(sheet, extraction_cap=economy, success_on=4).campaign
    assert campaign.sheet(PACT).doomed.endswith(warning)
