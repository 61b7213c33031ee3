"""A secret action, followed to the end of its month."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import PUBLIC, seen_by
from engine.play import turns
from tests.engine.rulesets.reign.kit import SECRET_ACTIONS
from tests.engine.rulesets.reign.table import ABBEY, GUILD, WOLVES, Table, company, pair
from tests.engine.suite.views import view
from tests.engine.table import order


def both_steps(table, seat, seed):
    declared = turns.step(table.campaign, Dice(str(seed)))
    return view(declared, seat), view(turns.step(declared.campaign, Dice(str(seed))), seat)


def secret(action):
    target = None if action in ("train", "culture", "stature") else ABBEY
    return order(action, target, **({"quality": "might"} if action == "unconventional" else {}))


@pytest.mark.parametrize("action", SECRET_ACTIONS)
def test_a_bystander_cannot_tell_a_secret_action_from_none(action):
    def plan(*actions):
        table = Table(company(), company(defends=True), company())
        return table.file(WOLVES, *actions).file(GUILD, order("culture"), order("inform"))

    for seed in range(4):
        for seat in (PUBLIC, GUILD):
            assert both_steps(plan(secret(action)), seat, seed) == both_steps(plan(), seat, seed)


def test_a_secret_action_moves_no_open_attack_in_the_report_and_changes_none_of_its_dice():
    def plan(*hidden):
        table = Table(company(), company(), company(defends=True))
        table.file(WOLVES, *hidden, order("symbolic", GUILD), *hidden, order("symbolic", GUILD))
        return table.file(ABBEY, *[order("symbolic", WOLVES)] * 2)

    for seed in range(10):
        for seat in (PUBLIC, ABBEY, GUILD):
            assert both_steps(plan(order("inform")), seat, seed) == both_steps(plan(), seat, seed)


@pytest.mark.parametrize("action", ["spy", "inform", "police", "unconventional", "counter_spy"])
def test_a_target_cannot_tell_which_rival_it_defended_against(action):
    def felt(actor):
        table = Table(company(influence=6), company(defends=True), company())
        table.file(actor, secret(action)).month(pair(9), pair(2))
        return view(table, ABBEY)

    assert felt(WOLVES) == felt(GUILD)
    assert felt(WOLVES)["facts"]


def test_a_target_that_neither_defends_nor_loses_learns_nothing():
    table = Table(company(), company()).file(WOLVES, order("spy", ABBEY)).month(pair(9))
    assert not seen_by(ABBEY, table.facts)


def test_neither_side_of_a_secret_action_sees_the_others_dice():
    table = Table(company(), company(defends=True, territory=1))
    table.file(WOLVES, order("spy", ABBEY)).month()
    assert (table.pools(WOLVES), table.pools(ABBEY), table.pools()) == ([(6,)], [(4,)], [(6, 4)])
