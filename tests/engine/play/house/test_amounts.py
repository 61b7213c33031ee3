"""Tracks in rulings, edits, deals, agendas and actions, as people type them."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import acts, aims, answering, autopilot, dossier, orders, standings
from engine.play.dealings import goods
from tests.engine.play.house.reach import AMBER, SAILS, in_play, reach

AWKWARD = [
    *("Guns, Germs and Steel", "Salt & Iron", "Rock & 4 Roll", "Sector 7, 8", "7th Fleet"),
    *("100 Ships", "Ships", "-1 Luck", "Tier +1", "C++", "C+", "🔥", "Faith; Hope", "Écus"),
]


@pytest.fixture
def awkward():
    return reach(*({"name": name, "max": 9, "start": 4, "tradeable": True} for name in AWKWARD))


def changed(table, org):
    return {name: n - 4 for name, n in table.values(org).items() if name in AWKWARD and n != 4}


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_can_be_typed_in_a_ruling_a_deal_and_an_action(awkward, name):
    awkward.gm("narrate", reason="Luck", changes=[f"Amber Court +2 {name}"])
    assert changed(awkward, AMBER) == {name: 2}
    awkward.act(AMBER, "offer", to=SAILS, give=f"3 {name}, 1 Wealth").press(SAILS, "Accept")
    assert (changed(awkward, AMBER), changed(awkward, SAILS)) == ({name: -1}, {name: 3})
    typed = {"cost": [f"1 Wealth, 2 {name}"], "outcomes": [{"own": [f"{name} -3; +1 Trade"]}]}
    action = awkward.gm("add_action", name="Try", **typed).campaign.world.house.actions[
        awkward.key("Try")
    ]
    assert action.cost == {awkward.key("Wealth"): 1, awkward.key(name): 2}
    assert action.outcomes[0].own == {awkward.key(name): -3, awkward.key("Trade"): 1}
    with pytest.raises(Refusal, match="would change nothing"):
        awkward.change("Try")


def test_a_counter_offer_starts_from_terms_that_read_back_the_same(awkward):
    awkward.act(AMBER, "offer", to=SAILS, give=dict.fromkeys(AWKWARD, 2))
    offer = awkward.press(SAILS, "Counter-offer").facts[0].event
    assert offer.get == dict.fromkeys(map(awkward.key, AWKWARD), 2)


@pytest.mark.parametrize("names", [("7th Fleet", "Gold"), ("Red salt", "Red iron")])
def test_the_example_of_a_deal_can_be_typed_as_it_stands(names):
    table = reach(*({"name": name, "max": 9, "tradeable": True} for name in names))
    held = table.change("Wealth", tradeable=False).campaign.world.goods(AMBER)
    example = goods.how(held).removeprefix("Such as: ")
    assert goods.read(example, held) == dict(zip(held, (2, 1), strict=True))


@pytest.mark.parametrize("cost", ["7th Fleet", "Sector 7, 8", "1.5 Wealth", "1,5 Wealth", "Wealth"])
def test_a_cost_with_no_clear_amount_is_not_guessed_at(awkward, cost):
    with pytest.raises(Refusal, match="needs a whole amount, and a name"):
        awkward.gm("add_action", name="Try", cost=[cost])


@pytest.mark.parametrize(
    "line", ["+2 comet", "The comet +2", "World +2 comet", "the world: +2 comet"]
)
def test_a_ruling_moves_a_track_of_the_worlds(line):
    table = reach().gm("narrate", reason="Omens", audience="public", changes=[line])
    assert table.values("", PUBLIC) == {"The comet": 2}
    assert "+2 The comet" in table.told(PUBLIC)


def test_an_org_whose_name_holds_an_amount_is_ruled_on():
    table = reach({"name": "-1 Luck", "max": 9}, org=({"name": "Unit +1"}, {"name": "Moon"}))
    table.gm("narrate", reason="Luck", changes=["Unit +1 +2 -1 Luck"])
    assert table.values(AMBER)["-1 Luck"] == 2


def test_an_edit_changes_only_the_tracks_that_it_names():
    table = reach().gm("edit", org=AMBER, tracks={"wealth": 9})
    assert table.values(AMBER) == {"Wealth": 9, "Trade": 2, "Cunning": 3}
    assert table.told(AMBER) == "📜 The GM edits Amber Court\n+4 Wealth"
    assert not table.told(SAILS)


def test_an_agenda_names_tracks():
    agenda = [{"raise": "wealth", "to": 9}, {"take": "Trade", "from": "Black Sails"}]
    table = reach().gm("aims", org=AMBER, agenda=agenda)
    assert aims.summary(table.campaign, AMBER) == [
        "🎯 To raise Wealth to 9",
        "🎯 To take Trade from Black Sails",
    ]
    assert aims.summary(table.resolve().resolve().campaign, AMBER)[0].endswith("(met)")


@pytest.mark.parametrize(("side", "debt"), [("give", 4), ("get", 1)])
def test_a_rival_on_autopilot_sheds_what_is_bad_and_takes_none_as_a_gift(side, debt):
    table = reach({"name": "Debt", "max": 9, "start": 4, "tradeable": True, "more_is": "bad"})
    table.act(AMBER, "offer", to=SAILS, **{side: "3 Debt"})
    piloted = autopilot.set_piloted(table.campaign, [SAILS], table.dice)
    table.campaign = answering.by_rivals(piloted, table.dice).campaign
    assert table.values(SAILS)["Debt"] == debt


def test_a_spy_keeps_what_it_saw_and_the_channel_sees_only_public_tracks():
    table = reach().file().resolve().change("Wealth", name="Gold")
    spied = dossier.dossier(table.campaign, AMBER, SAILS, table.turns).standing
    assert (spied.tracks, spied.sighting) == ({"Cunning": 2}, (1, {"Gold": 3, "Trade": 1}))
    openly = standings.standing(table.campaign, PUBLIC, SAILS, table.turns)
    assert (openly.tracks, openly.sighting, openly.changes) == ({"Cunning": 2}, None, {"Trade": -2})


def test_a_new_track_does_not_inherit_the_changes_of_a_removed_namesake():
    table = in_play().gm("remove", which="Wealth").gm("add_track", name="Wealth", max=5)
    assert standings.standing(table.campaign, AMBER, AMBER, table.turns).changes == {}


def test_the_gms_edit_starts_from_the_orgs_values():
    table = reach()
    form = orders.form_for(acts.forms(table.campaign, GM), "edit").pick(AMBER)
    assert list(form.values["tracks"].values()) == [5, 2, 3]
