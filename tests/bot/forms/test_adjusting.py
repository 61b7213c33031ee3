from typing import Annotated

import pytest
from pydantic import Field

from bot.forms.adjusting import adjusted
from bot.widgets import inputs
from engine.base.model import Model
from engine.forms.fields import questions


class Merit(Model):
    dice: Annotated[int, Field(ge=-10, le=10)] = 0


def typed_over(dice, text):
    asked, held = questions(Merit), {"dice": dice}
    typed = {inputs.inputs(asked, held)[0]["component"]["custom_id"]: text}
    sums, problem = adjusted(asked, typed, held)
    return (inputs.answers(asked, typed) | sums)["dice"], problem


@pytest.mark.parametrize(
    ("was", "text", "now"), [(-2, "-2", -2), (3, "−2", -2), (0, "+2", 2), (-1, "2", 2)]
)
def test_a_number_that_may_be_negative_keeps_its_sign(was, text, now):
    assert typed_over(was, text) == (now, "")


def test_a_plus_over_a_modifier_is_asked_about():
    assert typed_over(3, "+2") == (3, "Dice: +2 could mean 2 or 5. Type the number that you want.")
