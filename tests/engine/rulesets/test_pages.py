"""Each page under `docs/rulesets` has the same parts, and keeps up with its ruleset."""

import re
import tomllib
from pathlib import Path

import pytest

from engine.forms.form import action_of
from engine.play import scenario
from engine.rulesets import RULESETS

PAGES = sorted((Path(__file__).parents[3] / "docs" / "rulesets").glob("*.md"))
PARTS = ["Orders", "Acts", "Orgs", "House rules", "What the rules disclose", "Autopilot"]


@pytest.fixture(params=PAGES, ids=lambda page: page.stem)
def page(request):
    """A ruleset, and the text of its page by heading."""
    _, *parts = re.split(r"^## (.*)$", request.param.read_text(encoding="utf-8"), flags=re.M)
    return RULESETS[request.param.stem], dict(zip(parts[::2], parts[1::2], strict=True))


def test_a_page_has_the_usual_parts_in_order(page):
    _, parts = page
    assert [heading for heading in parts if heading in PARTS] == PARTS


def test_a_page_names_every_order_act_and_house_rule(page):
    ruleset, parts = page
    keys = {
        "Orders": (action_of(order) for order in ruleset.orders if not order.named_by),
        "Acts": map(action_of, ruleset.acts),
        "House rules": ruleset.rules.model_fields,
    }
    for heading, wanted in keys.items():
        assert [key for key in wanted if not re.search(f'[`"]{key}[`"]', parts[heading])] == []


def test_the_org_on_a_page_can_be_founded(page):
    ruleset, parts = page
    example = tomllib.loads(re.search(r"```toml\n(.*?)```", parts["Orgs"], re.S)[1])
    founded = scenario.found(scenario.Scenario(ruleset=ruleset.name, name="Page", **example))
    assert [org.name for org in founded.campaign.world.orgs.values()] == [example["org"][0]["name"]]
