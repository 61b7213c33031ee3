"""A month, as each seat reads it."""

import pytest

from engine.api.facts import GM, PUBLIC
from engine.play.campaign import FACTS, event_kinds
from engine.rulesets.reign import RULESET
from engine.rulesets.reign.phrases import LABELS
from engine.rulesets.reign.wording.verbs import VERBS
from tests.engine.rulesets.reign.table import ABBEY, GUILD, MISS, WOLVES, Table, company, pair
from tests.engine.suite.player import Player, sample
from tests.engine.table import order

HIT, RAID = pair(5), order("raid", ABBEY)


def war():
    table = Table(company(), company(treasure=4), company())
    return table.file(WOLVES, order("annex", GUILD), RAID, order("train"))


def test_the_channel_gives_one_line_to_a_companys_declared_attacks():
    table = war().file(WOLVES, RAID).step()
    assert table.report(PUBLIC) == {"": ["Wolves marches to invade Guild and raid Abbey (×2)"]}
    assert "What happened to you" in table.report(ABBEY)


def test_the_channel_leads_with_the_attacks_that_succeed():
    assert list(war().month(MISS, HIT).report(PUBLIC).values()) == [
        ["⚔️ Wolves raids Abbey and takes 1 Treasure"],
        ["Wolves fails to invade Guild"],
    ]


def test_each_side_of_a_raid_reads_it_and_finds_it_in_its_books():
    table = war().month(MISS, HIT, HIT)
    assert table.report(ABBEY) == {
        "What happened to you": ["⚔️ Wolves raids Abbey and takes 1 Treasure"],
        "Your books": ["Treasure 4 → 3: −1 lost to Wolves"],
    }
    assert table.report(WOLVES)["Your books"] == [
        "Treasure 3 → 4: +1 taken from Abbey",
        "Might 3 → 4: +1 from training",
    ]


def test_a_skipped_attack_is_told_once_to_its_company_with_the_reason():
    table = Table(company(might=1, treasure=0), company()).file(WOLVES, RAID).month()
    assert table.report(WOLVES)["What you did"] == [
        "🚫 Wolves cannot raid Abbey",
        "A roll needs 2 dice, and it has Might 1 + Treasure 0.",
    ]


def test_the_gm_is_shown_only_the_plans_that_are_aimed_in_secret_or_claim_an_asset():
    fleet = company(assets=[{"name": "Fleet", "circumstance": "At sea"}])
    table = Table(fleet, company(), company()).file(GUILD, RAID, order("train"))
    table.file(WOLVES, RAID | {"asset": "Fleet"}, order("train"), order("spy", GUILD))
    assert table.step().report(GM) == {
        "In secret": ["Wolves plans to raid Abbey with Fleet (At sea) and spy on Guild"]
    }


@pytest.mark.parametrize(
    ("action", "free_form"),
    [
        (order("police"), True),
        (order("inform"), True),
        (order("change_minds", ABBEY), True),
        (order("spy", ABBEY, narration="Who has the key?"), True),
        (order("spy", ABBEY), False),
    ],
)
def test_an_order_is_free_form_if_the_rules_leave_some_of_it_unanswered(action, free_form):
    table = Table(company(), company()).file(WOLVES, action).month(HIT)
    assert [prompt.free_form for prompt in table.prompts(GM)] == [free_form]


def test_the_first_line_of_a_request_says_whose_it_is_and_what_for():
    table = Table(company()).act(WOLVES, "buy_level", quality="might", narration="Drill")
    assert table.report(GM)["For your ruling"] == [
        "🙋 Wolves asks to raise Might to 4, for 60,000 XP",
        "“Drill”",
    ]
    assert "declines Wolves's request: Might 4" in table.press(GM, "Decline").told(WOLVES)


def test_every_action_has_its_verb():
    assert VERBS.keys() == LABELS.keys()


def test_facts_are_read_back_as_they_were_stored():
    for change in Player(1).play(sample(RULESET), resolves=12):
        facts = tuple(change.facts)
        assert FACTS.validate_json(FACTS.dump_json(facts), context=event_kinds("reign")) == facts
