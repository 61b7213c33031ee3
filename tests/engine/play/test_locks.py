"""After "Undo, same dice", nothing that a player does can change the step."""

import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.play import absence, acts, autopilot, turns, undo
from tests.engine.every_feature import BAKERS, DICE, MASONS, TANNERS
from tests.engine.moves import act, file, told
from tests.engine.play.test_undo import played


def locked(campaign):
    day = played(campaign)
    seated = (BAKERS, MASONS, TANNERS)
    return undo.take_back(day.after, [day], seated, DICE, reroll=False).campaign, day.after


def test_a_player_can_neither_act_nor_answer_but_the_gm_can_for_them(town):
    town, _ = locked(act(town, BAKERS, "offer", to=MASONS, coins=1).campaign)
    (gift,) = town.prompts
    with pytest.raises(Refusal, match="locked"):
        act(town, BAKERS, "pray")
    with pytest.raises(Refusal, match="locked"):
        acts.answer(town, MASONS, gift, 0, {}, DICE, gm=False)
    assert acts.answer(town, MASONS, gift, 0, {}, DICE, gm=True).campaign.world != town.world


def test_a_secret_can_still_be_exposed(town):
    town, after = locked(turns.resolve(file(town, "steal", target=MASONS), DICE).campaign)
    (secret,) = town.prompts
    exposed = acts.answer(town, MASONS, secret, 0, {}, DICE, gm=False)
    assert "exposes a secret" in told(GM, exposed)
    assert turns.resolve(exposed.campaign, DICE).campaign.world == after.world


@pytest.mark.parametrize("standing", [True, False])
def test_giving_up_the_seat_hands_no_locked_step_to_the_autopilot(town, standing):
    if standing:
        town = absence.keep_filed(file(town, "steal", target=MASONS), BAKERS).but(orders={})
    town, after = locked(town)
    abandoned = turns.resolve(autopilot.set_piloted(town, [BAKERS], DICE), DICE).campaign
    assert abandoned.world == after.world
    assert abandoned.filed(BAKERS), "The autopilot takes over once the step is played."
