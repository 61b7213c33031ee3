"""Restructuring, from an hour a roll to years."""

from statistics import fmean, stdev

import pytest

from engine.api.dice import Dice
from engine.api.exalted.calendar import DAY, HOUR, MONTH, SEASON, WEEK, YEAR
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.play import orders, turns
from engine.rulesets.operations.chances import forecast
from engine.rulesets.operations.chart import interval
from engine.rulesets.operations.org import MAX_WORK
from tests.engine.rulesets.operations import promises
from tests.engine.rulesets.operations.table import (
    BOTCH,
    CARAVAN,
    ILSA,
    Table,
    intimacy,
    loaded,
    org,
)
from tests.engine.table import hits

FAST = [hits(10)]


def progress(table):
    return [each.progress for each in table[CARAVAN].restructurings]


def test_chart_a_runs_from_an_hour_and_then_grows_fourfold():
    chart = [0, HOUR, DAY, WEEK, MONTH, SEASON, YEAR, 4 * YEAR, 16 * YEAR, 64 * YEAR]
    assert [interval(size) for size in range(-1, 9)] == chart


def test_a_roll_that_meets_resistance_adds_its_excess_and_1():
    table = Table(org(size=3, resistance=2)).restructure()
    table.season(work=[hits(1), hits(2), hits(5)])
    assert progress(table) == [0 + 1 + 4]
    assert "▰▱▱▱▱▱▱▱ 5/40 progress\nNext roll: month 4, day 28" in table.sheet(CARAVAN)


def test_it_rolls_when_its_time_falls_due_across_seasons():
    table = Table(org(size=5)).restructure()
    made = [progress(table.season(work=[hits(2)])) for _ in range(10)]
    assert made == [[0]] * 4 + [[3]] * 5 + [[6]]


def test_an_org_that_shrinks_is_not_owed_the_rolls_of_past_seasons():
    table = Table(org(size=5)).restructure().season().season()
    table.act(GM, "edit", org=CARAVAN, size=3).season(work=[hits(1)])
    assert progress(table) == [3 * 2]


def test_a_botch_loses_the_progress_and_ends_the_attempt():
    table = Table(org()).restructure().season(work=[hits(9), BOTCH, hits(9)])
    assert (progress(table), table[CARAVAN].abilities["Trade"]) == ([], 3)
    assert "2 rolls" in table.told(CARAVAN)
    assert "Botched on month 1, day 14" in table.told(CARAVAN)


def test_intimacies_take_the_best_social_pool_and_the_rest_take_intelligence_and_bureaucracy():
    sly = ILSA | {"charisma": 1, "manipulation": 4, "presence": 3}
    table = Table(org(characters=[sly])).restructure("instil", "Thrift").restructure()
    assert "Manipulation 4 + Presence 3" in table.receipt(CARAVAN, "1")
    assert "Intelligence 3 + Bureaucracy 2" in table.receipt(CARAVAN, "2")
    assert "Charisma 5 + Bureaucracy 2" in Table(org()).restructure("instil", "A").receipt(CARAVAN)


@pytest.mark.parametrize(
    ("standing", "terms"),
    [
        ("major", "Resistance 1)\nA roll takes 1 week"),
        ("outsider", "Resistance 3)\nA roll takes 1 season"),
    ],
)
def test_an_outsider_adds_2_to_resistance_and_size(standing, terms):
    table = Table(org(resistance=1, characters=[ILSA | {"standing": standing}])).restructure()
    assert terms in table.receipt(CARAVAN)


@pytest.mark.parametrize(
    ("change", "before", "goal", "after"),
    [
        ("instil", [], 15, ["minor"]),
        ("strengthen", ["minor"], 40, ["major"]),
        ("strengthen", ["major"], 100, ["defining"]),
        ("weaken", ["defining"], 100, ["major"]),
        ("weaken", ["major"], 40, ["minor"]),
        ("weaken", ["minor"], 15, []),
    ],
)
def test_an_intimacy_moves_one_step_for_its_goal(change, before, goal, after):
    table = Table(org(intimacies=[intimacy("Thrift", each) for each in before]))
    assert f"goal: {goal} progress\n" in table.restructure(change, "Thrift").receipt(CARAVAN)
    assert [each.strength for each in table.season(work=FAST)[CARAVAN].intimacies] == after


@pytest.mark.parametrize(("higher", "goal"), [(1, 15), (2, 15), (3, 40), (4, 40), (5, 100)])
def test_an_ability_moves_a_dot_priced_by_the_higher_rating(higher, goal):
    low, high = {"War": higher - 1} if higher > 1 else {}, {"War": higher}
    for change, before, after in ("raise" if low else "learn", low, high), ("lower", high, low):
        table = Table(org(abilities=before)).restructure(change, "War")
        assert f"goal: {goal} progress\n" in table.receipt(CARAVAN)
        assert table.season(work=FAST)[CARAVAN].abilities == after


def test_completion_prompts_the_gm_for_who_objects():
    table = Table(org()).restructure().season(work=FAST)
    assert "Done on month 1, day 28\nSomeone may object" in table.told(GM)
    assert len(table.prompts(GM)) == 1


def test_anything_else_waits_for_the_gm_to_set_its_goal():
    table = Table(org(size=3)).restructure("other", "Move house").season(work=FAST)
    assert "waits for the GM" in table.sheet(CARAVAN)
    assert progress(table) == [0]
    table.press(GM, "Set its goal", goal=40).season(work=FAST)
    assert progress(table) == [33]
    with pytest.raises(Refusal, match="already has 33"):
        table.act(GM, "goal", org=CARAVAN, work="Move house", goal=33)
    assert "Move house\n🎲 10 10 10 10 10 → 10" in table.season(work=FAST).told(CARAVAN)
    assert "Done" in table.told(CARAVAN)


