"""Each of the eleven Leadership Actions, from start to effect."""

import pytest

from engine.api.exalted.calendar import DAY, MONTH, WEEK
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.mandate.table import BEST, BOTCH, COURT, CULT, GUILD, Table, org


def terms(table, who=GUILD, place=-1):
    fixed = table.project(who, place).terms
    return fixed.difficulty, fixed.cumulative, fixed.interval


def growing(*others, **rules):
    """The Guild has planned to grow its Wealth: difficulty 3, cumulative 8."""
    return Table(org(), *others, **rules).file(GUILD, "grow", asset="wealth").turn(3)


@pytest.mark.parametrize(
    ("scale", "difficulty"), [("simple", 3), ("elaborate", 4), ("ambitious", 5)]
)
def test_growing_raises_an_asset_and_capital_with_it(scale, difficulty):
    table = Table(org(size=3)).file(GUILD, "grow", asset="wealth", scale=scale).turn(BEST)
    assert terms(table) == (difficulty, 3 + 5 - 2 + 3, MONTH)
    table.turn(difficulty + 9)
    assert (table[GUILD].wealth, table[GUILD].capital, table[GUILD].maximum) == (3, 12, 12)


def test_growing_no_asset_asks_the_gm_who_can_add_a_special_asset():
    table = Table(org()).file(GUILD, "grow", text="A jade mine").turn(3)
    assert terms(table) == (3, 5, MONTH)
    assert "A jade mine" in table.turn(BEST).told(GM)
    table.press(GM, "Add a Special Asset", name="Jade mine")
    assert (table[GUILD].special_assets, table[GUILD].maximum) == (("Jade mine",), 10)


def test_an_asset_grows_one_dot_at_a_time_up_to_the_house_limit():
    table = Table(org(size=3), max_asset=3).file(GUILD, "grow", asset="wealth")
    for asset in ("wealth", "size"):
        with pytest.raises(Refusal, match="Choose Influence, Competence or Reach"):
            table.file(GUILD, "grow", asset=asset)


def test_attacking_an_asset_takes_a_dot_and_the_capital_that_it_gave():
    table = Table(org(competence=1), org(size=3, competence=4, wealth=5))
    table.file(GUILD, "attack_asset", target=CULT, asset="wealth", capital=4).turn(4)
    assert terms(table) == (4, 3 + 2 + 5 - 1, MONTH)
    table.turn(BEST)
    assert (table[CULT].wealth, table[CULT].capital, table[GUILD].capital) == (4, 15, 9)
    assert "Attacked by Guild\n−1 Wealth, now 4\n−1 Capital" in table.told(CULT)


def test_an_asset_at_zero_loses_nothing_and_the_attacker_is_not_told():
    table = Table(org(), org(wealth=0)).file(GUILD, "attack_asset", target=CULT, asset="wealth")
    table.turns(2, BEST)
    assert (table[CULT].wealth, table[CULT].capital) == (0, 8)
    assert "No Wealth" in table.told(CULT)
    assert "No Wealth" not in table.told(GUILD)


def test_cannibalizing_burns_a_dot_for_temporary_capital_that_never_returns():
    table = growing()
    table.file(GUILD, "cannibalize", asset="influence", projects=["Grow Wealth"]).turn(1)
    assert terms(table) == (1, 5, 4 * DAY)
    table.turn(BEST)
    assert (table[GUILD].influence, table[GUILD].capital) == (1, 6)
    assert (table.project(GUILD).funds.temporary, table.project(GUILD).funds.own) == (4, 3)
    assert "−4 temporary Capital" in table.turn(BEST).told(GUILD)
    assert table[GUILD].capital == table[GUILD].maximum == 10


def test_temporary_capital_goes_to_the_neediest_project_first():
    table = growing().file(GUILD, "grow", asset="size", capital=5).turn()
    table.file(GUILD, "cannibalize", asset="reach", projects=["Grow Wealth", "Grow Size"])
    table.turn(1, BEST)
    assert [each.funds.temporary for each in table[GUILD].projects] == [3, 1]


def test_reassigning_moves_a_dot_and_leaves_capital_alone():
    table = Table(org(size=4)).file(GUILD, "reallocate", asset="size", to="wealth").turn(3)
    assert terms(table) == (3, 3 + 6 - 2, MONTH)
    table.turn(BEST)
    assert (table[GUILD].size, table[GUILD].wealth, table[GUILD].capital) == (3, 3, 12)


def test_moving_rewrites_where_the_reach_lies():
    table = Table(org(reach=4)).file(GUILD, "reallocate", way="move", text="Isles", complex=True)
    assert terms(table.turn(5)) == (5, 3 + 8 - 2, MONTH)
    assert (table.turn(BEST)[GUILD].ground, table[GUILD].reach) == ("Isles", 4)


