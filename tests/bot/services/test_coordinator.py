"""Things that happen at the same time, and changes that fail half way."""

import pytest

from bot.services import notifying, reporting
from bot.store import tables
from tests.bot.border import SCENARIO, SECRET, at_once, begin, counts, order, resolve, rows, saved


@pytest.mark.parametrize("rival", ["another GM", "a double tap"])
async def test_resolve_pressed_twice_at_once_gives_one_month(server, rival):
    gm, ana, *_ = await begin(server)
    first = second = await gm.slash("gm resolve")
    if rival == "another GM":
        await gm.slash("gm cogm", person=server.person("dee"))
        second = await server.person("dee").slash("gm resolve")

    _, late = await at_once(server, first.press("Resolve"), second.press("Resolve"))

    assert "resolved nothing" in late
    assert late.buttons == ["GM screen"]
    assert (await saved(server)).campaign.now == "Month 2"
    assert counts(server.channel, ana.dm) == [2, 2]


async def test_a_resolve_button_is_stale_after_a_restart_too(server):
    gm, *_ = await begin(server)
    ready = await gm.slash("gm resolve")
    await ready.press("Resolve")
    await server.restart()
    assert "resolved nothing" in await ready.press("Resolve")
    assert (await saved(server)).campaign.now == "Month 2"


async def changing_an_order(server):
    """Ana's overt order is about to become covert, and the GM is about to resolve."""
    gm, ana, *_ = await begin(server)
    receipt = await order(ana.dm.last, "Extract", Narration="We dig in the open")
    form, ready = await receipt.press("Edit"), await gm.slash("gm resolve")
    return form.submit({"Covert": True, "Narration": SECRET}), ready.press("Resolve")


async def test_a_change_just_ahead_of_the_resolve_is_wholly_counted(server):
    change, resolving = await changing_an_order(server)
    receipt, _ = await at_once(server, change, resolving)

    assert "Filed" in receipt
    assert SECRET in server.gm.dm.last
    assert SECRET not in server.channel.text
    assert "We dig" not in server.channel.text


async def test_a_change_just_behind_the_resolve_is_refused_and_its_words_kept(server):
    change, resolving = await changing_an_order(server)
    _, refusal = await at_once(server, resolving, change)

    assert "Not filed" in refusal
    assert SECRET in refusal
    assert "We dig" in server.channel.last
    assert SECRET not in server.gm.dm.text + server.channel.text
    assert (await saved(server)).campaign.orders == {}


async def test_orders_filed_at_once_are_all_kept(server):
    _, *players = await begin(server)
    forms = [await player.dm.last.choose("Recruit") for player in players]
    await at_once(server, *(form.submit() for form in forms))
    assert len((await saved(server)).campaign.orders) == 3


async def test_of_two_campaigns_started_at_once_in_a_channel_the_second_is_refused(server):
    starts = (server.gm.slash("campaign start", name=name, file=SCENARIO) for name in "AB")
    _, late = await at_once(server, *starts)
    assert "already has a campaign" in late
    assert len(await rows(server, tables.campaigns)) == 1


async def test_expose_pressed_twice_at_once_posts_once(server):
    gm, ana, bo, _ = await begin(server)
    await order(ana.dm.last, "Extract", Covert=True, Narration=SECRET)
    await resolve(gm)
    reveal = bo.dm.last
    await at_once(server, reveal.press("Expose"), reveal.press("Expose"))
    assert server.channel.text.count(SECRET) == 1


async def test_a_resolve_that_breaks_half_way_saves_and_sends_nothing(server, monkeypatch):
    def unstorable(game, *_):
        notifying.announce(game, "Half a report")
        game.entries *= 2

    gm, ana, *_ = await begin(server)
    await order(ana.dm.last, "Recruit")
    before = await saved(server), await rows(server, tables.journal)

    with monkeypatch.context() as patch, server.expecting("IntegrityError"):
        patch.setattr(reporting, "send", unstorable)
        assert "not saved" in await resolve(gm)

    assert (await saved(server), await rows(server, tables.journal)) == before
    assert counts(server.channel) == [1]
    await resolve(gm)
    assert "Iron Pact recruits" in server.channel.last
