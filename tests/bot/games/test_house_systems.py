"""Tracks and house orders last through a restart, an undo, and a move to another server."""

import pytest

from bot.services import turns
from bot.services.coordinator import Coordinator
from tests.bot import house
from tests.bot.border import resolve, saved
from tests.bot.export.files import only_file

PLAN = "We buy their clerks"


@pytest.fixture(params=["etherole", "custom"])
async def table(server, request):
    """Ana has filed Undermine. No org is on autopilot, so nothing else changes Clout."""
    gm, ana = server.gm, server.person("ana")
    await gm.slash("campaign start", name="Ours", ruleset=request.param, sample=True)
    game, unheard = (
        await saved(server),
        Coordinator(server.database, lambda _: None, lambda _: None),
    )
    async with unheard.change(game.id) as (game, _):
        for change in house.additions(game.campaign, game.dice):
            turns.record(game, "act", change)
    names = [org.name for org in game.campaign.world.orgs.values()]
    for number, name in enumerate(names):
        await gm.slash("gm assign", org=name, player=server.person(f"p{number}") if number else ana)
    form = await (await ana.slash("declare")).choose("Undermine")
    assert "Filed" in await form.submit({"Target": names[1], "Narration": PLAN})
    return gm, ana, names[1]


async def test_an_order_filed_before_a_restart_is_played_after_it(server, table):
    gm, ana, target = table
    await server.restart()
    assert PLAN in await ana.slash("declare")
    await resolve(gm)
    await server.restart()

    sheet = await gm.slash("sheet", org=target)
    assert "8/20" in sheet and "7/99" in sheet and "Comet ▰▱ 1/2" in sheet
    assert f"uses Undermine on {target}" in await ana.slash("history")


async def test_undo_puts_back_the_tracks_and_the_order_and_then_takes_the_rules_away(server, table):
    gm, *_ = table
    before = (await saved(server)).campaign
    await resolve(gm)
    after = (await saved(server)).campaign
    await (await gm.slash("gm undo")).press("Undo, same dice")

    undone = (await saved(server)).campaign
    assert (undone.world, undone.orders) == (before.world, before.orders)
    await resolve(gm)
    assert (await saved(server)).campaign.world == after.world != before.world
    for _ in range(2 + len(house.TRACKS)):
        review = await gm.slash("gm undo")
        await review.press(next(each for each in review.buttons if each.startswith("Undo")))
    rules = await gm.slash("gm rules")
    assert not any(each["name"] in rules for each in (*house.TRACKS, house.ACTION))
    assert "is resolved" in await resolve(gm)


async def test_a_restored_export_has_them_and_plays_and_undoes_them(server, table):
    gm, ana, target = table
    await resolve(gm)
    form = await (await ana.slash("declare")).choose("Undermine")
    await form.submit({"Target": target, "Narration": f"{PLAN} again"})
    file = only_file(await gm.slash("gm export"))

    other = server.add_guild("Elsewhere")
    there = other.gm
    await there.slash("campaign start", name="Ours", file=file)
    assert only_file(await there.slash("gm export")) == file
    assert "8/20" in await there.slash("sheet", org=target)
    assert f"uses Undermine on {target}" in await there.slash("history", turn=1)
    await resolve(there)
    assert f"{PLAN} again" in other.channel.text
    for _ in range(2):
        review = await there.slash("gm undo")
        await review.press(next(each for each in review.buttons if each.startswith("Undo")))
    assert "9/20" in await there.slash("sheet", org=target)
