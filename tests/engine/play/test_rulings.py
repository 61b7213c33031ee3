import pytest

from engine.api.facts import GM, PUBLIC
from engine.api.world import MAX_ORGS
from engine.base.model import Refusal
from engine.play import acts
from tests.engine.every_feature import BAKERS, MASONS, TANNERS, coins
from tests.engine.moves import act, file, rule, told


def test_an_org_founded_from_a_preset_needs_only_a_name_and_starts_on_autopilot(town):
    town = rule(town, "found", preset="Rich", name="Bankers").campaign
    assert coins(town) == [5, 5, 5, 50]
    assert town.piloted == ("org_4",)
    assert len(town.filed("org_4")) == 2


def test_a_new_org_is_announced_only_once_play_has_begun(town):
    assert told(PUBLIC, rule(town, "found", name="Dyers")) == ""
    later = town.but(world=town.world.next_turn())
    assert "Dyers enters the game" in told(PUBLIC, rule(later, "found", name="Dyers"))


@pytest.mark.parametrize(("action", "answers"), [("found", {}), ("edit", {"org": BAKERS})])
def test_two_orgs_cannot_share_a_name(town, action, answers):
    with pytest.raises(Refusal, match="already an org called Masons' Lodge"):
        rule(town, action, name="masons’ lodge", **answers)


def test_a_full_campaign_takes_no_more_orgs(town):
    for number in range(len(town.world.orgs), MAX_ORGS):
        town = rule(town, "found", name=f"Guild {number}").campaign
    with pytest.raises(Refusal, match="at most 25 orgs"):
        rule(town, "found", name="One more")


def test_an_edit_changes_only_what_was_answered(town):
    edited = rule(town, "edit", org=BAKERS, coins=8).campaign
    assert edited.world == town.world.with_org(town.world.orgs[BAKERS].but(coins=8))


def test_an_edit_tells_the_change_and_the_reason_but_not_the_total(town):
    change = rule(town, "edit", org=BAKERS, coins=8, reason="A feast", audience="Everyone")
    assert told(PUBLIC, change) == "📜 The GM edits Bakers\n“A feast”\n+3 Coins"


@pytest.mark.parametrize(
    ("answers", "hearers"),
    [
        ({}, [GM, BAKERS]),
        ({"audience": "gm"}, [GM]),
        ({"audience": "public"}, [GM, BAKERS, MASONS, PUBLIC]),
    ],
)
def test_a_ruling_reaches_its_audience_alone(town, answers, hearers):
    change = rule(town, "narrate", org=BAKERS, reason="Rats!", **answers)
    assert [seat for seat in (GM, BAKERS, MASONS, PUBLIC) if told(seat, change)] == hearers


def test_a_change_of_temperament_is_the_gms_own_business(town):
    change = rule(town, "edit", org=BAKERS, temperament="aggressive", audience="public")
    assert told(BAKERS, change) == ""


@pytest.mark.parametrize(
    ("action", "answers", "message"),
    [
        ("edit", {"org": BAKERS, "coins": 5}, "would change nothing"),
        ("rules", {}, "would change nothing"),
        ("edit", {"org": BAKERS, "coins": 100}, "Coins must be at most 99"),
        ("edit", {"org": BAKERS, "patron": "Bakers"}, "Patron cannot be “Bakers”"),
        ("edit", {"org": BAKERS, "id": MASONS}, "kept by the bot"),
        ("narrate", {"org": BAKERS}, "What happens is missing"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(town, action, answers, message):
    with pytest.raises(Refusal, match=message):
        rule(town, action, **answers)


def test_a_retired_org_takes_its_orders_and_prompts_with_it(town):
    town = act(file(town, "work", org=TANNERS), BAKERS, "offer", to=TANNERS, coins=1).campaign
    change = rule(town, "retire", org=TANNERS)
    assert "Tanners leaves the game" in told(PUBLIC, change)
    assert (change.campaign.orders, change.campaign.prompts) == ({}, {})


def test_a_retired_orgs_name_is_free_again_but_its_id_is_not(town):
    town = rule(rule(town, "retire", org=TANNERS).campaign, "found", name="Tanners").campaign
    assert list(town.world.orgs) == [BAKERS, MASONS, "org_4"]


def test_everyone_is_told_of_a_new_house_rule_and_the_others_stay(town):
    change = rule(rule(town, "rules", curfew=True).campaign, "rules", wage=3)
    assert told(PUBLIC, change) == "📜 House rules change\nWage: 3"
    assert change.campaign.world.rules.curfew


def test_with_no_orgs_the_gm_can_only_send_news_found_one_or_set_rules_and_tracks(town):
    empty = town.but(world=town.world.but(orgs={}))
    offered = [form.key for form in acts.forms(empty, GM) if not form.shortcut]
    assert offered == ["news", "found", "rules", "add_track"]
