import pytest

from engine.api.facts import PUBLIC
from engine.base.model import Refusal
from tests.engine.rulesets.ledger.promises import check_promises
from tests.engine.rulesets.ledger.table import (
    BANNER,
    CROWN,
    FREE_PORT,
    KINGDOM,
    PORT,
    RED_BANNER,
    goods,
    start,
)
from tests.engine.suite.views import view

LOAN = {"resource": "Lumber", "units": 1, "to": PORT}
SPENDING = {"org": PORT, "in_kind": [goods("Lumber from Kingdom", "Dockers")]}


def vale(crown=None, port=None):
    return start(KINGDOM | (crown or {}), FREE_PORT | (port or {}), RED_BANNER)


def test_a_lent_unit_yields_to_nobody_and_comes_back_after_the_season():
    game = vale().act(CROWN, "lend", **LOAN).season()
    assert (game.crown.wealth, game[PORT].wealth, game[PORT].borrowed) == (85, 50, ())
    assert game.season().crown.wealth == 90


def test_the_borrower_pays_in_kind_with_it_in_the_same_season():
    assert vale().act(CROWN, "lend", **LOAN).season(**SPENDING)[PORT].wealth == 50 + 30


def test_a_loan_in_a_budget_costs_this_seasons_yield_and_serves_the_borrowers_next_budget():
    game = vale().season(lend=[LOAN])
    assert "Each unit can pay 40 of a cost, in Season 2 only" in game.told(PORT)
    later = game.season(**SPENDING)
    assert (game.crown.wealth, later.crown.wealth, later[PORT].wealth) == (85, 90, 60 + 30)
    assert later[PORT].borrowed == ()


def test_only_the_lender_is_told_what_lending_now_costs_it():
    game = vale().act(CROWN, "lend", **LOAN)
    assert "falls from 120 to 100.\nA loan cannot be taken back" in game.told(CROWN)
    assert "income" not in game.told(PORT)


@pytest.mark.parametrize("pay", [{}, {"Dockers": 0}])
def test_wealth_stands_in_for_the_borrowed_part_of_a_kept_budget(pay):
    game = vale().act(CROWN, "lend", **LOAN).file(**SPENDING, pay=pay, keep=True)
    assert "only borrowed, so wealth will then pay Dockers" in game.receipt(PORT, "budget")
    assert "repeats" in set(check_promises(game.allowed().campaign, PORT, game.season()))
    assert "Dockers: paid 30 of 30" in game.season().season().told(PORT)


def test_two_loans_of_one_resource_add_up():
    game = vale().act(CROWN, "lend", **LOAN).act(CROWN, "lend", **LOAN)
    assert [loan.units for loan in game[PORT].borrowed] == [2]


def test_a_unit_cannot_be_lent_twice_or_both_lent_and_paid_in_kind():
    lent = vale().act(CROWN, "lend", **LOAN)
    with pytest.raises(Refusal, match="has 1 unit of Lumber free, so it cannot lend 2"):
        lent.act(CROWN, "lend", **LOAN | {"units": 2})
    with pytest.raises(Refusal, match="uses 2 units of Lumber, and Kingdom has 1 free"):
        lent.file(lend=[LOAN], in_kind=[goods("Lumber", "Castle")])
    with pytest.raises(Refusal, match="cannot be “Lumber from Kingdom”"):
        lent.file(org=PORT, lend=[{"resource": "Lumber from Kingdom", "to": BANNER}])


def test_a_lent_unit_stays_lent_when_the_gm_edits_the_sheet():
    assert vale().act(CROWN, "lend", **LOAN).rule("edit", wealth=0).crown.income == 100


def test_a_loan_to_an_org_that_has_left_is_not_made():
    game = vale().file(lend=[LOAN]).rule("retire", PORT).season()
    assert game.crown.wealth == 105
    assert "can no longer be made" in game.told(CROWN)


def seen(game, seat):
    """Everything that a seat is shown of both kinds of loan."""
    lent = game.act(CROWN, "lend", **LOAN)
    return [view(each, seat) for each in (lent, lent.season(lend=[LOAN]))]


def test_a_borrower_learns_nothing_of_the_lenders_books():
    richer = {"wealth": 999, "resources": [{"name": "Lumber", "amount": 9, "value": 20}]}
    assert seen(vale(), PORT) == seen(vale(crown=richer), PORT)


def test_a_lender_learns_nothing_of_the_borrowers_books_or_of_what_it_did():
    assert seen(vale(), CROWN) == seen(vale(port={"wealth": 999, "resources": []}), CROWN)
    lent = vale().act(CROWN, "lend", **LOAN)
    assert view(lent.season(), CROWN) == view(lent.season(**SPENDING), CROWN)


@pytest.mark.parametrize("seat", [BANNER, PUBLIC])
def test_a_bystander_cannot_tell_that_there_was_a_loan(seat):
    assert seen(vale(), seat) == [view(vale(), seat), view(vale().season(), seat)]
