"""Dossiers and standings. Every die succeeds, so a pool of 9 sees through one of 4."""

from dataclasses import replace

import pytest

from engine.api.facts import GM, PUBLIC
from engine.api.world import Sighting
from engine.base.text import plain
from engine.play import standings
from engine.play.campaign import Campaign
from engine.play.dossier import BY_US, DEEDS, NEWS, TO_US, dossier
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, attack, head, org, start
from tests.engine.table import order

SHARP, DULL = [head(mental=5, social=5, leadership=4)], [head(mental=1, social=1)]


def told(table, seat, rival, turns=None):
    parts = dossier(table.campaign, seat, rival, turns or [(1, table.facts)]).parts
    return {
        part.heading: plain("\n".join(line for item in part.items for line in item.lines))
        for part in parts
    }


def test_one_attack_is_filed_under_what_it_means_to_each_reader():
    table = start(org(), org(heads=DULL), org()).file(PACT, attack()).month()

    for seat, rival, heading in [
        (HAND, PACT, TO_US),
        (PACT, HAND, BY_US),
        (MILL, PACT, DEEDS),
        (PUBLIC, PACT, DEEDS),
    ]:
        assert list(told(table, seat, rival)) == [heading]
        assert "Month 1\n⚔️ Iron Pact destroys" in told(table, seat, rival)[heading]
    assert told(table, PACT, MILL) == {}


def test_an_undetected_attack_is_in_no_dossier_of_its_maker():
    table = start(org(), org(heads=DULL)).file(PACT, attack(covert=True)).month()
    known = dossier(table.campaign, HAND, PACT, [(1, table.facts)])

    assert "Someone" in table.told(HAND)
    assert (known.parts, known.standing.changes) == ([], {})


def test_exposing_a_secret_is_done_to_its_owner():
    table = start(org(), org(heads=SHARP), org(heads=DULL))
    table = table.file(PACT, order("extract", covert=True)).month().press(HAND, "Expose")

    assert list(told(table, HAND, PACT)) == [BY_US]
    assert list(told(table, PACT, HAND)) == [TO_US]


@pytest.mark.parametrize(("audience", "headings"), [("public", [NEWS]), ("org", [])])
def test_the_gms_word_on_an_org_is_news_of_it_for_those_who_were_told(audience, headings):
    table = start(org(), org()).act(GM, "narrate", org=PACT, reason="Fire", audience=audience)
    assert list(told(table, HAND, PACT)) == headings


def test_a_part_tells_its_latest_turns_and_counts_the_rest():
    table = start(org(), org()).file(PACT, order("extract")).month()
    deeds = told(table, HAND, PACT, [(turn, table.facts) for turn in range(1, 6)])[DEEDS]

    assert deeds.splitlines()[::2] == ["Month 5", "Month 4", "Month 3", "And in 2 earlier turns."]


@pytest.mark.parametrize(("sheets", "lost"), [("hidden", 1), ("open", 3)])
def test_only_changes_after_a_sighting_count_unless_the_sheet_is_open(monkeypatch, sheets, lost):
    table = start(org(heads=[head(mental=2, social=2)]), org(heads=DULL), sheets=sheets)
    table = table.file(PACT, attack()).month()
    seen, profile = Sighting(2, {"Territory": 9}), table.campaign.profile(HAND, PACT)
    monkeypatch.setattr(Campaign, "profile", lambda *_: replace(profile, seen=seen))

    known = standings.standing(table.campaign, PACT, HAND, [(n, table.facts) for n in (1, 2, 3)])
    assert known.changes == {"Territory": -lost}
    assert known.sighting == (seen if sheets == "hidden" else None)


def test_only_the_gms_standings_are_ranked_by_fortune():
    table = start(org(material=2), org(material=9), org(material=5))

    def listed(seat):
        return [each.profile.id for each in standings.ranked(table.campaign, seat, [])]

    assert listed(GM) == [HAND, MILL, PACT]
    assert listed(MILL) == [MILL, PACT, HAND]
    assert listed(PUBLIC) == [PACT, HAND, MILL]
