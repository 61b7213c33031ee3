import pytest
from pydantic import ValidationError

from engine.api.facts import DISMISS, GM, PUBLIC, Fact, Prompt, seen_by
from engine.play.events import Narrated

NEWS = Fact(audience=(PUBLIC,), event=Narrated(narration="news"))
PLOT = Fact(audience=("org_1", GM), event=Narrated(narration="plot"))
RUMOUR = Fact(audience=("org_2",), event=Narrated(narration="rumour"))


@pytest.mark.parametrize(
    ("seat", "seen"),
    [(PUBLIC, [NEWS]), (GM, [NEWS, PLOT]), ("org_1", [NEWS, PLOT]), ("org_2", [NEWS, RUMOUR])],
)
def test_a_seat_sees_what_is_public_or_names_it(seat, seen):
    assert seen_by(seat, [NEWS, PLOT, RUMOUR]) == seen


def test_a_prompt_is_shown_only_to_its_seat_and_the_gm():
    offer = NEWS.but(prompt=Prompt(seat="org_1", answers=(DISMISS,)))
    assert seen_by("org_1", [offer]) == seen_by(GM, [offer]) == [offer]
    assert seen_by("org_2", [offer]) == seen_by(PUBLIC, [offer]) == [NEWS]


@pytest.mark.parametrize("audience", [{}, {"audience": ()}])
def test_a_fact_must_name_its_audience(audience):
    with pytest.raises(ValidationError):
        Fact(event=Narrated(narration="plot"), **audience)
