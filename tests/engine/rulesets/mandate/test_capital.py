"""Capital in reserve, committed, temporary and lent."""

import re
from collections import Counter

import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.text import plain
from engine.rulesets.mandate import RULESET
from engine.rulesets.mandate.events import Account, Lent, Worked
from tests.engine.rulesets.mandate.table import BEST, BOTCH, COURT, CULT, GUILD, Table, org
from tests.engine.suite.games import for_games

RECORD = re.compile(r"([+−]\d+) (?:(temporary|borrowed) )?Capital")


def lending(points=6, **borrower):
    """The Guild lends to the Cult, a stranger, which gets half."""
    table = Table(org(), org(**borrower), org())
    return table.file(GUILD, "transfer", target=CULT, capital=points).turn(1)


def test_the_gms_own_maximum_starts_full_and_follows_a_new_dot():
    table = Table(org(max_capital=4)).file(GUILD, "grow", asset="size").turns(3, BEST)
    assert (table[GUILD].capital, table[GUILD].maximum) == (5, 5)


def test_lost_dots_take_the_reserve_and_then_the_newest_project():
    table = Table(org()).file(GUILD, "protect", capital=4).file(GUILD, "protect", capital=5).turn()
    table.act(GM, "edit", org=GUILD, wealth=0, influence=1)
    assert [each.funds.total for each in table[GUILD].projects] == [4, 3]
    assert table[GUILD].capital == 0


def test_a_lost_dot_takes_no_capital_from_an_org_below_its_new_maximum():
    assert Table(org(capital=7)).act(GM, "edit", org=GUILD, wealth=1)[GUILD].capital == 7


def test_the_gm_cannot_overfill_a_reserve_and_a_blank_fills_it():
    table = Table(org(capital=5)).file(GUILD, "protect").turn()
    with pytest.raises(Refusal, match="maximum of 10 Capital, with 3 committed"):
        table.act(GM, "edit", org=GUILD, capital=8)
    assert table.act(GM, "edit", org=GUILD, capital=None)[GUILD].capital == 7


def test_protect_and_a_loan_to_a_stranger_commit_enough_by_default():
    table = Table(org(), org()).file(GUILD, "protect").file(GUILD, "transfer", target=CULT).turn()
    assert [each.funds.total for each in table[GUILD].projects] == [3, 2]


def test_borrowed_capital_cannot_be_lent_on():
    with pytest.raises(Refusal, match="cannot be lent on"):
        lending(capital=0).file(CULT, "transfer", target=COURT)


def test_borrowed_capital_that_is_lost_is_lost_to_both():
    table = lending(capital=1).file(CULT, "grow", asset="size").turn(BOTCH)
    assert (table[CULT].reserve.total, table.project(GUILD).funds.total) == (1, 2)
    assert "−4 Capital" in table.told(GUILD)


def test_losses_take_temporary_then_own_then_borrowed_capital():
    table = lending(capital=3, influence=1).file(CULT, "grow", asset="size", capital=5).turn(3)
    table.file(CULT, "cannibalize", asset="influence", projects=["Grow Size"]).turn(1, BEST)
    table.act(GM, "complicate", org=CULT, project="Grow Size", cost=5).turn(BEST)
    assert "−2 temporary Capital\n−2 Capital\n3 Capital back" in table.told(CULT)
    assert table.project(GUILD).funds.total == 6


def test_a_recall_takes_the_borrowers_reserve_and_then_its_newest_project():
    table = lending(10, capital=0).file(CULT, "protect", capital=2).file(CULT, "protect", capital=2)
    table.turn().act(GM, "edit", org=GUILD, wealth=0, influence=0)
    assert [each.funds.total for each in table[CULT].projects] == [2, 1]
    assert table[CULT].reserve.total == 0


@pytest.mark.parametrize(("leaver", "other"), [(GUILD, CULT), (CULT, GUILD)])
def test_a_loan_is_unwound_when_either_side_retires(leaver, other):
    table = lending().act(GM, "retire", org=leaver)
    assert (table[other].reserve.total, table[other].projects) == (10, ())


