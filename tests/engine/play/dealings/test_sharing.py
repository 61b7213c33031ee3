import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import acts, orders, scenario
from engine.play.dossier import TOLD, dossier
from engine.play.lapsing import MAX_FINDINGS
from engine.play.reversal import Reversal
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, head, org, start
from tests.engine.rulesets.mandate import table as mandate
from tests.engine.rulesets.operations import table as operations
from tests.engine.rulesets.reign import table as reign
from tests.engine.table import hits, order

FIRST, SECOND, THIRD = PACT, HAND, MILL


def found():
    """Old Mill alone has found two secrets of Iron Pact's."""
    table = start(org(), org(), org(heads=[head(mental=9, social=9)]))
    return table.file(PACT, order("extract", covert=True), order("recruit", covert=True)).month()


def spied():
    table = reign.Table(reign.company(might=5), reign.company(), reign.company())
    return table.file(THIRD, order("spy", FIRST)).month(reign.pair(9))


def audited():
    table = operations.Table(operations.org(size=1), operations.org(), operations.org())
    return table.audit(FIRST, by=THIRD, question="Who pays?").season(work=[hits(6)])


def searched():
    table = mandate.Table(mandate.org(), mandate.org(), mandate.org())
    return table.file(FIRST, "grow", asset="wealth", secret=True).turn(finders=[THIRD])


def test_the_oldest_secret_goes_confirmed_to_one_org_and_then_either_can_expose_it():
    table = found().act(MILL, "share", to=HAND)
    assert "Iron Pact extracts" in table.told(HAND) and "Confirmed" in table.told(HAND)
    assert table.told(GM) == table.told(HAND) and table.told(PACT) == ""
    assert "Iron Pact extracts" in table.press(MILL, "Expose").told(PUBLIC)
    exposed = table.month().press(HAND, "Expose")
    assert "a secret of Month 1" in exposed.told(PUBLIC) and len(exposed.campaign.prompts) == 1


def test_another_secret_can_be_chosen():
    table = found()
    newest = orders.form_for(acts.forms(table.campaign, MILL), "share").choices["secret"][0]
    assert "recruits" in newest.label
    assert "recruits" in table.act(MILL, "share", to=HAND, secret=newest.value).told(HAND)


def test_the_sharer_cannot_tell_that_the_other_knew_and_nobody_holds_a_secret_twice():
    once = found().act(MILL, "share", to=HAND)
    back = once.act(HAND, "share", to=MILL)
    assert len(back.prompts(MILL)) == 2 and len(back.prompts(HAND)) == 1
    unknown = once.press(MILL, "Dismiss").act(HAND, "share", to=MILL)
    assert back.told(HAND) == unknown.told(HAND) and len(unknown.prompts(MILL)) == 2
    assert found().act(MILL, "share", to=PACT).prompts(PACT) == []


@pytest.mark.parametrize("to", [HAND, PACT])
def test_each_secret_goes_to_an_org_only_once(to):
    table = found().act(MILL, "share", to=to)
    with pytest.raises(Refusal, match="already shared that secret"):
        table.act(MILL, "share", to=to, secret=table.prompts(MILL)[0].id)
    table = table.act(MILL, "share", to=to)
    assert "recruits" in table.told(to)
    with pytest.raises(Refusal, match="already shared every secret"):
        table.month().act(MILL, "share", to=to)


def test_a_secret_that_its_reader_has_dismissed_cannot_be_pressed_on_it_again():
    table = found().act(MILL, "share", to=HAND).press(HAND, "Dismiss")
    with pytest.raises(Refusal, match="already shared that secret with Red Hand"):
        table.act(MILL, "share", to=HAND, secret=table.prompts(MILL)[0].id)


def test_undoing_a_share_lets_the_secret_be_shared_again_unless_it_has_been_dismissed():
    table = found()
    shared = table.act(MILL, "share", to=HAND)
    reversal = Reversal.of(table.campaign, shared.campaign)
    before, _ = reversal.around(shared.campaign)
    assert list(before.prompts.items()) == list(table.campaign.prompts.items())
    before, _ = reversal.around(shared.press(MILL, "Dismiss").campaign)
    assert before.prompts == table.press(MILL, "Dismiss").campaign.prompts


def test_with_no_secret_there_is_nothing_to_share():
    with pytest.raises(Refusal, match="Red Hand has found no secret"):
        found().act(HAND, "share", to=MILL)


@pytest.mark.parametrize(
    ("finding", "words"), [(spied, "Might 5"), (audited, "Size 1"), (searched, "Grow Wealth")]
)
def test_what_spies_audits_and_searches_find_can_be_shared_but_not_exposed(finding, words):
    table = finding().act(THIRD, "share", to=SECOND)
    assert words in table.told(SECOND).replace("\xa0", " ")
    assert "🎲" not in table.told(SECOND) and "Who pays" not in table.told(SECOND)
    assert table.campaign.waiting_for(SECOND) == table.campaign.waiting_for(THIRD) == []
    known = dossier(table.campaign, SECOND, FIRST, [(2, table.facts)])
    assert [part.heading for part in known.parts] == [TOLD]


def test_shared_ratings_head_the_dossier_with_the_turn_in_which_they_were_seen():
    table = spied().act(THIRD, "share", to=SECOND)
    seen = dossier(table.campaign, SECOND, FIRST, [(2, table.facts)]).standing.sighting
    assert (seen.turn, seen.ratings["Might"]) == (1, 5)


def test_an_org_holds_only_its_latest_findings():
    table = mandate.Table(mandate.org(**dict.fromkeys(mandate.ASSETS, 5)), mandate.org())
    for _ in range(MAX_FINDINGS + 1):
        table.file(FIRST, "protect", capital=1, secret=True)
    table.turn(finders=[SECOND])
    assert (
        table.told(SECOND).count("You find") == len(table.prompts(SECOND)) + 1 == MAX_FINDINGS + 1
    )


def test_a_scenario_shares_by_name():
    orgs = [org(name="A"), org(name="B"), org(name="C", heads=[head(mental=9)])]
    played = [
        {"orders": [{"org": "A", "action": "extract", "covert": True}]},
        {"acts": [{"org": "C", "action": "share", "to": "B"}]},
    ]
    rules = {"success_on": 1}
    file = scenario.Scenario(ruleset="etherole", name="T", rules=rules, org=orgs, turn=played)
    *_, (_, change) = scenario.play(file, Dice(""))
    assert seen_by(SECOND, change.facts)[0].event.deed.kind == "extraction"
