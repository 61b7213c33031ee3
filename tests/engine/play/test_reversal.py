"""Undo from what the journal keeps, for fields that it has never heard of."""

from pydantic import Field

from engine.play import undo
from engine.play.campaign import Campaign
from engine.play.reversal import Reversal
from tests.engine.every_feature import BAKERS, DICE, MASONS, TANNERS
from tests.engine.moves import rule
from tests.engine.play.test_undo import Deed


class WithMoods(Campaign):
    moods: dict[str, dict[str, str]] = Field(default_factory=dict)


def undone(before, after, now):
    stored = Reversal.model_validate_json(Reversal.of(before, after).stored())
    return undo.take_back(now, [Deed(*stored.around(now))], now.world.orgs, DICE, reroll=False)


def test_what_an_entry_changed_in_a_new_field_goes_back_and_later_changes_stay(town):
    calm = {"stance": "neutral", "notes": "Old"}
    before = WithMoods.model_construct(**dict(town), moods={BAKERS: calm, MASONS: calm})
    angry = calm | {"stance": "enemy"}
    after = before.but(moods={BAKERS: angry, MASONS: angry})
    now = after.but(moods={BAKERS: angry | {"notes": "New"}, TANNERS: calm}, name="Renamed")
    campaign = undone(before, after, now).campaign
    assert campaign.moods == {BAKERS: {"stance": "neutral", "notes": "New"}, TANNERS: calm}
    assert campaign.name == "Renamed"


def test_a_retired_org_comes_back_to_its_place_and_the_others_are_not_stored(town):
    after = rule(town, "retire", org=BAKERS).campaign
    assert "Masons" not in Reversal.of(town, after).stored()
    assert (
        undone(town, after, after).campaign.world.model_dump_json() == town.world.model_dump_json()
    )