def test_capital_is_replenished_by_one_project_at_a_time():
    table = Table(org(capital=0)).file(GUILD, "replenish", amount=1)
    for _ in ("filed", "under way"):
        with pytest.raises(Refusal, match="already being replenished"):
            table.file(GUILD, "replenish")
        table.turn(1)
    assert table.turn(BEST)[GUILD].capital == 1
    assert table.file(GUILD, "replenish").turn()[GUILD].projects


def burning(table, asset):
    table.file(GUILD, "cannibalize", asset=asset, projects=["Protect Organization"])
    return table.turn(1, BEST)


def test_temporary_capital_protects_for_a_season_and_more_does_not_prolong_it():
    table = burning(Table(org(wealth=3, influence=3)).file(GUILD, "protect").turn(1), "wealth")
    assert "6 temporary Capital lapses on month 5, day 8" in table.sheet(GUILD)
    burning(table, "influence")
    assert [table.turn()[GUILD].protection for _ in range(3)] == [5, 3, 1]
    assert "−6 temporary Capital" in table.told(GUILD)


def test_temporary_capital_saved_with_no_date_lapses_a_season_later():
    table = burning(Table(org(wealth=3)).file(GUILD, "protect").turn(1), "wealth")
    undated = table[GUILD].with_project(table.project(GUILD).but(lapses={}))
    table.campaign = table.campaign.but(world=table.campaign.world.with_org(undated))
    assert [table.turn()[GUILD].protection for _ in range(3)] == [3, 3, 1]


def test_temporary_capital_stays_in_work_that_will_end():
    table = Table(org()).file(GUILD, "grow", asset="size").turn(3)
    table.file(GUILD, "cannibalize", asset="wealth", projects=["Grow Size"]).turn(1, BEST)
    assert table.turns(0, 0, 0, 0).project(GUILD).funds.temporary == 4


def holdings(world):
    held = Counter()
    for key, each in world.orgs.items():
        for funds in (each.reserve, *(project.funds for project in each.projects)):
            held[key, None] += funds.own
            held[key, "temporary"] += funds.temporary
            held[key, "borrowed"] += sum(funds.borrowed.values())
    return held


def recorded(change):
    changes = Counter()
    # What follows from a ruling that is told to nobody is recorded for the GM alone.
    untold = all(e.audience == (GM,) for e in change.facts if isinstance(e.event, Account | Lent))
    for fact in change.facts:
        holder = fact.actor if isinstance(fact.event, Worked) else fact.event.target
        seat = holder if untold else fact.audience[0]
        lines = change.campaign.words(fact).lines
        for found in filter(None, (RECORD.fullmatch(plain(line)) for line in lines)):
            changes[seat, found[2]] += int(found[1].replace("−", "-"))
    return changes


def test_every_point_of_capital_is_held_or_lost_by_a_recorded_fact():
    seen = set()

    def check(player, campaign):
        for change in player.play(campaign, resolves=10):
            before, after = campaign.world, change.campaign.world
            campaign, was, now = change.campaign, holdings(before), holdings(after)
            changes = recorded(change)
            # The GM's edit is told to whomever the GM chooses, and may set the reserve outright.
            edited = any(fact.event.kind == "edit" for fact in change.facts)
            for key, kind in was.keys() & now.keys():
                if kind or not edited:
                    assert now[key, kind] - was[key, kind] == changes[key, kind]
                    seen.add((kind, (changes[key, kind] > 0) - (changes[key, kind] < 0)))
            for key, each in after.orgs.items():
                lent = sum(loan.lent for loan in after.projects() if loan.order.aim == key)
                assert now[key, "borrowed"] == lent
                assert now[key, None] <= each.maximum

    for_games(RULESET, 8, check)
    assert seen >= {(kind, sign) for kind in (None, "temporary", "borrowed") for sign in (1, -1)}
