"""No run of cheap rolls gets round wear, or turns it against a rival."""

from engine.api.facts import GM, PUBLIC
from tests.engine.rulesets.reign.table import ABBEY, WOLVES, Table, company
from tests.engine.table import order

BOATS = [{"name": "Boats", "circumstance": "On a coast", "dice": 3}]
ANNEX = order("annex", ABBEY)


def fours(**sheet):
    return company(might=4, treasure=4, influence=4, territory=4, sovereignty=4, **sheet)


def test_an_asset_cannot_be_rolled_once_the_qualities_are_worn_out():
    table = Table(company(might=1, treasure=1, assets=BOATS), company())
    table.file(WOLVES, *[ANNEX | {"asset": "Boats"}] * 25)
    assert "needs a die from a quality" in table.receipt(WOLVES, "2")
    assert table.month().pools() == [(5,)]


def test_holding_back_the_only_quality_with_dice_leaves_nothing_to_roll():
    table = Table(company(treasure=0, assets=BOATS), company())
    assert not table.file(WOLVES, ANNEX | {"asset": "Boats", "hold_back": "might"}).month().pools()


def test_a_deed_is_not_rolled_alone_and_waits_for_a_roll_that_is_made():
    table = Table(company(might=0, treasure=0), company()).file(WOLVES, ANNEX, order("inform"))
    table.act(GM, "deed", org=WOLVES, grade="spectacular coup")
    assert table.month().pools() == [(9,)]


def test_a_defence_needs_a_die_from_a_quality_too():
    table = Table(company(), company(might=1, territory=1, assets=BOATS))
    table.file(WOLVES, ANNEX, ANNEX).step().file(ABBEY, *[order("defend", asset="Boats")] * 2)
    assert table.step().pools() == [(6, 5), (4,)]


def test_secret_actions_wear_each_quality_of_their_target_once():
    table = Table(fours(), fours(defends=True))
    table.file(WOLVES, *[order("police", ABBEY, hold_back="might")] * 3)
    table.file(WOLVES, *[order("spy", ABBEY, hold_back="treasure")] * 3, ANNEX)
    assert table.month().pools(PUBLIC) == [(8, 6)]


def test_unanswered_attacks_wear_each_quality_once_in_each_month():
    table = Table(fours(), fours(defends=True))
    for _ in range(2):
        assert table.file(WOLVES, *[ANNEX] * 3).month().pools() == [(8, 8), (6, 6), (4, 6)]


def test_every_defence_that_is_ordered_wears():
    table = Table(fours(), fours(defends=True)).file(WOLVES, *[ANNEX] * 3).step()
    assert table.file(ABBEY, *[order("defend")] * 3).step().pools() == [(8, 8), (6, 6), (4, 4)]
