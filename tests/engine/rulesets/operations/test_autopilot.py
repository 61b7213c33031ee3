"""The three temperaments, agendas, and sheets that cannot last."""

from collections import Counter

from engine.api.aims import Aim, Aims
from engine.api.dice import Dice
from engine.play import autopilot, turns
from engine.rulesets.operations.orders import ALLOCATION, PLAN
from tests.engine.rulesets.operations.table import CARAVAN, ILSA, Table, intimacy, org

ADEPT = ILSA | {"intelligence": 5, "bureaucracy": 5}
SEEDS = "abcdefgh"


def rival(temperament, *agenda, seed="", **sheet):
    table = Table(org(temperament=temperament, characters=[ADEPT], **sheet), org())
    aims = Aims(agenda=tuple(map(Aim.model_validate, agenda)))
    campaign = table.campaign.with_aims(CARAVAN, aims).but(pace="turn")
    return autopilot.set_piloted(campaign, [CARAVAN], Dice(seed))


def piloted(temperament, *agenda, **sheet):
    return rival(temperament, *agenda, **sheet).orders_of(CARAVAN)


def seasons(campaign, length):
    for _ in range(length):
        yield campaign
        campaign = turns.resolve(campaign, Dice("")).campaign


def reforms(filed):
    return [(each.change, each.name) for each in filed.values() if each.action == "restructure"]


def test_the_cautious_put_everything_into_one_ability_and_one_reform():
    filed = piloted("cautious")
    assert (filed[PLAN].control, filed[PLAN].spend_morale, filed[ALLOCATION].others) == (0, 0, ())
    assert len(reforms(filed)) == 1


def test_the_expansionist_spread_out():
    filed = piloted("expansionist")
    [other] = filed[ALLOCATION].others
    assert {filed[PLAN].ability, other.ability} == {"Trade", "Travel"}
    assert len(reforms(filed)) == 2


def test_the_aggressive_spend_morale_audit_and_mostly_keep_secrets():
    each = [piloted("aggressive", seed=seed) for seed in SEEDS]
    assert all(filed[PLAN].spend_morale for filed in each)
    assert all(any(order.action == "audit" for order in filed.values()) for filed in each)
    assert sum(filed[ALLOCATION].others[0].secret for filed in each) >= len(SEEDS) / 2


def test_it_starts_nothing_hopeless_or_endless():
    assert reforms(piloted("expansionist", resistance=20)) == []
    assert reforms(piloted("expansionist", size=6)) == []


def test_its_abilities_take_turns_to_lead():
    played = seasons(rival("expansionist", size=4), 10)
    rolled = Counter(each.orders_of(CARAVAN)[PLAN].ability for each in played)
    assert min(rolled["Trade"], rolled["Travel"]) >= 3


def test_near_collapse_it_rolls_all_the_dice_that_it_can():
    sheet = {"abilities": {"Trade": 3, "Travel": 1}, "maintenance": 4, "morale": 1}
    plans = [piloted("aggressive", seed=seed, **sheet)[PLAN] for seed in SEEDS]
    assert {(each.ability, each.control, each.spend_morale) for each in plans} == {
        ("Trade", False, False)
    }


def test_with_no_ability_to_raise_it_strengthens_its_purpose():
    filed = piloted("cautious", abilities={"Trade": 5}, intimacies=[intimacy("Profit", "minor")])
    assert reforms(filed) == [("strengthen", "Profit")]


def test_an_aim_to_build_an_ability_raises_it():
    assert reforms(piloted("cautious", {"build": "travel"})) == [("raise", "Travel")]
    assert reforms(piloted("cautious", {"build": "trade"})) == [("raise", "Trade")]


def test_it_builds_a_project_once_although_the_gm_never_answers():
    played = list(seasons(rival("cautious", {"build": "A road", "points": 5}), 4))
    begun = [reform for each in played for reform in reforms(each.orders_of(CARAVAN))]
    assert begun.count(("other", "A road")) == 1
    assert played[-1].world.orgs[CARAVAN].accomplished == ("A road",)


def test_every_order_has_a_reason():
    assert all(filed.why for filed in rival("aggressive").filed(CARAVAN).values())


def test_a_sheet_is_doomed_if_its_best_plan_cannot_keep_up_with_maintenance():
    def doom(maintenance):
        return Table(org(maintenance=maintenance)).campaign.sheet(CARAVAN).doomed

    assert not doom(3)
    assert "about 7 dice against Maintenance 5" in doom(5)
