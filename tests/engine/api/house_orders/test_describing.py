import pytest

from engine.api.house.actions import Action, Pool, Result
from engine.api.house_orders.describing import conditions

DIE = Pool(dice=1)


@pytest.mark.parametrize(
    ("marks", "against", "said"),
    [
        ([None], None, ["Always"]),
        ([6, 4, 3, None], None, ["On 6 or more", "On 4 to 5", "On 3", "Otherwise"]),
        ([4, 1, None], DIE, ["Win by 4 or more", "Win by 1 to 3", "Otherwise"]),
        ([1, 0, -3], DIE, ["Win by 1 or more", "Tie", "Lose by 1 to 3"]),
        ([0, None], DIE, ["Win or tie", "Lose by 1 or more"]),
        ([3, -2], DIE, ["Win by 3 or more", "Win by up to 2, tie or lose by up to 2"]),
    ],
)
def test_each_outcome_says_which_margins_it_takes(marks, against, said):
    outcomes = tuple(Result(at_least=mark) for mark in reversed(marks))
    action = Action(name="Duel", target=True, roll=DIE, against=against, outcomes=outcomes)
    assert conditions(action) == said
