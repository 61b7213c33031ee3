"""A secret action, followed to the end of its month."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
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


@pytest.mark.parametrize("defends", [True, False])
def test_a_secret_blow_names_nobody_in_its_targets_event_or_books(defends):
    table = Table(company(), company(defends=defends))
    table.file(WOLVES, secret("unconventional") | {"narration": "Poison"}).month(pair(9))
    (felt,) = seen_by(ABBEY, table.facts)
    assert (felt.actor, felt.about, felt.event.narration) == (None, (ABBEY,), "")
    assert [(each.org, each.rating, each.by) for each in felt.changes] == [(ABBEY, "might", -1)]
    assert WOLVES not in felt.model_dump_json()
    assert table.report(ABBEY)["Your books"] == ["Might 3 → 2: −1 lost to someone unknown"]


def test_a_target_cannot_tell_apart_the_actions_that_one_defence_meets():
    def felt(action):
        table = Table(company(), company(defends=True)).file(WOLVES, secret(action))
        return view(table.month(pair(9), pair(2)), ABBEY)

    assert felt("spy") == felt("change_minds") != felt("inform") == felt("counter_spy")


def test_news_of_a_rival_holds_no_target_that_the_roll_was_too_low_to_learn():
    table = Table(company(), company(), company()).file(WOLVES, order("inform", ABBEY))
    table.file(ABBEY, order("plant_spy", GUILD)).month(pair(5), pair(5))
    (news,) = seen_by(WOLVES, table.facts)
    assert news.event.plans
    assert GUILD not in news.model_dump_json()


def test_a_conquest_by_a_secret_blow_does_not_say_how_it_was_done():
    table = Table(company(), company(sovereignty=0, might=1))
    (news,) = seen_by(PUBLIC, table.file(WOLVES, secret("unconventional")).month(pair(9)).facts)
    assert (news.actor, news.about, news.event.action, news.changes) == (WOLVES, (ABBEY,), "", ())


def test_everyone_learns_of_a_merger_but_not_what_it_did_to_the_sheet():
    table = Table(company(), company(might=5)).act(WOLVES, "merge", partner=ABBEY)
    (news,) = seen_by(PUBLIC, table.press(ABBEY, "Merge").facts)
    assert not news.changes
    assert "Might 3 → 5: +2 in the merger with Abbey" in table.report(WOLVES)["Your books"]


def test_a_public_ruling_on_a_spys_success_does_not_name_its_company():
    table = Table(company(), company()).file(WOLVES, order("spy", ABBEY)).month(pair(5))
    table = table.press(GM, "Tell what happens", reason="A clerk vanishes", audience="public")
    assert "A clerk vanishes" in table.told(PUBLIC)
    assert WOLVES not in repr(seen_by(PUBLIC, table.facts))
