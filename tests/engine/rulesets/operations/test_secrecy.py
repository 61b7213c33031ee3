"""Secrets, followed to their end."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.play import turns
from tests.engine.rulesets.operations.table import CARAVAN, CITY, CULT, Table, activity, org
from tests.engine.suite.views import view
from tests.engine.table import hits


def watched(table, seat, steps, seed=0):
    views = [view(table, seat)]
    for _ in range(steps):
        views.append(view(table._after(turns.step(table.campaign, Dice(str(seed)))), seat))
    return views


@pytest.mark.parametrize("seat", [PUBLIC, CITY, CULT])
def test_nobody_else_can_tell_long_work_from_none_not_even_an_audits_target(seat):
    def idle():
        return Table(org(size=1), org(size=4), org()).audit(CARAVAN, by=CULT, bonus=-10)

    def busy():
        return idle().audit(CITY, question="Why?").restructure("other", "Move house", goal=15)

    for seed in range(5):
        ours, none = (
            watched(each().act(GM, "edit", org=CARAVAN, secrecy=1), seat, 4, seed)
            for each in (busy, idle)
        )
        assert ours == none
    assert watched(busy(), CARAVAN, 2) != watched(idle(), CARAVAN, 2)


def _auditing(**rival):
    """The rival's one activity is secret, as its effect would tell of its Size."""
    table = Table(org(), org(**rival), wishes_stand=True)
    return table.file("allocate", by=CITY, secret=True).audit(CITY)


def test_an_audit_under_way_shows_neither_the_rivals_secrecy_nor_its_interval():
    near, far = _auditing(size=5, secrecy=0), _auditing(size=7, secrecy=20)
    assert near.receipt(CARAVAN) == far.receipt(CARAVAN)
    assert watched(near, CARAVAN, 2) == watched(far, CARAVAN, 2)


def test_a_failed_audit_shows_neither_its_difficulty_nor_its_date():
    soon, late = _auditing(size=0, secrecy=13), _auditing(size=4, secrecy=20)
    assert watched(soon, CARAVAN, 2) == watched(late, CARAVAN, 2)
    assert "It fails" in soon.told(CARAVAN)
    assert "needing 13 successes\nOn month 1, day 1" in soon.told(GM)


def test_a_secret_activity_is_not_heard_of_and_does_not_halve_an_open_one():
    others = [activity("Smuggle", "Travel", 2, secret=True), activity("Scout", "Travel", 2)]
    table = Table(org()).controlled(7).file("allocate", others=others).step()
    assert table.told(PUBLIC) == "🏛️ Caravan\nTrade · 3 successes\nScout · 2 successes"
    assert "Smuggle (secret) · 1 success" in table.told(CARAVAN)


def test_a_season_spent_in_secret_looks_like_one_in_which_nothing_was_done():
    hidden = Table(org()).controlled(6).file("allocate", secret=True).step()
    assert view(hidden, PUBLIC) == view(Table(org(maintenance=2)).season(hits(1)), PUBLIC)


def test_an_audit_finds_a_characters_pools_and_not_the_traits_behind_them():
    def audited(**traits):
        rival = org(characters=[{"name": "Oru", **traits}])
        return Table(org(), rival).audit(CITY).season(work=[hits(3)])

    charming, sly = audited(charisma=5), audited(manipulation=5)
    assert "5 to persuade" in charming.told(CARAVAN)
    assert view(charming, CARAVAN) == view(sly, CARAVAN)


def test_the_public_cannot_tell_who_allocated():
    led = Table(org()).controlled(3).file("allocate", activity="Fair").step()
    ruled = Table(org()).step(operation=hits(3)).file("decide", activity="Fair").step()
    assert view(led, PUBLIC) == view(ruled, PUBLIC)


def test_a_public_collapse_and_revival_show_no_morale():
    def seen(morale):
        table = Table(org(maintenance=9, morale=morale), org()).season()
        fall = seen_by(CITY, table.facts)
        return fall, seen_by(CITY, table.press(GM, "Revive it", morale=morale).facts)

    assert seen(1) == seen(4)
    assert [fact.about for fact in seen(1)[1]] == [(CARAVAN,)]
