"""Audits."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.text import plain
from engine.play import acts, orders
from engine.play.campaign import Campaign
from engine.play.reversal import Reversal, rewound
from engine.rulesets import RULESETS
from tests.engine.rulesets.operations.table import (
    BOTCH,
    CARAVAN,
    CITY,
    CULT,
    ILSA,
    Table,
    intimacy,
    org,
)
from tests.engine.suite.player import sample
from tests.engine.table import hits


def test_it_rolls_perception_and_the_better_of_bureaucracy_and_socialize():
    assert "Perception 4 + Bureaucracy 2" in Table(org()).audit().receipt(CARAVAN)
    table = Table(org(characters=[ILSA | {"socialize": 3}])).audit()
    assert "Perception 4 + Socialize 3" in table.receipt(CARAVAN)
    assert table.season().pools() == [(7,)]


def test_success_shows_the_sheet_as_it_was_and_gives_the_gm_the_question():
    table = Table(org(), org(secrecy=3, abilities={"Govern": 2}))
    table.audit(CITY, question="Who takes bribes?").season(work=[hits(3)])
    assert "Govern 2" in table.told(CARAVAN)
    assert "Who takes bribes?" in table.campaign.words(table.campaign.waiting_for(GM)[0]).brief[-1]
    table.act(GM, "edit", org=CITY, abilities={"Govern": 5})
    assert "Govern 2" in table.campaign.profile(CITY, CARAVAN).lines
    assert "The clerk" in table.press(GM, "Tell what happens", reason="The clerk").told(CARAVAN)


@pytest.mark.parametrize(("secrecy", "faces"), [(3, hits(2)), (0, BOTCH), (0, hits(0))])
def test_failure_ends_it(secrecy, faces):
    table = Table(org(), org(secrecy=secrecy)).audit(CITY, question="?").season(work=[faces])
    assert "It fails" in table.told(CARAVAN)
    assert not (table[CARAVAN].audits or table[CARAVAN].dossiers or table.prompts(GM))


@pytest.mark.parametrize(("size", "authority", "seasons"), [(4, 0, 1), (5, 0, 5), (7, True, 5)])
def test_it_rolls_after_chart_a_at_the_targets_size(size, authority, seasons):
    table = Table(org(), org(size=size)).audit(CITY, authority=bool(authority))
    waiting = [bool(table.season()[CARAVAN].audits) for _ in range(seasons)]
    assert waiting == [True] * (seasons - 1) + [False]


@pytest.mark.parametrize(
    ("standing", "authority", "terms"),
    [
        ("leader", False, "Secrecy 1)\nIt takes no time"),
        ("major", False, "Secrecy 3)\nIt takes 1 day"),
        ("outsider", True, "Secrecy 1)\nIt takes no time"),
    ],
)
def test_authority_takes_2_from_secrecy_and_size(standing, authority, terms):
    table = Table(org(size=1, secrecy=3, characters=[ILSA | {"standing": standing}]))
    assert terms in table.audit(authority=authority).receipt(CARAVAN)


@pytest.mark.parametrize(
    ("links", "difficulty"),
    [({}, 3), ({"opposes": "Caravan"}, 6), ({"opposes": "Ilsa"}, 6), ({"favours": "Caravan"}, 1)],
)
def test_intimacies_about_the_auditor_or_their_org_change_secrecy(links, difficulty):
    table = Table(org(), org(secrecy=3, intimacies=[intimacy("Feeling", "major", **links)]))
    assert f"needing {difficulty} success" in table.audit(CITY).season().told(GM)


def test_an_audit_at_home_that_can_never_succeed_is_flagged():
    assert "never succeed" in Table(org(secrecy=15)).audit().receipt(CARAVAN)
    assert "never succeed" not in Table(org(secrecy=14)).audit().receipt(CARAVAN)


def test_an_audit_is_dropped_when_its_target_leaves():
    table = Table(org(), org(size=5)).audit(CITY).season().act(GM, "retire", org=CITY)
    assert "City has left the game" in table.told(CARAVAN)
    assert not table[CARAVAN].audits


@pytest.mark.parametrize("target", ["", CITY])
def test_no_dice_cannot_audit_even_an_org_with_no_secrecy(target):
    table = Table(org(), org()).audit(target, bonus=-6)
    assert "never succeed" in orders.review(table.campaign, CARAVAN, "1").warnings[0]
    assert "\n0% to succeed" in table.receipt(CARAVAN)
    assert "It fails" in table.season().told(CARAVAN)


@pytest.mark.parametrize("target", ["", CITY])
def test_a_target_is_audited_once_a_season_whoever_does_it(target):
    table = Table(org(characters=[ILSA, {"name": "Oru"}]), org(), org()).audit(target)
    with pytest.raises(Refusal, match="only one audit of each target a season"):
        table.file("audit", target=target, character="Oru")
    assert table.audit(CULT).season().told(CARAVAN).count("Caravan audits") == 2
    assert table.audit(target).season().told(CARAVAN).count("Caravan audits") == 1


def test_of_audits_that_an_old_save_filed_ten_times_only_the_first_begins():
    table = Table(org(), org()).audit(CITY)
    copies = dict.fromkeys(map(str, range(1, 11)), table.campaign.filed(CARAVAN)["1"])
    table.campaign = table.campaign.with_orders(CARAVAN, copies)
    refused = [bool(orders.review(table.campaign, CARAVAN, slot).problem) for slot in copies]
    assert refused == [False] + [True] * 9
    assert len(table.step()[CARAVAN].audits) == 1


def test_of_audits_that_an_old_save_began_ten_times_only_the_first_is_rolled():
    table = Table(org(), org()).audit(CITY).step()
    copies = tuple(table[CARAVAN].audits[0].but(id=f"1.{slot}") for slot in range(1, 11))
    world = table.campaign.world.with_org(table[CARAVAN].but(audits=copies))
    table.campaign = table.campaign.but(world=world)
    told = table.step().told(CARAVAN)
    assert (told.count("Caravan audits"), told.count("drops an audit")) == (1, 9)


def test_the_best_auditor_goes_unless_another_is_named():
    table = Table(org(characters=[{"name": "Oru"}, ILSA]), org()).file("audit", target=CITY)
    assert "Ilsa rolls 6 dice" in table.receipt(CARAVAN)


def test_a_dossier_gives_the_ratings_as_seen_and_follows_a_renamed_org():
    feud = intimacy("Feud", "minor", opposes="cult", favours="Oru")
    table = Table(org(), org(size=3, intimacies=[feud]), org()).audit(CITY).season(work=[hits(3)])
    table.act(GM, "edit", org=CITY, size=4).act(GM, "edit", org=CULT, name="Church")
    profile = table.campaign.profile(CITY, CARAVAN)
    assert (profile.seen.turn, profile.seen.ratings["Size"]) == (1, 3)
    assert "Favours Oru\nOpposes Church" in plain("\n".join(profile.lines))


def test_a_dossier_past_the_limit_keeps_its_ratings_and_gives_up_its_lists(monkeypatch):
    monkeypatch.setattr("engine.rulesets.operations.audit.WHOLE_DOSSIERS", 1)
    feuding = org(size=3, intimacies=[intimacy("Feud", "minor")])
    table = Table(org(), feuding, feuding).audit(CITY).season(work=[hits(3)])
    table.audit(CULT).season(work=[hits(3)])
    older, newer = (table.campaign.profile(rival, CARAVAN) for rival in (CITY, CULT))
    assert (older.seen.turn, older.seen.ratings["Size"]) == (1, 3)
    assert "Feud" not in str(older.lines) and "in the history" in older.lines[-1]
    assert "Feud · minor" in newer.lines


def test_a_dossier_that_was_saved_as_sentences_is_still_shown():
    saved = Table(org(), org()).campaign.model_dump(mode="json")
    saved["world"]["orgs"][CARAVAN]["dossiers"] = {CITY: {"season": 2, "lines": ["Size 2"]}}
    profile = Campaign.model_validate(saved).profile(CITY, CARAVAN)
    assert profile.lines == ("As audited in season 2", "Size 2")


def test_an_intimacy_follows_a_rival_that_is_renamed():
    campaign = sample(RULESETS["operations"])
    holder, rival = next(
        (org, rival)
        for org in campaign.world.orgs.values()
        for rival in campaign.world.orgs.values()
        if rival.name in (each.opposes for each in org.intimacies)
    )
    edit = {"org": rival.id, "name": "Tin Company"}
    world = acts.act(campaign, GM, "edit", edit, Dice(""), gm=True).campaign.world
    assert "Tin Company" in (each.opposes for each in world.orgs[holder.id].intimacies)


def _with_a_dossier():
    table = Table(org(), org(merits=[{"name": "Walls", "resistance": 1}]))
    return table.audit(CITY).season(work=[hits(3)])


def test_copies_of_a_dossier_share_their_rows_and_lines_once_they_are_read():
    save = _with_a_dossier().campaign.model_dump_json()
    one, other = (Campaign.model_validate_json(save) for _ in range(2))
    found = [each.world.orgs[CARAVAN].dossiers[CITY].findings for each in (one, other)]
    assert found[0].merits[0] is found[1].merits[0]
    lines = [each.profile(CITY, CARAVAN).lines for each in (one, other)]
    place = next(n for n, line in enumerate(lines[0]) if line.startswith("Walls"))
    assert lines[0][place] is lines[1][place]


def test_an_earlier_world_shares_the_dossiers_that_have_not_changed_since():
    table = _with_a_dossier()
    before = table.campaign
    after = table.act(GM, "edit", org=CARAVAN, morale=1).campaign
    earlier = rewound(after.world, Reversal.of(before, after).patch)
    assert earlier == before.world != after.world
    assert earlier.orgs[CARAVAN].dossiers[CITY] is after.world.orgs[CARAVAN].dossiers[CITY]
