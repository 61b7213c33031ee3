"""An allocation says whether it will be followed, and what it will cost."""

import pytest

from engine.play import orders
from engine.rulesets.operations.orders import ALLOCATION, DECISION
from tests.engine.rulesets.operations.table import CARAVAN, Table, activity, org
from tests.engine.table import hits

DROPPED = "these wishes are dropped unless the GM grants them."


def warnings(table, slot=ALLOCATION):
    return orders.review(table.campaign, CARAVAN, slot).warnings


def if_undecided(table):
    return orders.slot_of(table.campaign, CARAVAN, DECISION).default


def wishing(**rules):
    return Table(org(), **rules).step(operation=hits(3)).file("allocate", activity="Fair")


def test_wishes_warn_until_the_gm_grants_them():
    table = wishing()
    assert warnings(table) == [f"Nobody has control, so {DROPPED}"]
    assert if_undecided(table).startswith("drops their wishes")
    assert not warnings(table.file("decide", activity="Fair"))
    assert "its wishes were followed" in table.step().told(CARAVAN)


def test_wishes_that_the_gm_has_overruled_say_so():
    assert "give way to the GM's" in warnings(wishing().file("decide", activity="Graft"))[0]


def test_wishes_that_will_be_followed_do_not_warn():
    standing = wishing(wishes_stand=True)
    assert (warnings(standing), if_undecided(standing)) == ([], "follows their wishes")
    assert not warnings(Table(org()).step(operation=hits(3)).file("allocate"))
    assert not warnings(Table(org()).controlled(3).file("allocate", activity="Fair"))


@pytest.mark.parametrize(
    ("resistance", "plan"),
    [(0, {}), (0, {"manager": "Ilsa", "control": False}), (11, {"manager": "Ilsa"})],
)
def test_an_allocation_warns_ahead_if_its_plan_will_not_take_control(resistance, plan):
    table = Table(org(resistance=resistance)).file("operate", **plan)
    table.file("allocate", activity="Fair")
    assert warnings(table) == [f"The plan will not take control, so {DROPPED}"]


def test_an_allocation_that_hangs_on_the_managers_roll_says_so_and_warns_once_that_misses():
    table = Table(org(resistance=2)).file("operate", manager="Ilsa").file("allocate", secret=True)
    assert not warnings(table)
    assert f"If the manager misses control, {DROPPED}" in table.receipt(CARAVAN, ALLOCATION)
    assert warnings(table.step(hits(1), hits(3))) == [f"Nobody has control, so {DROPPED}"]


def test_the_gms_allocation_warns_once_the_leaders_have_control():
    table = Table(org()).file("decide", others=[activity("Graft", "Trade", 1)]).controlled(3)
    assert "is not used" in warnings(table, DECISION)[0]


@pytest.mark.parametrize(
    ("spend", "price"), [(False, "it loses 2 Morale"), (True, "it will collapse")]
)
def test_underpaid_maintenance_warns_of_its_price_after_any_morale_spent(spend, price):
    table = Table(org(maintenance=2, morale=2)).file("operate", manager="Ilsa", spend_morale=spend)
    table.file("allocate", maintenance=0)
    warning = [f"This leaves Maintenance 2 successes short: {price}."]
    assert warnings(table) == warning
    assert warnings(table.step(operation=hits(4))) == warning
    assert (table.step()[CARAVAN].collapsed, table[CARAVAN].morale) == (spend, 0)
