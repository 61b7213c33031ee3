"""Planning, intervals, endings, the GM's rulings, and what the receipt and sheet work out."""

import pytest

from engine.api.dice import Dice
from engine.api.exalted.calendar import DAY, MONTH, SEASON, WEEK
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders
from engine.rulesets.mandate import RULESET
from tests.engine.rulesets.mandate.table import BEST, BOTCH, CULT, GUILD, Table, org
from tests.engine.suite.games import for_games


def begun(*others, **answers):
    return Table(org(), *others).file(GUILD, "grow", asset="wealth", **answers)


def rule(table, action, **answers):
    return table.act(GM, action, org=GUILD, project="Grow Wealth", **answers)


def test_planning_repeats_until_it_passes_and_adds_no_progress():
    table = begun()
    assert not table.turn(2).project(GUILD).planned
    assert (table.turn(BEST).project(GUILD).planned, table.project(GUILD).progress) == (True, 0)


def test_only_successes_above_the_difficulty_count_and_failure_costs_only_time():
    table = begun().turn(3)
    assert [table.turn(n).project(GUILD).progress for n in (3, 5, 0, 4)] == [0, 2, 2, 3]
    assert table.project(GUILD).funds.total == 3


@pytest.mark.parametrize("rolls", [(BOTCH,), (3, BOTCH)])
def test_a_botch_loses_all_the_capital_even_in_planning(rolls):
    table = begun(capital=5).turns(*rolls)
    assert (table[GUILD].projects, table[GUILD].capital) == ((), 5)


def test_a_shortfall_takes_successes_and_never_botches():
    table = rule(begun().turn(3), "complicate", cost=2)
    assert [table.turn(n).project(GUILD).progress for n in (1, 6)] == [0, 1]


def test_finishing_underfunded_fails_and_returns_half_rounded_down():
    table = rule(begun().turn(3), "complicate", cost=1).turn(BEST)
    assert (table[GUILD].wealth, table[GUILD].capital) == (2, 7 + 1)


def test_capital_can_be_added_at_any_turn():
    table = rule(begun().turn(3), "complicate", cost=2)
    table.file(GUILD, "fund", project="Grow Wealth", capital=2).turn(BEST)
    assert table[GUILD].wealth == 3


def test_abandoning_is_at_once_and_forfeits_everything():
    table = begun().turn().act(GUILD, "abandon", project="Grow Wealth")
    assert (table[GUILD].projects, table[GUILD].capital) == ((), 7)


def test_a_project_whose_target_ends_first_is_refunded():
    table = begun(org()).turn(3).file(CULT, "attack_project", target=GUILD).turn(BEST)
    assert (table[CULT].projects, table[CULT].capital) == ((), 10)


def test_too_little_capital_is_refused_with_the_numbers():
    with pytest.raises(Refusal, match="needs 3 Capital, not 2"):
        begun(capital=2)
    with pytest.raises(Refusal, match="takes 3 Capital, and Guild has 2 free"):
        begun(capital=8).file(GUILD, "protect")


def test_an_order_that_has_stopped_being_legal_does_not_start():
    table = begun().act(GM, "edit", org=GUILD, capital=1).turn(BEST)
    assert "Grow Asset does not start" in table.told(GUILD)
    assert (table[GUILD].projects, table.told(PUBLIC)) == ((), "")


def test_terms_are_fixed_at_the_start_and_never_below_one():
    table = Table(org(size=0, reach=0, competence=5), org(competence=0))
    table.file(GUILD, "protect").file(GUILD, "replenish")
    table.file(GUILD, "attack_asset", target=CULT, asset="size").turn()
    table.act(GM, "edit", org=GUILD, size=5).turn()
    protect, replenish, attack = (each.terms for each in table[GUILD].projects)
    assert (protect.interval, replenish.cumulative, attack.difficulty) == (WEEK, 1, 1)


def test_rolls_go_by_date_and_then_by_age():
    table = Table(org(), org()).file(CULT, "grow", asset="size").turn()
    table.file(GUILD, "grow", asset="size").file(GUILD, "protect").turn(1, 3, 2)
    planned = [each.planned for each in table.campaign.world.projects()]
    assert planned == [False, True, True]


def test_the_gm_sets_the_shortest_interval_for_an_org_or_the_interval_of_a_project():
    table = Table(org(min_interval="season")).file(GUILD, "protect")
    table.file(GUILD, "protect", interval=40).turn()
    assert [each.due for each in table[GUILD].projects] == [SEASON, 40 * DAY]


def test_a_complication_changes_a_project_under_way():
    table = rule(begun().turn(), "complicate", dice=-2, difficulty=-1, cumulative=3, interval=7)
    fixed = table.project(GUILD).terms
    assert (fixed.pool, fixed.difficulty, fixed.cost, fixed.cumulative) == (8, 2, 2, 11)
    assert table.project(GUILD).due == MONTH + WEEK


