"""What each seat's report says of a season."""

from engine.api.facts import GM
from engine.base.text import plain
from engine.play import reports
from tests.engine.rulesets.operations.table import CARAVAN, CITY, Table, activity, intimacy, org
from tests.engine.table import hits


def read(parts):
    return {
        part.heading: [plain(line) for item in part.items for line in item.lines] for part in parts
    }


def own(table):
    return read(reports.for_org(table.campaign, CARAVAN, table.facts))


def gms(table):
    return read(reports.for_gm(table.campaign, table.facts))


def test_a_quiet_season_is_one_line_and_the_books():
    table = Table(org(maintenance=1, morale=3)).season(hits(3))
    assert own(table) == {
        "What you did": ["🏛️ Caravan works on “Trade” (2 successes)"],
        "Your books": ["Morale 3 → 4: +1 for paying Maintenance"],
    }
    assert gms(table) == {}


def test_neglect_leads_the_orgs_report_and_waits_for_the_gm():
    table = Table(org(maintenance=3)).season(hits(1))
    heading, lines = next(iter(own(table).items()))
    assert heading == "What happened to you"
    assert lines[0] == "⚠️ Caravan is 2 successes short of Maintenance"
    assert own(table)["Your books"] == ["Morale 5 → 3: −2 for unpaid Maintenance"]
    assert gms(table) == {"For your ruling": lines}


def test_a_collapsed_org_is_told_why():
    table = Table(org(maintenance=3, morale=0)).season(hits(1))
    assert own(table)["What happened to you"] == [
        "💀 Caravan collapses into chaos",
        "⚠️ Caravan is 2 successes short of Maintenance",
        "💀 Morale 0 falls below 0: it collapses",
    ]


def test_the_gm_reads_which_intimacy_was_claimed_and_who_must_allocate():
    table = Table(org(intimacies=[intimacy("Greed", "minor")])).file("operate", helps=["Greed"])
    assert gms(table.step(operation=hits(3)))["In secret"] == [
        "Caravan rolls 3 successes with Trade (helped by “Greed”) for the GM to allocate"
    ]


def test_secret_activities_and_dropped_wishes_reach_the_org_and_the_gm():
    table = Table(org()).step(operation=hits(3)).file("allocate", activity="Fair")
    table.file("decide", activity="Graft", secret=True).step()
    assert "🔒 Caravan works in secret on “Graft” (3 successes)" in own(table)["What you did"]
    assert "It had wished to spend everything spare on Fair" in own(table)["What you did"]
    assert gms(table)["In secret"] == [
        "Caravan works in secret on “Graft” (3 successes), does not get its wishes"
    ]


def test_the_channel_names_four_activities_and_counts_the_rest():
    others = [activity(name, "Trade", 1) for name in "BCDE"]
    table = Table(org(abilities={"Trade": 5})).controlled(5)
    table.file("allocate", activity="A", others=others).step()
    assert read(reports.for_channel(table.campaign, table.facts))[""] == [
        "Caravan works on “A” (1 success), “B” (1), “C” (1), “D” (1) and 1 more"
    ]


def test_only_an_audits_question_and_a_change_outside_the_rules_are_free_form():
    table = Table(org(), org()).restructure().restructure("other", "Move house", goal=15)
    table.audit(CITY, question="Why?").season(work=[hits(10)])
    assert [prompt.free_form for prompt in table.prompts(GM)] == [False, True, True]
