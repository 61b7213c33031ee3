import pytest

from engine.api.facts import PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.etherole.table import HAND, PACT, attack, head, org, start
from tests.engine.table import order


def war(pool, defence, *, attacker=None, defender=None, **answers):
    attacker = (attacker or org(human=6)) | {"departments": [head(mental=pool)]}
    defender = (defender or org(territory=5)) | {"departments": [head(mental=defence)]}
    return start(attacker, defender).file(PACT, attack(**answers)).round()


def test_the_books_example_costs_the_defender_2_and_the_attacker_its_stake_of_3():
    table = war(5, 5, risk_human=3)
    assert (table.ratings(PACT), table.ratings(HAND)) == ((8, 3, 4), (8, 4, 3))
    assert "→ 5 successes, +2 for the stake = 7" in table.told(PUBLIC)


def test_the_defender_loses_only_what_was_captured():
    table = war(5, 5, risk_human=3, capture=True)
    assert (table.ratings(PACT), table.ratings(HAND)) == ((8, 3, 5), (8, 4, 4))


def test_the_first_point_of_people_adds_no_success_and_every_point_of_goods_does():
    assert war(5, 5)[HAND].territory == 5
    assert war(5, 5, risk_material=2)[HAND].territory == 3


def test_a_beaten_attacker_takes_nothing_and_loses_no_more_than_its_stake():
    table = war(1, 9, risk_human=2)
    assert (table.ratings(PACT), table.ratings(HAND)) == ((8, 4, 4), (8, 4, 5))


def test_a_winner_still_loses_the_defenders_successes_goods_first():
    assert war(9, 3, risk_human=3, risk_material=2).ratings(PACT) == (6, 5, 4)


def test_nothing_is_taken_that_the_target_does_not_have():
    table = war(12, 0, defender=org(territory=2), capture=True)
    assert (table[PACT].territory, table[HAND].territory) == (6, 0)


def test_losses_come_before_gains():
    table = war(5, 2, attacker=org(human=12), asset="human", risk_human=2, capture=True)
    assert table[PACT].human == 12


def test_a_stake_is_cut_to_what_is_left_when_its_moment_comes():
    table = start(org(human=6), org(human=2, heads=[head(mental=8)]))
    table = table.file(PACT, attack(risk_human=6)).file(HAND, attack("human", PACT)).round()
    assert "+1 for the stake" in table.told(PUBLIC)
    assert "cut to what it had: 2 Human Resources" in table.told(PACT)
    assert "cut" not in table.told(HAND)


def test_nobody_risks_more_than_they_have_or_fights_with_no_people():
    table = start(org(human=2), org())
    with pytest.raises(Refusal, match=r"has 2 Human Resources, so it cannot risk 3. Risk 1 or 2."):
        table.file(PACT, attack(risk_human=3))
    with pytest.raises(Refusal, match=r"cannot risk 9. Risk 0 to 8."):
        table.file(PACT, attack(risk_material=9))
    with pytest.raises(Refusal, match="must be at least 1"):
        table.file(PACT, attack(risk_human=0))


def test_an_org_cannot_attack_itself():
    with pytest.raises(Refusal, match="Choose Red Hand"):
        start(org(), org()).file(PACT, attack(target="Iron Pact"))


def test_warfare_repeats_and_defending_costs_no_point():
    table = start(org(heads=[head(mental=5)]), org()).file(PACT, attack(), attack())
    table = table.file(HAND, order("recruit"), order("build", project="Wall", points=1)).month()
    assert (table[HAND].human, table[HAND].territory, len(table[HAND].projects)) == (5, 2, 1)


def test_a_target_with_no_open_department_rolls_no_dice():
    table = start(org(), org(0, 0, 9)).file(PACT, attack()).round()
    assert "🛡️ Defence: no dice → 0" in table.told(PUBLIC)
    assert (table[PACT].human, table[HAND].territory) == (4, 5)