@pytest.mark.parametrize(("forfeit", "left"), [(False, 10), (True, 7)])
def test_the_gm_can_veto_a_project(forfeit, left):
    table = rule(begun().turn(), "veto", forfeit=forfeit)
    assert (table[GUILD].projects, table[GUILD].capital) == ((), left)


def test_an_asset_above_the_house_limit_is_refused():
    with pytest.raises(Refusal, match="Size is 6, above the Highest Asset of 5"):
        Table(org(size=6))


def test_a_season_of_daily_rolls_is_a_short_report_with_every_die_kept():
    table = Table(org(), turn="season").file(GUILD, "grow", asset="size", interval=1).turn()
    [fact] = [fact for fact in table.facts if fact.dice]
    words = table.campaign.words(fact)
    assert (len(fact.dice), len(words.details), len(words.lines)) == (84, 81, 7)


def test_the_receipt_works_out_the_terms_and_the_date():
    receipt = begun().receipt(GUILD)
    for line in (
        "Commits 3 Capital, leaving 7",
        "A roll needs 3 successes\nAfter planning, extra successes must add up to 8",
        "Boss rolls 10 dice every month",
    ):
        assert line in receipt
    assert "to finish by month 5, day 28" in receipt


def test_work_that_can_never_succeed_is_flagged():
    assert "can never succeed with 2 dice" in begun(scale="elaborate", dice=-8).receipt(GUILD)
    assert "never" not in begun(scale="simple", dice=-8).receipt(GUILD)
    assert "can never succeed" in begun(dice=-9).turn().sheet(GUILD)


def test_the_sheet_shows_the_bar_the_capital_and_the_next_roll():
    sheet = begun().turns(3, 7).sheet(GUILD)
    assert "Grow Wealth\nProgress ▰▰▰▰▱▱▱▱ 4/8\nHolds 3 Capital\nRolls on month 3, day 28" in sheet


def test_a_shortfall_is_not_asked_for_again_once_it_is_filed():
    def reminder():
        slot = orders.slots(table.campaign, GUILD)[-1].key
        return orders.form_for(orders.forms(table.campaign, GUILD, slot), "fund").note

    table = begun().turn().act(GM, "complicate", org=GUILD, project="Grow Wealth", cost=3)
    table.file(GUILD, "fund", project="Grow Wealth", capital=1)
    assert orders.review(table.campaign, GUILD, "1").warnings == [
        "It will still be 2 Capital short"
    ]
    assert reminder() == "Your projects are still 2 Capital short."
    table.file(GUILD, "fund", project="Grow Wealth", capital=2)
    assert (orders.review(table.campaign, GUILD, "1").warnings, reminder()) == ([], "")
    assert "Add Capital" not in table.sheet(GUILD)


def test_projects_of_one_kind_are_numbered_and_keep_their_numbers():
    table = Table(org()).file(GUILD, "protect").file(GUILD, "protect", capital=4).turn()
    assert "begins: Protect Organization (2)" in table.told(PUBLIC)
    table.act(GUILD, "abandon", project="Protect Organization")
    table.file(GUILD, "halt", project="Protect Organization (2)").turn()
    assert "begins: Halt Protect Organization (2)" in table.told(PUBLIC)
    assert table.project(GUILD).funds.total == 4


def test_four_weekly_turns_give_the_same_world_as_one_monthly_turn():
    changed = []

    def advanced(world, length, count, dice):
        world = world.but(rules=world.rules.but(turn=length))
        for _ in range(count):
            world = RULESET.resolve(world, {}, dice).world
        return world.orgs, world.retired, world.now

    def check(player, campaign):
        for _ in range(4):
            campaign = player.after(campaign, resolves=1)
            world, dice = campaign.world, Dice(str(player.random.random()))
            monthly = advanced(world, "month", 1, dice)
            assert advanced(world, "week", 4, dice) == monthly
            changed.append(monthly[0] != world.orgs)

    for_games(RULESET, 6, check)
    assert sum(changed) > len(changed) / 2


def test_a_project_is_done_as_soon_as_the_gm_lowers_its_cumulative_to_its_progress():
    table = begun().turns(3, 7)
    assert rule(table, "complicate", cumulative=-3).project(GUILD).progress == 4
    rule(table, "complicate", cumulative=-1)
    assert (table[GUILD].wealth, table[GUILD].capital, table[GUILD].projects) == (3, 11, ())


def test_a_new_interval_for_a_paused_project_runs_from_when_it_resumes():
    table = begun(interval=60).turn().file(GUILD, "halt", project="Grow Wealth").turn()
    rule(table, "complicate", interval=35)
    table.act(GUILD, "abandon", project="Halt Grow Wealth")
    assert table.project(GUILD).due == 2 * MONTH + WEEK
