"""Changing or removing what is in use warns the GM first, and tells each owner once."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.play import aims, books, orders
from engine.play.events import OrderChecked
from engine.play.house_events import Affected
from engine.rulesets import RULESETS
from tests.engine.play.house.reach import AMBER, SAILS, in_play, reach, sampled

AGENDA = [{"raise": "Wealth", "to": 15}, {"take": "Trade"}]


def notices(table, org):
    own = [f for f in table.facts if org in f.audience]
    return [table.lines(f)[0] for f in own if isinstance(f.event, Affected | OrderChecked)]


def busy():
    table = in_play().file().act(AMBER, "offer", to=SAILS, give="1 Wealth")
    return table.gm("aims", org=SAILS, agenda=AGENDA)


def test_renaming_keeps_all_that_uses_it_and_troubles_nobody():
    table = busy()
    for old, new in {"Wealth": "Gold", "Trade": "Ships", "Sabotage": "Wreck"}.items():
        action = "change_action" if old == "Sabotage" else "change_track"
        assert table.warnings(action, which=old, name=new) == []
        assert table.change(old, name=new).told(AMBER).endswith(f"{old} is renamed {new}")
    assert aims.summary(table.campaign, SAILS)[0] == "🎯 To raise Gold to 15"
    table.press(SAILS, "Accept").resolve()
    assert table.values(SAILS) == {"Gold": 8, "Ships": 1, "Cunning": 2}
    assert "Amber Court, as the turn ends: +2 Gold" in table.history(AMBER).split("📜")[0]


def test_removing_a_track_lists_all_that_it_touches_and_then_does_just_that():
    table = busy()
    assert table.warnings("remove", which="Wealth") == [
        "It will be taken out of: Sabotage",
        "Orders that use it, with their players told: Amber Court",
        "Offers that will be withdrawn, with their players told: Amber Court and Black Sails",
        "Aims that will be dropped: Black Sails's to raise Wealth to 15",
        "Its value is lost for: Amber Court; Black Sails",
    ]
    table.gm("remove", which="Wealth")
    assert (len(notices(table, AMBER)), len(notices(table, SAILS))) == (2, 1)
    assert "is withdrawn: Wealth can no longer be traded" in table.told(SAILS)
    assert not table.campaign.prompts
    assert aims.summary(table.campaign, SAILS) == ["🎯 To take Trade from its rivals"]
    assert "Amber Court uses Sabotage" in table.resolve().told(PUBLIC)
    assert "+2 Wealth" in table.history(AMBER)


def test_removing_a_track_stops_what_it_added_each_turn():
    table = in_play()
    assert "Sabotage; what Wealth gains each turn" in table.warnings("remove", which="Trade")[0]
    assert table.gm("remove", which="Trade").resolve().values(AMBER)["Wealth"] == 7


@pytest.mark.parametrize(
    ("action", "answers", "notice"),
    [
        ("remove", {}, "will not work as filed. This action is no longer in the house rules"),
        (
            "change_action",
            {"cost": ["2 Wealth"]},
            "order stands, but things have changed.\nCosts 2 Wealth",
        ),
        ("change_action", {"outcomes": []}, "uses Sabotage, which the GM has changed"),
        ("change_action", {"covert": "never"}, "Sabotage cannot be done covertly"),
    ],
)
def test_the_owner_of_an_order_is_told_once_and_its_target_not_at_all(action, answers, notice):
    table = in_play().file(target=SAILS, covert=True)
    (warning,) = table.warnings(action, which="Sabotage", **answers)
    assert warning.endswith("with their players told: Amber Court")
    table.gm(action, which="Sabotage", **answers)
    assert (len(notices(table, AMBER)), notices(table, SAILS)) == (1, [])
    assert notice in table.told(AMBER)


def test_a_standing_order_for_a_removed_action_is_warned_of_told_of_and_skipped():
    table = in_play().file().keep()
    assert table.warnings("remove", which="Sabotage") == [
        "Standing orders that will not work, with their players told: Amber Court"
    ]
    table.gm("remove", which="Sabotage")
    assert len(notices(table, AMBER)) == 1
    assert "standing order uses Sabotage, which the GM has removed" in table.told(AMBER)
    table.gm("add_action", name="Rest").resolve()
    assert "was skipped. This action is no longer in the house rules" in table.told(AMBER)


def test_an_order_for_etheroles_last_house_action_says_why_it_fails():
    table = sampled(RULESETS["etherole"]).gm("add_action", name="Feast")
    table.file(action="Feast", narration="Wine").gm("remove", which="Feast")
    assert "This action is no longer in the house rules" in table.told(AMBER)
    assert "Feast comes to nothing" in table.resolve().told(AMBER)


def test_a_narrower_range_moves_values_in_the_books_and_caps_an_aim():
    table = busy()
    assert "Its value changes for: Amber Court" in table.warnings(
        "change_track", which="Wealth", max=6
    )
    table.change("Wealth", max=6)
    assert books.net(AMBER, table.seen(AMBER))[table.key("Wealth")] == 6 - 5
    assert "To fit" not in table.told(SAILS)
    assert aims.summary(table.campaign, SAILS)[0] == "🎯 To raise Wealth"


def test_a_track_that_is_opened_as_it_is_narrowed_shows_its_old_value_only_to_its_org():
    table = in_play().change("Wealth", max=6, seen_by="public")
    assert "Amber Court −1 Wealth" in table.told(AMBER)
    assert "−1" not in table.told(SAILS)


def test_an_aim_that_is_lost_with_the_action_that_showed_its_track_is_warned_of():
    table = reach({"name": "Tower", "max": 3, "owner": "Amber Court"})
    rolls = {"roll": {"dice": 1}, "against": {"pool": ["Tower"]}}
    table.gm("add_action", name="Topple", target=True, **rolls)
    table.gm("aims", org=SAILS, agenda=[{"take": "Tower"}])
    assert table.warnings("remove", which="Topple") == [
        "Aims that will be dropped: Black Sails's to take Tower from its rivals"
    ]


def test_while_setting_up_only_the_gm_is_told_and_unedited_values_follow_the_start():
    table = reach().gm("add_track", name="Fame", max=9, start=1)
    assert (table.told(GM), table.told(AMBER)) == ("📜 New track: Fame", "")
    table.gm("edit", org=AMBER, tracks={"Fame": 5}).change("Fame", start=2)
    assert [table.values(org)["Fame"] for org in (AMBER, SAILS)] == [5, 2]
    assert table.resolve().change("Fame", start=3).values(SAILS)["Fame"] == 2


@pytest.mark.parametrize(
    ("action", "answers"),
    [
        ("add_track", {"name": "Fame", "max": 3}),
        ("change_track", {"which": "Wealth", "name": "Gold", "max": 2, "tradeable": False}),
        ("change_track", {"which": "The comet", "seen_by": "gm"}),
        ("change_track", {"which": "The comet", "owner": "Black Sails"}),
        ("add_action", {"name": "Rest"}),
        ("change_action", {"which": "Sabotage", "cost": ["9 Wealth"]}),
        ("remove", {"which": "Wealth"}),
        ("remove", {"which": "Sabotage"}),
        ("edit", {"org": AMBER, "tracks": {"Trade": 0}, "audience": "gm"}),
        ("narrate", {"reason": "So", "changes": ["+5 comet"], "audience": "public"}),
        ("retire", {"org": SAILS}),
    ],
)
def test_undo_puts_back_all_that_an_act_changed(action, answers):
    table = busy()
    before = table.campaign
    after = table.gm(action, **answers).undo().campaign
    assert after.but(acts=before.acts).model_dump_json() == before.model_dump_json()


def test_undoing_an_actions_adding_withdraws_its_orders_by_name():
    table = in_play().gm("add_action", name="Rest").file(action="Rest", narration="Zzz")
    table.keep().file(action="Rest", narration="Zzz").undo()
    assert table.told(AMBER).splitlines() == [
        "⚠️ Amber Court's standing order is withdrawn: the GM has taken back that action.",
        "⚠️ Amber Court's Rest order is withdrawn: the GM has taken back that action.",
    ]
    assert not table.campaign.filed(AMBER)
    assert not table.campaign.policies[AMBER].standing


def test_undoing_a_change_tells_an_order_that_relied_on_it():
    table = in_play().change("Sabotage", covert="never").change("Sabotage", covert="may")
    table.file(target=SAILS, covert=True).undo()
    assert "will not work as filed. Sabotage cannot be done covertly" in table.told(AMBER)
    assert orders.review(table.undo().campaign, AMBER, "round1").problem == ""


def test_an_opposed_action_can_be_renamed_after_all_that_it_rolled_with_is_removed():
    rolls = {"roll": {"add": ["Trade"]}, "against": {"dice": 1}}
    table = reach().gm("add_action", name="Outbid", target=True, **rolls)
    table.gm("remove", which="Trade").change("Outbid", name="Haggle")
    assert "is renamed Haggle" in table.told(GM)


def test_an_outcome_that_needs_a_margin_is_warned_of_where_nothing_is_rolled():
    outcomes = [{"at_least": 8, "own": {"Wealth": 5}}, {"own": {"Wealth": -1}}]
    (warning,) = reach().warnings("add_action", name="Heist", outcomes=outcomes)
    assert "It has no roll" in warning
    assert not reach().warnings("add_action", name="Heist", roll={"dice": 2}, outcomes=outcomes)


def test_a_rulings_changes_may_have_commas_between_them():
    table = in_play().gm(
        "narrate", reason="Fire", changes=["Amber -5 Wealth, -1 Trade; Black +1 Wealth"]
    )
    assert (table.values(AMBER)["Wealth"], table.values(AMBER)["Trade"]) == (2, 1)
    assert table.values(SAILS)["Wealth"] == 7
