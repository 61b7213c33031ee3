from collections import Counter

from engine.api.dice import Dice
from engine.play import autopilot, scenario, turns
from engine.rulesets.reign import RULESET
from tests.engine.rulesets.reign.table import ABBEY, WOLVES, Table, company
from tests.engine.table import order


def habits(temperament):
    campaign = Table(company(temperament=temperament), company()).campaign
    plans = (autopilot.pilot(campaign, WOLVES, Dice(str(n))).orders_of(WOLVES) for n in range(20))
    return Counter(each.action for plan in plans for each in plan.values())


def test_the_cautious_improve_the_expansionist_plunder_and_the_aggressive_destroy():
    cautious, expansionist, aggressive = map(habits, ("cautious", "expansionist", "aggressive"))
    assert cautious.keys() <= {"train", "culture", "stature"}
    assert expansionist["raid"] + expansionist["annex"] + expansionist["spy"] > 0
    assert not expansionist["unconventional"] + expansionist["preempt"]
    assert aggressive["unconventional"] + aggressive["preempt"] > 0


def test_it_answers_an_attack_by_the_standing_choice():
    for defends, answer in [(True, "defend"), (False, "yield")]:
        table = Table(company(), company(defends=defends)).file(WOLVES, order("raid", ABBEY)).step()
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