@pytest.mark.parametrize(
    ("change", "name", "problem"),
    [
        ("lower", "Trade", "already being restructured"),
        ("learn", "travel", "already on the sheet"),
        ("raise", "War", "cannot be “War”"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change, name, problem):
    table = Table(org(abilities={"Trade": 3, "Travel": 2, "War": 5})).restructure()
    with pytest.raises(Refusal, match=problem):
        table.restructure(change, name)


def test_two_new_abilities_cannot_share_the_last_place_on_the_sheet():
    table = Table(org(abilities={str(n): 1 for n in range(24)}))
    table.restructure("learn", "War").restructure("learn", "Art").season(work=FAST)
    assert len(table[CARAVAN].abilities) == 25
    assert "no room for Art" in table.told(CARAVAN)


def test_an_org_has_only_so_much_long_work_at_once():
    table = Table(org(size=5))
    for _ in range(MAX_WORK):
        table.restructure("learn", f"Art {_}")
    assert not [s for s in orders.slots(table.season().campaign, CARAVAN) if s.key.isdecimal()]


@pytest.mark.parametrize("edit", [{"characters": []}, {"abilities": {"Trade": 4}}])
def test_work_that_loses_its_character_or_its_point_is_dropped_and_the_org_is_told(edit):
    table = Table(org(size=5)).restructure().season().act(GM, "edit", org=CARAVAN, **edit)
    assert progress(table) == []
    assert "drops Trade 3 → 4" in table.told(CARAVAN)


def test_work_that_has_lost_its_point_before_it_begins_is_dropped_without_levels():
    table = Table(org(intimacies=[intimacy("Thrift", "major")])).restructure("strengthen", "Thrift")
    table.act(GM, "edit", org=CARAVAN, intimacies=[intimacy("Thrift", "defining")])
    assert "drops a restructuring\nThrift can go no higher." in table.step().told(CARAVAN)


def test_work_can_be_abandoned():
    table = Table(org(size=5)).restructure().audit(bonus=1).step()
    assert progress(table.act(CARAVAN, "abandon", work="Trade 3 → 4")) == []
    assert "Its 0 progress is lost" in table.told(CARAVAN)
    assert not table.act(CARAVAN, "abandon", work="Audit of Caravan")[CARAVAN].audits


def test_work_that_can_never_succeed_is_flagged_before_filing_and_is_not_rolled():
    table = Table(org(size=0, resistance=11))
    form = table.forms("1")["Restructure"].pick("raise")
    assert form.look_first
    assert "Can never succeed" in form.question("character").choices[0].hint
    assert "needs 11 successes, and 5 dice can make 10" in table.restructure().receipt(CARAVAN)
    assert table.season().pools() == []
    assert "never succeed" in table.sheet(CARAVAN)
    assert table.act(GM, "edit", org=CARAVAN, resistance=10).season().pools()


def test_a_season_of_hourly_rolls_is_a_short_report_with_every_die_in_the_history():
    table = Table(org(size=0, resistance=10)).restructure().season()
    fact = table.facts[-1]
    words = table.campaign.words(fact)
    assert (len(words.lines), len(words.brief)) == (5, 2)
    assert "2016 rolls" in words.lines[2]
    assert len(fact.dice) == len(words.details) == SEASON


def test_a_roll_with_no_successes_makes_no_progress_even_against_resistance_0():
    table = Table(org(size=3)).restructure().season(work=[hits(0), hits(1), hits(0)])
    assert progress(table) == [0 + 2 + 0]


def test_no_dice_raise_nothing():
    idle = {"name": "Ilsa", "intelligence": 0}
    table = Table(org(size=0, characters=[idle])).restructure()
    assert "never succeed" in orders.review(table.campaign, CARAVAN, "1").warnings[0]
    assert (progress(table.season()), table[CARAVAN].abilities["Trade"]) == ([0], 3)


def test_one_die_against_resistance_0_finishes_only_if_it_succeeds_before_it_botches():
    """Four faces succeed and one botches. The other five change nothing."""
    assert forecast(1, 0, 1) == pytest.approx((4 / 5, 2))


def test_the_form_gives_the_finishing_date_of_work_that_is_all_but_certain():
    table = Table(org(size=4)).restructure(goal=1, bonus=10)
    assert "over 99% to finish before a botch" in table.receipt(CARAVAN)
    assert "Likely done: month 3, day 28 (season 1)" in table.receipt(CARAVAN)
    assert "Done on month 3, day 28" in table.season(work=FAST).told(CARAVAN)


def test_the_forecast_number_of_rolls_is_that_of_the_attempts_that_finish():
    start = Table(org(size=0, resistance=3)).restructure("learn", "War").step().campaign
    ends = [turns.step(start, Dice(str(seed))).facts[-1] for seed in range(500)]
    rolls = [len(fact.dice) for fact in ends if fact.prompt]
    assert abs(fmean(rolls) - forecast(5, 3, 15).rolls) < 3.5 * stdev(rolls) / len(rolls) ** 0.5


def test_a_chance_too_small_for_a_float_still_has_a_forecast():
    assert "under 1% to finish" in Table(org(resistance=10)).restructure(goal=500).receipt(CARAVAN)


def test_progress_against_resistance_0_is_what_the_receipt_said():
    before = Table(org(size=3)).restructure().campaign.but(pace="turn")
    done = turns.resolve(before, loaded(work=[hits(0), hits(2)]))
    assert "the successes that a roll needs" in list(promises.check(before, CARAVAN, done))
