from fractions import Fraction

import pytest

from engine.play import orders
from engine.rulesets.etherole import odds
from engine.rulesets.etherole.org import Rules
from engine.rulesets.etherole.warfare import Stake
from tests.engine.rulesets.etherole.table import PACT, attack, head, org, start
from tests.engine.table import order


def receipt(filed, pool=4, **sheet):
    table = start(org(heads=[head(mental=pool, social=pool)], **sheet), org(), success_on=4)
    return orders.odds(table.file(PACT, filed).campaign, PACT, "round1")


def test_four_dice_recruit_one_in_11_of_16_rolls_and_two_in_1_of_16():
    assert receipt(order("recruit")) == [
        "Expect to gain 0.8 Human Resources",
        "69% to gain 1 or more",
        "6% to gain 2 or more",
    ]


def test_the_odds_of_extraction_respect_its_cap():
    assert receipt(order("extract"), pool=12, territory=1)[-1] == "0% to gain 1 or more"


@pytest.mark.parametrize(
    ("filed", "sheet"),
    [
        (order("recruit", stop_at=5), {}),
        (order("recruit"), {"human": 11}),
        (order("extract"), {"material": 11}),
    ],
)
def test_the_odds_leave_out_what_would_be_turned_away_or_wasted(filed, sheet):
    expected, chance = receipt(filed, **sheet)
    assert expected.startswith("Expect to gain 0.7 ")
    assert chance == "69% to gain 1 or more"


def test_one_die_beats_one_die_a_quarter_of_the_time_and_loses_its_stake_half_the_time():
    taken, lost = odds.war(1, 1, Stake(1, 0), Rules(), capture=False)
    assert (taken.mean(), lost.mean()) == (Fraction(1, 4), Fraction(1, 2))
    assert odds.discovery(1, 1, Rules()) == 0.25


def test_an_attack_is_weighed_against_weak_average_and_strong_defenders():
    _, weak, *others, _ = receipt(attack())
    # Of the 256 rolls of 4 dice against 4, 70 are ties and half of the rest are wins.
    assert weak == (
        "🛡️ Weak defence (rolls 4 dice): 36% to destroy 1 or more; expect to lose 0.9 of your stake"
    )
    assert [line.split()[1] for line in others] == ["Average", "Strong"]


def test_a_covert_order_gives_its_chance_of_being_detected():
    assert "36% if the rival is weak (rolls 4 dice)" in receipt(
        order("other", narration="A plot", covert=True)
    )


def test_diceless_play_is_certain():
    assert odds.recruitment(5, Rules(success_on=1)).probability(2) == 1
