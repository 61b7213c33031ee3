"""What an org's report says, and the words for every obstacle."""

from typing import get_args

from engine.api.facts import GM
from engine.base.text import plain
from engine.play import reports
from engine.rulesets.mandate.obstacles import SENTENCES, Cause
from tests.engine.rulesets.mandate.table import BEST, CULT, GUILD, Table, org


def test_a_project_under_way_takes_one_line():
    table = Table(org()).file(GUILD, "grow", asset="wealth").turns(3, 7)
    assert table.report(GUILD) == {"What you did": ["🏗️ Grow Wealth: 4/8 (+4)"]}


def test_each_announcement_is_followed_by_what_only_the_owner_knows():
    table = Table(org()).file(GUILD, "grow", asset="wealth").file(GUILD, "grow", asset="size")
    report = table.turns((3, 3), (BEST, BEST)).report(GUILD)
    assert report["What you did"] == [
        "✅ Guild completes: Grow Wealth",
        "+1 Wealth, now 3 · +1 Capital",
        "✅ Guild completes: Grow Size",
        "+1 Size, now 3 · +1 Capital",
    ]
    assert report["Your books"][0] == "Capital 4 → 12: +6 back from projects, +2 with higher Assets"


def test_a_victim_reads_first_of_the_attack_and_its_books_name_the_attacker():
    table = Table(org(), org()).file(GUILD, "attack_asset", target=CULT, asset="size")
    report = table.turns(2, BEST).report(CULT)
    assert list(report) == ["What happened to you", "Your books"]
    assert report["What happened to you"] == ["⚔️ Guild completes: Attack Cult's Size"]
    assert report["Your books"] == [
        "Size 2 → 1: −1 destroyed by Guild",
        "Capital 10 → 9: −1 over the new maximum",
    ]


def test_a_victim_reads_of_a_secret_attack_that_nobody_announced():
    table = Table(org(), org()).file(GUILD, "attack_asset", target=CULT, asset="size", secret=True)
    (line,) = table.turns(2, BEST).report(CULT)["What happened to you"]
    assert "Attacked by an unknown hand: −1 Size" in line


def test_the_gms_secrets_leave_out_an_attack_that_the_channel_announces():
    table = Table(org(), org()).file(GUILD, "attack_asset", target=CULT, asset="size")
    for successes in 2, BEST:
        table.turn(successes)
        assert reports.for_gm(table.campaign, table.facts) == []


def test_the_channel_puts_an_attack_before_growth():
    table = Table(org(), org()).file(GUILD, "grow", asset="wealth")
    table.file(CULT, "attack_asset", target=GUILD, asset="size").turns((3, 2), (BEST, BEST))
    parts = reports.for_channel(table.campaign, table.facts)
    assert [plain(item.lines[0]) for part in parts for item in part.items] == [
        "⚔️ Cult completes: Attack Guild's Size",
        "Guild raises its Wealth",
    ]


def test_an_owner_reads_what_a_contest_cost_it():
    table = Table(org(), org()).file(GUILD, "grow", asset="wealth").turn(3)
    table.file(CULT, "contest", target=GUILD).turns((0, 2), (4, 6))
    assert "contested, which cost it 2 successes" in table.report(GUILD)["What you did"]


def test_two_questions_from_one_org_are_told_apart():
    table = Table(org()).file(GUILD, "grow", text="A mine").file(GUILD, "grow", text="A fleet")
    table.turns((3, 3), (BEST, BEST))
    (asked,) = reports.for_gm(table.campaign, table.facts)
    assert [(lines[-1], fact.prompt.free_form) for lines, fact in asked.items] == [
        ("“A mine”", True),
        ("“A fleet”", True),
    ]


def test_the_gms_answer_repeats_what_a_project_was_to_secure():
    table = Table(org()).file(GUILD, "grow", text="A mine").turns(3, BEST)
    assert "“A mine”" in table.press(GM, "Tell what happens", reason="It floods").told(GUILD)


def test_every_obstacle_has_a_sentence():
    assert set(SENTENCES) == set(get_args(Cause))
