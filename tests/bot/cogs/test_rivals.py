"""The GM's view of orgs on autopilot: why they act, changing an order, and their aims."""

import re

import pytest

from engine.play.filed import AUTOPILOT
from engine.rulesets import RULESETS
from tests.bot.border import saved
from tests.bot.club import SCENARIO, is_refusal

SAILS, NOTES = "Red Sails", "Its captain is the duke's son"


def swaps(panel):
    return [each for each in panel.options if re.match(r".+: ", each)]


def interactions(server):
    return sum(each.path.endswith("/callback") for each in server.requests)


async def panel_of(gm, org=SAILS):
    return await (await gm.slash("gm status")).choose(org)


async def set_aims(screen, answers):
    draft = await screen.press("Aims and notes")
    draft = await (await draft.press("Friends")).submit(answers)
    return await draft.press("Save")


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_gm_reads_why_and_changes_a_rivals_order_in_three_interactions(server, ruleset):
    await server.gm.slash("campaign start", name="Ours", ruleset=ruleset, sample=True)
    campaign, before = (await saved(server)).campaign, interactions(server)
    org = next(iter(campaign.orders))

    status = await server.gm.slash("gm status")
    panel = await status.choose(campaign.world.name_of(org))
    answer = await panel.choose(swaps(panel)[0])

    assert interactions(server) - before == 3
    assert all(f"Why: {each.why}" in status for each in campaign.filed(org).values())
    now = (await saved(server)).campaign.filed(org)
    (changed,) = [key for key, filed in now.items() if filed != campaign.filed(org)[key]]
    assert now[changed].by == server.gm.id
    assert now[changed].order != campaign.filed(org)[changed].order
    assert "✅ Changed" in answer
    assert "will not work" not in (await server.gm.slash("gm status")).text


async def test_a_swap_works_once_and_not_over_an_order_that_has_changed(club):
    panel = await panel_of(club.gm)
    first, second, *_ = swaps(panel)
    await panel.choose(first)

    async with club.unchanged():
        assert "✅ Changed" in await panel.choose(first)
        assert is_refusal(await panel.choose(second), "have changed since")
        assert is_refusal(await panel.choose(second, by=club.ana), "do not hold")
    await club.resolve()
    assert is_refusal(await panel.choose(second), "out of date")


async def test_a_swap_never_replaces_a_players_order(club):
    panel = await panel_of(club.gm)
    await club.gm.slash("gm assign", org=SAILS, player=club.cy)

    async with club.unchanged():
        assert is_refusal(await panel.choose(swaps(panel)[0]), "have changed since")
    assert not swaps(await panel_of(club.gm))


async def test_the_gms_views_of_an_org_show_its_aims_and_lead_to_their_form(club):
    await set_aims(await panel_of(club.gm), {"Enemies": "Red Hand", "Notes": NOTES})

    for view in (await panel_of(club.gm), await club.gm.slash("sheet", org=SAILS)):
        assert NOTES in view
        assert "Enemy: Red Hand" in view
        assert NOTES in await view.press("Aims and notes")


async def test_a_seated_org_keeps_its_notes_from_its_player_and_its_home(club):
    await set_aims(await panel_of(club.gm), {"Enemies": "Red Hand", "Notes": NOTES})
    await club.gm.slash("gm assign", org=SAILS, player=club.cy)
    home = club.server.add_channel("sails")
    home.hide_from(club.ana, club.bo)
    await (await club.gm.slash("gm home", org=SAILS, channel=home)).press("Use")
    await club.resolve()

    theirs = [*club.cy.dm.messages, *home.messages]
    theirs += [await club.cy.slash("declare"), await club.cy.slash("sheet")]
    assert home.messages
    assert not any(word in each for each in theirs for word in (NOTES, "Enemy", "Why:", "Aims"))
    assert "count only while nobody is seated" in await panel_of(club.gm)


async def test_a_player_seated_over_locked_orders_is_not_told_why_they_were_given(club):
    await club.resolve()
    await (await club.gm.slash("gm undo")).press("same dice")
    await club.gm.slash("gm assign", org=SAILS, player=club.cy)

    filed = (await club.game()).campaign.filed("org_3").values()
    assert any(each.by == AUTOPILOT and each.why for each in filed)
    assert "Why:" not in club.cy.dm.text + (await club.cy.slash("declare")).text


async def offer_pact(player, to):
    form = await (await player.slash("declare")).choose("Offer a pact")
    return await (await form.submit({"To": to, "Turns of peace": 2})).press("Confirm")


async def test_a_rivals_answer_is_promised_previewed_and_then_reported(club):
    promise = "comes with the next report"
    assert promise not in await offer_pact(club.ana, "Red Hand")
    assert f"The answer from {SAILS} {promise}" in await offer_pact(club.ana, SAILS)

    assert "the autopilot answers" in await (await club.gm.slash("gm status")).press("To answer")
    preview = await club.gm.slash("gm preview")
    (answer,) = [line for line in preview.text.splitlines() if line.startswith("🤝")]
    assert SAILS in answer
    await club.resolve()
    assert answer in club.channel.text


async def test_the_preview_shows_a_secret_that_a_rival_will_expose(empty):
    club = empty
    await club.gm.slash("campaign start", name="Saltmarsh", file=("s.toml", SCENARIO))
    await club.gm.slash("gm assign", org="Red Hand", player=club.bo)
    await set_aims(await panel_of(club.gm, "Iron Pact"), {"Enemies": "Red Hand"})
    await club.file(club.bo, "Extract", {"Covert": True})
    await club.resolve()
    assert "exposes" not in club.channel.text

    assert "Iron Pact exposes" in await (await club.gm.slash("gm preview")).choose("Everyone")
