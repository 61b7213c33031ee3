import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders, turns
from tests.engine.rulesets.etherole.table import PACT, attack, head, org, start
from tests.engine.table import order

EXTRACT, RECRUIT = order("extract"), order("recruit")
NEW_CANAL, CANAL = order("build", project="Canal", points=3), order("build", project="canal")


@pytest.mark.parametrize(
    ("cap", "pool", "human", "territory", "gain"),
    [
        ("successes", 5, 9, 9, 2),
        ("successes", 12, 5, 9, 2),
        ("successes", 12, 9, 3, 1),
        ("points", 5, 9, 9, 2),
        ("points", 12, 5, 9, 5),
        ("points", 12, 9, 3, 3),
    ],
)
def test_extraction_gives_a_point_for_two_successes_up_to_its_cap(
    cap, pool, human, territory, gain
):
    table = start(org(1, human, territory, heads=[head(mental=pool)]), extraction_cap=cap)
    assert table.file(PACT, EXTRACT).round()[PACT].material == 1 + gain


def test_only_the_org_is_told_what_capped_its_extraction():
    table = start(org(territory=2)).file(PACT, EXTRACT).round()
    assert "with 2 Territory, no more than 2 successes can count" in table.told(PACT)
    assert "Territory" not in table.told(PUBLIC)


def test_extraction_needs_territory():
    with pytest.raises(Refusal, match="no Territory to extract from"):
        start(org(territory=0)).file(PACT, EXTRACT)


def test_recruitment_rolls_social_and_leadership_and_gives_a_point_for_two_successes():
    table = start(org(heads=[head(mental=9, social=3, leadership=2)])).file(PACT, RECRUIT).round()
    assert table[PACT].human == 4 + 2


def test_the_house_dice_decide_the_successes_and_every_die_is_shown():
    table = (
        start(org(human=1, heads=[head(social=20)]), die=10, success_on=8)
        .file(PACT, RECRUIT)
        .round()
    )
    (faces,) = next(fact.dice for fact in table.facts if fact.dice)
    successes = sum(face >= 8 for face in faces)
    assert (len(faces), table[PACT].human) == (20, 1 + successes // 2)
    assert f"{' '.join(map(str, faces))} → {successes}" in table.told(PUBLIC)


def test_what_passes_12_is_wasted_and_only_the_org_is_told():
    table = start(org(human=11, heads=[head(social=6)])).file(PACT, RECRUIT).round()
    assert table[PACT].human == 12
    assert "wastes 2 Human Resources" in table.told(PACT)
    assert table.told(PUBLIC).endswith("+3 Human Resources")


@pytest.mark.parametrize("once", [EXTRACT, RECRUIT])
def test_extraction_and_recruitment_are_once_a_month(once):
    table = start(org()).file(PACT, once)
    for this_month in (
        lambda: table.file(PACT, None, once),
        lambda: table.round().file(PACT, once),
    ):
        with pytest.raises(Refusal, match="only once a month"):
            this_month()
    assert table.month().file(PACT, once).campaign.filed(PACT)


def test_the_best_open_department_rolls_unless_the_order_names_one():
    table = start(org(heads=[head(), head("Mission", social=8)]))
    assert table.file(PACT, RECRUIT).round()[PACT].human == 8
    assert table.file(PACT, RECRUIT | {"department": "office"}).round()[PACT].human == 5


@pytest.mark.parametrize(
    "any_order", [EXTRACT, RECRUIT, NEW_CANAL, attack(), order("other", narration="x")]
)
def test_every_action_needs_a_department(any_order):
    with pytest.raises(Refusal, match="has no department"):
        start(org(heads=[]), org()).file(PACT, any_order)


def test_building_spends_a_point_of_goods_for_a_point_of_the_project_and_repeats():
    table = start(org()).file(PACT, NEW_CANAL, CANAL).month()
    assert (table[PACT].material, table[PACT].project("Canal").built) == (8 - 2 - 2, 2)
    assert "finishes “Canal”" in table.file(PACT, CANAL).round().told(PUBLIC)


def test_each_point_built_needs_as_many_people():
    table = start(org(human=1)).file(PACT, NEW_CANAL).round()
    with pytest.raises(Refusal, match="has 1 Human Resources, and point 2 of “canal” needs 2"):
        table.file(PACT, CANAL)


def test_open_building_does_not_show_how_far_the_project_has_come():
    table = start(org()).file(PACT, NEW_CANAL).round()
    assert "1 of 3" in table.told(PACT)
    assert "3" not in table.told(PUBLIC)


@pytest.mark.parametrize(
    ("project", "build", "refusal"),
    [
        ({"name": "Ship", "points": 2}, CANAL, "Give its points to start it"),
        ({"name": "Canal", "points": 2}, NEW_CANAL, "already set “Canal” at 2 points"),
        ({"name": "Canal", "points": 2, "built": 2}, CANAL, "already finished"),
    ],
)
def test_a_build_order_must_fit_the_projects_in_hand(project, build, refusal):
    with pytest.raises(Refusal, match=refusal):
        start(org(projects=[project])).file(PACT, build)


def test_a_project_is_continued_without_typing_even_if_it_starts_a_round_earlier():
    campaign = start(org()).file(PACT, NEW_CANAL).campaign
    campaign = orders.file(campaign, PACT, "round2", "Continue a project", {}, by=1, gm=False)
    assert turns.resolve(campaign, Dice("")).campaign.world.orgs[PACT].project("Canal").built == 2


def test_anything_else_spends_the_point_and_asks_the_gm():
    table = start(org()).file(PACT, order("other", narration="We hold a feast")).round()
    assert "“We hold a feast”" in table.told(PUBLIC)
    assert "All are merry" in table.press(GM, "Tell what happens", reason="All are merry").told(
        PACT
    )


@pytest.mark.parametrize(("stop_at", "human"), [(3, 4), (4, 4), (6, 6), (12, 10), (None, 10)])
def test_recruiting_stops_at_the_number_given(stop_at, human):
    table = start(org(heads=[head(social=12)])).file(PACT, order("recruit", stop_at=stop_at))
    assert ("Nobody will join" in table.notes(PACT)) == (human == 4)
    table = table.round()
    assert table[PACT].human == human
    assert ("stops at" in table.told(PACT)) == (human < 10)
    assert "stops at" not in table.told(PUBLIC)
