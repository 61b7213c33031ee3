"""The pages on tracks and actions do what they say."""

import re
from pathlib import Path

from engine.api.dice import Dice
from engine.api.house.actions import Action, Pool, Result
from engine.api.house.tracks import Track
from engine.play import scenario
from tests.manual import tutorial

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "tracks-and-actions.md").read_text(encoding="utf-8")
TUTORIAL = (DOCS / "your-own-system.md").read_text(encoding="utf-8")


def first_block(page):
    return re.search(r"```\w*\n(.*?)```", page, re.S)[1]


def test_the_reference_names_every_key():
    keys = [key for model in (Track, Action, Pool, Result) for key in model.model_fields]
    assert [key for key in keys if f"`{key}`" not in REFERENCE] == []


def test_the_scenario_in_the_reference_plays():
    [(_, played)] = scenario.play(scenario.parse(first_block(REFERENCE).encode()), Dice("page"))
    assert "covert_action" in [fact.event.kind for fact in played.facts]


async def test_the_tutorial_leads_to_the_screen_that_it_quotes(server):
    _, raid = await tutorial.build(server.gm)
    assert [line for line in first_block(TUTORIAL).splitlines() if line not in raid.text] == []

    row = await (await raid.press("Outcomes")).choose("1.")
    form = await row.press("Margin needed")
    changed = await form.submit({"Changes to itself": "+2 Coin"})
    assert "Margin 5 or more: target −2 Coin; you +2 Coin" in changed.text
