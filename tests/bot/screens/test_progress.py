"""What the GM's screens say of the orders is what resolving then does."""

from dataclasses import replace

import pytest

from engine.api.ruleset import Note
from engine.rulesets import RULESETS
from tests.bot.border import resolve
from tests.bot.scheduled import month, on_sundays, passes, until

ETHEROLE = RULESETS["etherole"]


async def screens(gm):
    return await gm.slash("gm status"), await gm.slash("gm resolve")


async def lose_people(club):
    org = await club.org()
    async with club.server.bot.coordinator.change((await club.game()).id) as (game, _):
        world = game.campaign.world
        world = world.but(orgs=world.orgs | {org.id: org.but(human=2)})
        game.campaign = game.campaign.but(world=world)


@pytest.mark.parametrize("sound", [True, False])
async def test_an_order_is_carried_out_as_filed_only_if_it_is_ticked(club, sound):
    await (await club.gm.slash("gm status")).press("Play-by-post")
    await club.gm.slash("gm schedule", zone="Berlin", day="Sunday", time="20:00")
    receipt = await (await club.war_form()).submit({"Strike at": "Territory", "Human": 3})
    await receipt.choose("Pass")
    await passes(club.bo)
    if not sound:
        await lose_people(club)
    status, ready = await screens(club.gm)
    assert ("✅ Round 1: Warfare" in status) == sound
    for screen in status, ready:
        assert ("Everyone has filed" in screen) == sound
        assert ("1 order will not work" in screen) != sound
        assert ("⚠️ Round 1: Warfare" in screen) != sound
    await club.resolve()
    assert ("stake is cut" in await club.gm.slash("history", turn=1, show="every roll")) != sound


async def test_an_empty_slot_gets_the_default_that_the_resolve_screen_names(club):
    await passes(club.bo)
    ready = await club.gm.slash("gm resolve")
    assert "Waiting for the players of 1 org." in ready
    assert "Round 1: extracts" in ready
    await club.resolve()
    assert "Iron Pact extracts" in club.channel.last


async def test_nobody_is_waited_for_while_orders_are_locked(club):
    await (await club.gm.slash("gm status")).press("Live table")
    await club.resolve()
    await (await club.gm.slash("gm undo")).press("Undo, same dice")
    for screen in await screens(club.gm):
        assert "Orders are missing for 2 orgs." in screen
        assert "Waiting" not in screen


def a_warning(*_):
    return [Note("It may be dropped.", warns=True)]


def with_one_for_the_gm(known, orders):
    own = ETHEROLE.slots(known, orders)
    extra = replace(own[0], key="gm", label="A ruling", gm_only=True)
    return [*own, extra]


@pytest.mark.parametrize(
    ("rules", "summary", "detail"),
    [
        ({"review": a_warning}, "orders may not go as meant.", "It may be dropped."),
        ({"slots": with_one_for_the_gm}, "You have 3 orders to decide.", "Yours to decide"),
    ],
)
async def test_a_turn_that_needs_the_gm_says_so_and_does_not_go_early(
    server, monkeypatch, rules, summary, detail
):
    gm, ana, bo = await on_sundays(server)
    await (await gm.slash("gm schedule")).choose("Go early")
    await passes(ana)
    await passes(bo)
    monkeypatch.setitem(RULESETS, "etherole", replace(ETHEROLE, **rules))
    await until(server, "2040-01-02 18:00")
    assert await month(server) == 1
    assert "not resolving early" in gm.dm.last
    for screen in gm.dm.last, *await screens(gm):
        assert summary in screen
        assert "Everyone has filed" not in screen
        assert "Waiting" not in screen
    assert all(detail in screen.text for screen in await screens(gm))


async def test_results_are_not_said_to_be_sent_to_a_channel_known_to_be_shut(server):
    gm, *_ = await on_sundays(server)
    server.channel.deny("send_messages")
    await resolve(gm)
    answer = await resolve(gm)
    assert "undelivered" in answer
    assert "Sending" not in answer
