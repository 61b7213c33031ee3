"""Random play seldom leaves an org this poor, so its promises are checked here as well."""

from contextlib import suppress
from itertools import product

import pytest

from engine.base.model import Refusal
from engine.play import turns
from tests.engine.rulesets.etherole import promises
from tests.engine.rulesets.etherole.table import HAND, PACT, PASS, attack, head, org, start
from tests.engine.table import order

CANAL = {"name": "Canal", "points": 3, "built": 1}
ORDERS = [
    None,
    order("recruit"),
    order("extract"),
    order("build", project="Canal"),
    attack(risk_human=2),
    attack(risk_human=2, risk_material=1, capture=True),
]


@pytest.mark.parametrize(
    "ratings", [(1, 2, 0), (1, 8, 1), (2, 2, 4), (2, 4, 4), (3, 8, 8), (11, 11, 4)], ids=str
)
def test_an_org_at_the_edge_is_told_the_truth_about_any_two_orders(ratings):
    heads = [head(mental=6, social=4), head("Mine", mental=9)]
    table = start(org(*ratings, heads=heads, projects=[CANAL]), org()).file(HAND, PASS, PASS)
    checked = set()
    for filed in product(ORDERS, repeat=2):
        with suppress(Refusal):
            before = table.file(PACT, *filed).campaign
            checked.update(promises.check(before, PACT, turns.resolve(before, table.dice)))
    assert {"carried out", "empty slot", "bankruptcy"} <= checked
