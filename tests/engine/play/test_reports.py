from engine.api.facts import GM
from engine.base.text import plain
from engine.play import reports
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, attack, head, org, start

EXTRACT = {"action": "extract"}


def read(parts):
    return {
        part.heading: [plain(line) for item in part.items for line in item.lines] for part in parts
    }


def raid(**more):
    table = start(org(heads=[head(mental=8)]), org(), org())
    table = table.file(PACT, EXTRACT, attack(capture=True, narration="For the toll", **more))
    return table.file(MILL, EXTRACT, {"action": "recruit"}).month()


def test_the_channel_leads_with_the_attack_and_gives_each_routine_one_line():
    table = raid()
    news = read(reports.for_channel(table.campaign, table.facts))
    assert news[""] == [
        "⚔️ Iron Pact takes 2 Territory from Red Hand (8 against 4), and loses 1 Human Resources",
        "“For the toll”",
    ]
    assert sorted(news["Also"]) == ["Iron Pact extracts +2", "Old Mill extracts +2, recruits +1"]


def test_an_orgs_report_opens_with_an_open_attack_on_it_and_has_its_books():
    table = raid()
    report = read(reports.for_org(table.campaign, HAND, table.facts))
    assert list(report) == ["What happened to you", "Your books"]
    assert "Iron Pact takes 2 Territory" in report["What happened to you"][0]
    assert report["Your books"] == [
        "Territory 4 → 2: −2 taken by Iron Pact",
        "Material Resources 8 → 6: −2 upkeep",
    ]


def test_the_books_do_not_name_a_covert_attacker():
    table = raid(covert=True)
    report = read(reports.for_org(table.campaign, HAND, table.facts))
    assert "Territory 4 → 2: −2 taken by someone" in report["Your books"]
    assert "Iron Pact" not in repr(report)


def watched(**rules):
    table = start(org(), org(heads=[head(mental=12)]), org(heads=[head(mental=0)]), **rules)
    return table.file(PACT, EXTRACT | {"covert": True}).month()


def test_an_exposure_is_its_finders_deed_and_befalls_the_secrets_owner():
    table = watched().press(HAND, "Expose")
    assert list(read(reports.story(table.campaign, HAND, table.facts))) == ["What you did"]
    assert list(read(reports.story(table.campaign, PACT, table.facts))) == ["What happened to you"]


def test_a_report_opens_with_an_orgs_secret_coming_out():
    table = watched(reveals="public")
    report = read(reports.for_org(table.campaign, PACT, table.facts))
    assert "A secret is out" in report["What happened to you"][0]
    assert "Covertly" in report["What you did"][0]


def test_a_report_ends_with_the_dangers():
    table = start(org(material=3), org()).month()
    heading, (danger,) = read(reports.for_org(table.campaign, PACT, table.facts)).popitem()
    assert heading == "Dangers" and "Upkeep means bankruptcy" in danger


def test_the_gm_reads_rulings_then_secrets_and_nobodys_upkeep():
    table = start(org(), org(), org()).file(PACT, EXTRACT | {"covert": True})
    table = table.file(HAND, {"action": "other", "narration": "We hold a fair"}).month()
    assert read(reports.for_gm(table.campaign, table.facts)) == {
        "For your ruling": ["❓ What comes of this action by Red Hand?", "“We hold a fair”"],
        "In secret": ["Iron Pact extracts +2"],
    }


def test_edits_told_to_nobody_are_one_line_of_other_in_the_next_books():
    table = start(org(), org())
    for territory in 5, 7:
        table = table.act(GM, "edit", org=PACT, territory=territory, audience="gm")
        assert table.told(PACT) == ""
    table = table.month()
    books = read(reports.for_org(table.campaign, PACT, table.facts))["Your books"]
    assert "Territory 4 → 7: +3 other" in books
    table = table.month()
    assert "other" not in repr(read(reports.for_org(table.campaign, PACT, table.facts)))
