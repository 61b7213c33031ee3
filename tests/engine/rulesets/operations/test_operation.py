"""The Plan step: Management, control and the Operation Roll."""

import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.rulesets.operations.orders import PLAN
from tests.engine.rulesets.operations.table import BOTCH, CARAVAN, Table, intimacy, org
from tests.engine.table import hits

FEELINGS = [intimacy(each, each) for each in ("minor", "major", "defining")]


def pools(sheet, management=(), **plan):
    return Table(sheet).file("operate", **plan).step(management).pools()[0]


def test_with_no_order_it_rolls_size_and_its_highest_ability_and_nothing_else():
    table = Table(org(intimacies=FEELINGS)).step(operation=hits(3))
    assert table.pools() == [(5,)]
    assert table[CARAVAN].rolled.model_dump() == {
        "ability": "Trade",
        "successes": 3,
        "control": False,
        "spent_morale": False,
        "overspent": (),
    }


def test_it_can_roll_another_ability_or_size_alone():
    assert pools(org(), ability="travel") == (4,)
    assert pools(org(), ability="Size alone") == pools(org(abilities={})) == (2,)


@pytest.mark.parametrize(
    ("helps", "harms", "dice"),
    [
        (["minor"], [], 7),
        (["minor", "major"], [], 8),
        (["defining", "major"], [], 9),
        ([], ["minor"], 4),
        ([], ["minor", "major"], 3),
        ([], ["defining"], 2),
        (["major"], ["minor"], 7),
    ],
)
def test_the_strongest_intimacy_on_each_side_counts(helps, harms, dice):
    assert pools(org(intimacies=FEELINGS), helps=helps, harms=harms) == (dice,)


def test_the_report_names_the_intimacy_that_was_claimed():
    table = Table(org(intimacies=FEELINGS)).file("operate", helps=["minor", "major"]).step()
    assert "Size 2 + Trade 3 + major 3" in table.told(GM)


def test_an_intimacy_cannot_both_help_and_harm():
    with pytest.raises(Refusal, match="minor cannot both help and harm"):
        pools(org(intimacies=FEELINGS), helps=["minor"], harms=["minor"])


def test_management_successes_become_dice_and_at_most_double_the_pool():
    assert pools(org(), hits(3), manager="Ilsa", control=False) == (5, 8)
    assert pools(org(), hits(9), manager="Ilsa", control=False) == (5, 10)


@pytest.mark.parametrize(("rolled", "control", "dice"), [(4, True, 6), (3, True, 5), (2, False, 7)])
def test_control_spends_resistance_only_if_there_are_that_many(rolled, control, dice):
    table = Table(org(resistance=3)).file("operate", manager="Ilsa").step(hits(rolled))
    assert (table[CARAVAN].rolled.control, table.pools()) == (control, [(5, dice)])


def test_a_manager_who_does_not_try_for_control_does_not_have_it():
    table = Table(org()).file("operate", manager="Ilsa", control=False).step(hits(4))
    assert not table[CARAVAN].rolled.control


@pytest.mark.parametrize(
    ("feelings", "price"),
    [
        ([intimacy("Hate", "minor", opposes="ilsa")], 4),
        (
            [
                intimacy("Hate", "defining", opposes="Ilsa"),
                intimacy("Fear", "major", opposes="Ilsa"),
            ],
            6,
        ),
        ([intimacy("Love", "minor", favours="Ilsa")], 1),
        ([intimacy("Love", "defining", favours="Ilsa")], 0),
        ([intimacy("Love", "major", favours="Ilsa"), intimacy("Fear", "major", opposes="Ilsa")], 3),
        ([intimacy("Love", "major", favours="Oru")], 2),
    ],
)
def test_intimacies_about_the_manager_change_resistance_but_never_below_0(feelings, price):
    table = Table(org(resistance=2, intimacies=feelings)).file("operate", manager="Ilsa")
    assert f"control costs {price} success" in table.receipt(CARAVAN, PLAN)


def test_only_the_gm_gives_extra_dice_or_says_that_an_intimacy_applies():
    table = Table(org()).file("operate", manager="Ilsa", bonus=2, opposed="major")
    assert "Ilsa rolls 7 dice" in table.receipt(CARAVAN, PLAN)
    assert "control costs 3 successes." in table.receipt(CARAVAN, PLAN)
    with pytest.raises(Refusal, match="Only the GM"):
        Table(org()).file("operate", gm=False, manager="Ilsa", favoured="major")


def test_control_that_is_out_of_reach_is_flagged():
    receipt = Table(org(resistance=11)).file("operate", manager="Ilsa").receipt(CARAVAN, PLAN)
    assert "too few dice ever to take control" in receipt
    assert "\n0% to take control" in receipt


def test_merits_and_flaws_modify_dice_maintenance_resistance_and_secrecy():
    merit = {"name": "Charter", "dice": 2, "maintenance": -3, "secrecy": 1}
    sheet = org(
        maintenance=1, merits=[merit], flaws=[{"name": "Feud", "dice": -1, "resistance": 2}]
    )
    table = Table(sheet).file("operate", manager="Ilsa").audit()
    ratings = table.campaign.sheet(CARAVAN).ratings
    assert [ratings[each] for each in ("Maintenance", "Resistance", "Secrecy")] == [0, 2, 1]
    assert "control costs 2 successes." in table.receipt(CARAVAN, PLAN)
    assert table.step().pools() == [(5, 6)]


def test_one_morale_adds_one_success():
    table = Table(org()).file("operate", spend_morale=True).step(operation=hits(2))
    assert (table[CARAVAN].rolled.successes, table[CARAVAN].morale) == (3, 4)


def test_morale_that_is_not_there_cannot_be_spent():
    with pytest.raises(Refusal, match="has 0 Morale"):
        Table(org(morale=0)).file("operate", spend_morale=True)
    table = Table(org()).file("operate", spend_morale=True).act(GM, "edit", org=CARAVAN, morale=0)
    assert (table.step()[CARAVAN].rolled.successes, table[CARAVAN].morale) == (0, 0)


@pytest.mark.parametrize("botched", ["management", "operation"])
def test_a_botch_on_either_roll_is_no_successes_and_a_prompt(botched):
    table = Table(org(resistance=1)).file("operate", manager="Ilsa").step(**{botched: BOTCH})
    assert (table[CARAVAN].rolled.successes, table.pools()) == (0, [(5, 5)])
    assert len(table.prompts(GM)) == 1


@pytest.mark.parametrize("averts", [True, False])
def test_morale_averts_a_botch_unless_the_house_rule_says_not(averts):
    table = Table(org(), morale_averts_botch=averts).file("operate", spend_morale=True)
    table.step(operation=BOTCH)
    assert (table[CARAVAN].rolled.successes, len(table.prompts(GM))) == (averts, not averts)


def test_the_last_plan_is_repeated_in_one_press_without_its_morale_or_stunt():
    table = Table(org()).file(
        "operate", ability="Travel", manager="Ilsa", spend_morale=True, bonus=2
    )
    form = table.season().forms(PLAN)["As last time"]
    again = form.fill({})
    assert not form.asked(gm=False)
    assert (again.ability, again.manager, again.spend_morale, again.bonus) == (
        "Travel",
        "Ilsa",
        0,
        0,
    )
    assert "As last time" not in table.act(GM, "edit", org=CARAVAN, characters=[]).forms(PLAN)
