from collections import Counter

import pytest

from engine.api.dice import Dice
from engine.play import autopilot, scenario, turns
from engine.rulesets.reign import RULESET
from engine.rulesets.reign.autopilot import OPENING_MONTHS
from engine.rulesets.reign.org import Dossier
from engine.rulesets.reign.prospects import struck
from engine.rulesets.reign.qualities import QUALITIES
from tests.engine.rulesets.reign.table import ABBEY, WOLVES, Table, company
from tests.engine.table import order


def plans(month=OPENING_MONTHS + 1, seen=None, **sheet):
    """Its orders on ten seeds. Last month, its spies saw `seen` in each of the rival's ratings."""
    campaign = Table(company(**sheet), company()).campaign
    world = campaign.world.but(turn=month)
    if seen is not None:
        dossier = Dossier(month=month - 1, qualities=dict.fromkeys(QUALITIES, seen))
        world = world.with_org(world.orgs[WOLVES].but(dossiers={ABBEY: dossier}))
    campaign = campaign.but(world=world)
    piloted = (autopilot.set_piloted(campaign, [WOLVES], Dice(str(n))) for n in range(10))
    return [each for plan in piloted for each in plan.orders_of(WOLVES).values()]


def habits(temperament, **more):
    return Counter(each.action for each in plans(temperament=temperament, **more))


def test_the_cautious_improve_the_expansionist_plunder_and_the_aggressive_destroy():
    cautious, expansionist, aggressive = map(habits, ("cautious", "expansionist", "aggressive"))
    assert cautious.keys() <= {"train", "culture", "stature"}
    assert expansionist["raid"] + expansionist["annex"] + expansionist["spy"] > 0
    assert not expansionist["unconventional"] + expansionist["preempt"]
    poor = habits("aggressive", treasure=6, seen=2)
    assert aggressive["raid"]
    assert poor["unconventional"] + poor["preempt"] > 0


def test_the_cautious_watch_their_rivals():
    assert habits("cautious", month=2)["inform"]
    assert habits("cautious", month=3)["counter_spy"]


def test_it_stops_improving_once_content_unless_its_agenda_asks_for_more():
    assert habits("cautious", might=2)["train"]
    assert not habits("cautious", might=3)["train"]
    assert habits("cautious", might=3, agenda=[{"raise": "might"}])["train"] == 10


@pytest.mark.parametrize("quality", QUALITIES)
def test_an_aim_to_take_any_quality_leads_to_a_blow_at_it(quality):
    given = plans(might=6, treasure=4, influence=4, agenda=[{"take": quality, "from": "Abbey"}])
    assert Counter(filter(None, map(struck, given))).keys() == {quality}


def test_to_raise_its_territory_it_spies_and_then_annexes():
    sheet = {"might": 5, "agenda": [{"raise": "territory"}]}
    blind, informed = habits("cautious", **sheet), habits("cautious", seen=4, **sheet)
    assert (blind["spy"], blind["annex"], informed["annex"]) == (10, 0, 10)


def test_it_spares_the_vital_qualities_in_the_opening_months_whatever_its_aims():
    agenda = [{"take": "territory"}, {"take": "sovereignty"}]
    given = plans(OPENING_MONTHS, seen=5, temperament="aggressive", might=6, agenda=agenda)
    assert not {"territory", "sovereignty"} & set(map(struck, given))


def test_with_no_aim_it_leaves_a_rival_its_last_territory():
    sheet = {"might": 6, "territory": 0}
    assert habits("expansionist", seen=2, **sheet)["annex"]
    assert not habits("expansionist", seen=1, **sheet)["annex"]


@pytest.mark.parametrize(
    ("attack", "defends", "answer"),
    [("raid", True, "defend"), ("raid", False, "yield"), ("symbolic", True, "yield")],
)
def test_it_defends_by_its_standing_choice_if_it_has_something_to_lose(attack, defends, answer):
    table = Table(company(), company(defends=defends)).file(WOLVES, order(attack, ABBEY)).step()
    filed = autopilot.pilot(table.campaign, ABBEY, Dice("")).orders_of(ABBEY)
    assert [each.action for each in filed.values()] == [answer]


def test_the_sample_stays_alive_on_autopilot():
    start, conquests = scenario.found(scenario.sample(RULESET)).campaign, 0
    for dice in map(Dice, "0123456789"):
        campaign = autopilot.set_piloted(start, start.world.orgs, dice)
        while campaign.world.turn <= 12:
            campaign = turns.step(campaign, dice).campaign
        conquests += sum(each.conquered for each in campaign.world.orgs.values())
    assert conquests <= 2


def test_a_company_that_any_loss_would_conquer_is_doomed():
    table = Table(company(influence=0, territory=0), company(territory=0))
    assert "any loss conquers it" in table.campaign.sheet(WOLVES).doomed
    assert not table.campaign.sheet(ABBEY).doomed