def test_halting_pauses_a_project_and_then_reclaims_all_its_capital():
    table = growing().file(GUILD, "halt", project="Grow Wealth").turn(2, 0, 0, 0, BEST)
    assert terms(table) == (2, 3 + 2 - 2, WEEK)
    assert table.project(GUILD).progress == 0
    table.turn(5)
    assert (table[GUILD].projects, table[GUILD].capital, table[GUILD].wealth) == ((), 10, 2)


def test_a_fully_committed_org_halts_on_its_targets_capital():
    table = Table(org()).file(GUILD, "protect", capital=10).turn(1)
    table.file(GUILD, "halt", project="Protect Organization").turn(2)
    assert [each.funds.total for each in table[GUILD].projects] == [8, 2]
    assert table.turn(BEST)[GUILD].capital == 10


def test_a_botched_halt_lets_its_target_resume_where_it_paused():
    table = growing().file(GUILD, "halt", project="Grow Wealth").turn(0, BOTCH)
    assert table.project(GUILD).due == 2 * MONTH + 2 * WEEK


def test_attacks_on_a_project_raise_its_cost_and_stack():
    table = growing(org(competence=3), org(competence=1))
    for attacker in (CULT, COURT):
        table.file(attacker, "attack_project", target=GUILD)
    assert terms(table.turn(0, 2, 2), CULT) == (2, 4 - 3, MONTH)
    table.turn(0, BEST, BEST)
    assert table.project(GUILD).terms.cost == 3 + 3 + 1
    assert "Grow Wealth is 4 Capital short" in table.sheet(GUILD)


def test_contests_roll_just_before_their_target_and_add_up():
    table = growing(org(), org())
    for rival in (CULT, COURT):
        table.file(rival, "contest", target=GUILD)
    assert terms(table.turn(0, 2, 2), CULT) == (2, None, MONTH)
    table.turn(4, 3, 8)
    assert table.project(GUILD).progress == 8 - 2 - 1 - 3
    assert "less 3 as it is contested" in table.told(GUILD)
    table.turn(0, 0, BEST)
    assert (table[CULT].projects, table[CULT].capital) == ((), 10)


def test_replenishing_needs_no_capital_and_stops_at_the_maximum():
    table = Table(org(capital=0), org(capital=8)).file(CULT, "protect")
    for who in (GUILD, CULT):
        table.file(who, "replenish", amount=4)
    assert terms(table.turn(1, 4, 4)) == (4, 5, MONTH)
    table.turn(BEST, BEST)
    assert (table[GUILD].capital, table[CULT].capital) == (4, 10 - 3)


@pytest.mark.parametrize(
    ("lender", "borrower", "lent"),
    [
        ({}, {}, 2),
        ({"partners": ["Cult"]}, {}, 5),
        ({"parent": "Cult"}, {}, 5),
        ({}, {"parent": "Guild"}, 5),
    ],
)
def test_a_transfer_lends_until_halted_and_strangers_get_half(lender, borrower, lent):
    table = Table(org(competence=3, **lender), org(**borrower))
    table.file(GUILD, "transfer", target=CULT, capital=5).turn(1)
    assert terms(table) == (1, None, 3 * WEEK)
    assert table.turn(BOTCH)[CULT].reserve.total == 10 + lent
    table.file(GUILD, "halt", project="Lend to Cult").turn(2, BEST)
    assert (table[GUILD].capital, table[CULT].reserve.total) == (11, 10)


@pytest.mark.parametrize(
    "attack", [{"action": "attack_asset", "asset": "size"}, {"action": "attack_project"}]
)
def test_protection_takes_a_success_from_attacks_for_every_three_capital(attack):
    table = Table(org(size=3), org()).file(GUILD, "protect", capital=8).turn(1)
    assert terms(table) == (1, None, 3 * WEEK)
    table.file(CULT, target=GUILD, **attack).turn(3)
    assert "less 2 for their protection" in table.told(GM)
    assert not table.project(CULT).planned
    assert table.turn(4).project(CULT).planned


def test_protection_does_not_hinder_a_contest():
    table = growing(org()).file(GUILD, "protect", capital=6).turn(1)
    assert table.file(CULT, "contest", target=GUILD).turn(0, 2).project(CULT).planned


@pytest.mark.parametrize(
    ("answers", "difficulty", "field", "value"),
    [
        ({"goal": "add_intimacy", "text": "Jade"}, 3, "intimacies", ("Gold", "Jade")),
        (
            {"goal": "alter_intimacy", "intimacy": "Gold", "text": "Jade"},
            3,
            "intimacies",
            ("Jade",),
        ),
        ({"goal": "remove_intimacy", "intimacy": "Gold"}, 3, "intimacies", ()),
        ({"goal": "motivation", "text": "Rule"}, 5, "motivation", "Rule"),
    ],
)
def test_shifting_policy_rewrites_it_in_private(answers, difficulty, field, value):
    table = Table(org(intimacies=["Gold"])).file(GUILD, "shift", **answers).turn(BEST)
    assert terms(table) == (difficulty, 4, WEEK)
    assert getattr(table.turn(BEST)[GUILD], field) == value
    assert table.told(PUBLIC) == "✅ Guild completes: Shift Policy"
