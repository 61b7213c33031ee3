"""Authority, ties and subsidiaries."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.mandate.table import BEST, BOSS, COURT, CULT, GUILD, Table, org

CLERK = {"name": "Clerk", "authority": False, "charisma": 3, "war": 4, "socialize": 2}


def shifted(table, goal, who=GUILD, **answers):
    return table.file(who, "shift", goal=goal, **answers).turn(BEST, BEST)


def test_only_a_leader_with_authority_acts_unless_the_gm_allows_a_proxy():
    table = Table(org(leaders=[BOSS, CLERK]), org(leaders=[CLERK]))
    with pytest.raises(Refusal, match="Clerk has no authority"):
        table.file(GUILD, "protect", leader="Clerk")
    with pytest.raises(Refusal, match="No leader has the authority"):
        table.file(CULT, "protect")
    table.file(GUILD, "protect", leader="Clerk", proxy=True, dice=-2)
    assert "Clerk rolls 5 dice" in table.receipt(GUILD)


@pytest.mark.parametrize(
    ("order", "traits"),
    [
        ({"action": "protect"}, "Intelligence + War"),
        ({"action": "replenish"}, "Intelligence + Bureaucracy"),
        ({"action": "reallocate", "way": "move", "text": "X"}, "Intelligence + Socialize"),
        ({"action": "shift", "goal": "motivation", "text": "X"}, "Manipulation + Socialize"),
        ({"action": "shift", "goal": "spawn", "text": "X"}, "Intelligence + Bureaucracy"),
        ({"action": "protect", "attribute": "charisma"}, "Charisma + War"),
    ],
)
def test_the_pool_is_the_best_that_the_action_allows(order, traits):
    leader = {"name": "L", "manipulation": 2, "intelligence": 3, "socialize": 2, "war": 3}
    assert traits in Table(org(leaders=[leader])).file(GUILD, **order).receipt(GUILD)


def test_a_trait_that_the_action_does_not_allow_is_refused():
    with pytest.raises(Refusal, match=r"cannot roll War\. Choose Bureaucracy"):
        Table(org()).file(GUILD, "replenish", ability="war")


def test_a_shift_reassigns_authority_but_never_takes_the_last():
    table = shifted(Table(org(leaders=[BOSS, CLERK])), "empower", member="Clerk")
    shifted(table, "demote", member="Boss")
    assert [each.authority for each in table[GUILD].leaders] == [False, True]
    with pytest.raises(Refusal, match="cannot be “demote”"):
        table.file(GUILD, "shift", goal="demote", member="Clerk")


@pytest.mark.parametrize(
    ("goal", "tie"),
    [
        ("partner", "Partner of Cult"),
        ("join", "Subsidiary of Cult"),
        ("integrate", "Parent of Cult"),
    ],
)
def test_a_tie_needs_consent_and_can_be_severed_without_it(goal, tie):
    table = shifted(Table(org(), org()), goal, target=CULT)
    assert table.campaign.profile(GUILD, PUBLIC).lines == ()
    assert table.press(CULT, "Agree").campaign.profile(GUILD, PUBLIC).lines == (tie,)
    shifted(table, "sever", CULT, target=GUILD)
    assert [table.campaign.profile(each, PUBLIC).lines for each in (GUILD, CULT)] == [(), ()]


def test_a_declined_offer_changes_nothing():
    table = shifted(Table(org(), org()), "partner", target=CULT).press(CULT, "Decline")
    assert (table[GUILD].partners, table.told(GUILD)) == ((), "🤝 Cult declines Guild's offer")


def test_nobody_becomes_a_subsidiary_of_their_own_subsidiary():
    table = shifted(Table(org(), org(), org(parent="Cult")), "join", target=COURT)
    table.act(GM, "edit", org=CULT, parent=GUILD)
    with pytest.raises(Refusal, match="Court is under Guild"):
        table.press(COURT, "Agree")
    with pytest.raises(Refusal, match="its own subsidiary"):
        table.act(GM, "edit", org=GUILD, parent=COURT)


def test_a_spawned_subsidiary_waits_for_the_gm_to_complete_it():
    table = shifted(Table(org()), "spawn", text="Mint")
    table.press(GM, "Edit the sheet", size=1, wealth=2, leaders=[BOSS])
    assert (table[CULT].name, table[CULT].parent, table[CULT].capital) == ("Mint", GUILD, 3)


def test_an_absorbed_subsidiary_retires_and_the_gm_is_asked_about_its_assets():
    table = Table(org(), org(parent="Guild", special_assets=["Shrine"]), org(parent="Cult"))
    table.file(COURT, "transfer", target=CULT, capital=4).turn(1)
    shifted(table, "absorb", target=CULT)
    assert CULT in table.campaign.world.retired
    assert (table[COURT].parent, table[COURT].capital) == (GUILD, 10)
    assert "Wealth 2 and Shrine" in table.told(GM)


def test_a_partnership_edited_on_one_sheet_changes_on_both():
    table = Table(org(partners=["Cult"]), org())
    assert table[CULT].partners == (GUILD,)
    assert table.act(GM, "edit", org=CULT, partners=[])[GUILD].partners == ()


def test_a_shift_that_has_become_impossible_is_refunded():
    table = Table(org(), org()).file(GUILD, "shift", goal="spawn", text="Mint").turn(BEST)
    table.act(GM, "edit", org=CULT, name="Mint").turn(BEST)
    assert "Called off: There is already an org called Mint" in table.told(GUILD)
    assert (len(table.campaign.world.orgs), table[GUILD].capital) == (2, 10)


def test_an_offer_is_not_announced_as_a_tie():
    table = Table(org(), org()).file(GUILD, "shift", goal="partner", target=CULT).turn(BEST, BEST)
    assert table.told(PUBLIC).splitlines() == [
        "🏗️ Guild prepares an offer: Partner with Cult",
        "🤝 Guild makes its offer, and awaits an answer: Partner with Cult",
    ]
    assert table.press(CULT, "Agree").told(PUBLIC) == "🤝 Guild becomes the partner of Cult"
