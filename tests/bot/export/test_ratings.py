import csv

import pytest

from bot.export.ratings import ratings
from engine.rulesets import RULESETS
from tests.engine.suite.player import sample

CAMPAIGN = sample(RULESETS["etherole"])


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1+1", 'a;"=1', "\uff1d1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_name_becomes_no_formula(name, delimiter):
    world = CAMPAIGN.world.with_org(CAMPAIGN.world.orgs["org_1"].but(name=name))
    (file,) = ratings([CAMPAIGN.but(world=world)])
    text = file.decode("utf-8-sig")
    cells = [cell for row in csv.reader(text.splitlines(), delimiter=delimiter) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\uff1d")) for cell in cells)
    assert next(csv.DictReader(text.splitlines()))["Org"].replace("'", "") == name
