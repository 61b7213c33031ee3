"""Set-up asks for the house rules that decide the game, and warns of a doomed sheet."""

from dataclasses import replace

import pytest

from engine.rulesets import RULESETS
from tests.bot.border import SCENARIO, saved

ETHEROLE = RULESETS["etherole"]
CHOOSE = "Choose the rules"


async def deciding(server):
    rules = (await saved(server)).campaign.world.rules.model_dump()
    return {key: rules[key] for key in ETHEROLE.recommended}


async def add_org(screen, name):
    presets = await screen.press("Add an org")
    return await (await presets.choose(presets.options[0])).submit({"Name": name})


async def test_an_empty_campaign_asks_first_with_the_recommended_rules_filled_in(server):
    form = await (await server.gm.slash("campaign start", name="Ours")).press(CHOOSE)
    assert len(form.fields) == len(ETHEROLE.recommended)
    assert all("(recommended)" in str(each) for each in form.fields.values())

    screen = await form.submit()

    assert "Next: add the players' org" in screen
    assert CHOOSE not in screen
    assert await deciding(server) == ETHEROLE.recommended


async def test_the_gm_can_choose_the_book_and_send_the_form_twice(server):
    form = await (await server.gm.slash("campaign start", name="Ours")).press(CHOOSE)
    others = {
        label: next(each for each in form.options(label) if "recommended" not in each)
        for label in form.fields
    }

    for _ in range(2):
        assert "Next: add the players' org" in await form.submit(others)

    assert all(
        value != ETHEROLE.recommended[key] for key, value in (await deciding(server)).items()
    )


async def test_a_gm_who_skips_the_question_plays_by_the_recommended_rules(server):
    screen = await add_org(await server.gm.slash("campaign start", name="Ours"), "Guild")

    assert CHOOSE not in screen
    assert await deciding(server) == ETHEROLE.recommended


@pytest.mark.parametrize(
    "source",
    [
        {"sample": True},
        {"file": SCENARIO},
        {"file": ("empty.toml", b'ruleset = "etherole"\nname = "Empty"')},
        {"ruleset": next(name for name, each in RULESETS.items() if not each.recommended)},
    ],
)
async def test_other_campaigns_keep_their_rules_and_are_not_asked(server, source):
    assert CHOOSE not in await server.gm.slash("campaign start", name="Ours", **source)
    if "file" in source:
        assert (await saved(server)).campaign.world.rules.extraction_cap == "successes"


async def test_any_ruleset_can_have_set_up_ask_for_a_number(server, monkeypatch):
    advised = replace(RULESETS["mandate"], recommended={"max_asset": 7})
    monkeypatch.setitem(RULESETS, "mandate", advised)
    screen = await server.gm.slash("campaign start", name="Ours", ruleset="mandate")
    form = await screen.press(CHOOSE)

    assert form.fields == {"Highest Asset": "7"}
    assert "must be at least 1" in await form.submit({"Highest Asset": 0})
    assert "Highest Asset: 6" in await form.submit({"Highest Asset": 6})


async def test_a_doomed_sheet_is_named_when_added_or_edited_and_during_set_up(server, monkeypatch):
    def sheet(known):
        return replace(ETHEROLE.sheet(known), doomed="It will starve." * (known.own.name == "Poor"))

    monkeypatch.setitem(RULESETS, "etherole", replace(ETHEROLE, sheet=sheet))
    gm = server.gm
    screen = await add_org(await gm.slash("campaign start", name="Ours"), "Rich")
    assert "starve" not in screen

    assert "Poor: It will starve." in await add_org(screen, "Poor")
    assert "It will starve." in await gm.slash("gm status")
    await (await gm.slash("gm resolve")).press("Resolve")
    assert "starve" not in await gm.slash("gm status")
    draft = await (await (await gm.slash("gm edit", org="Poor")).press("Name")).submit(
        {"Description": "Thin."}
    )
    assert "Poor: It will starve." in await draft.press("Save")
